"""All that a person reads reaches the catalogues whole."""

import subprocess
from pathlib import Path

from tests.browser.pages import lacking
from tools import sentences

ROOT = Path(__file__).parents[1]


def test_python_and_templates_word_everything_through_the_catalogues():
    assert sentences.faults(sentences.SOURCE) == []


def test_scripts_word_everything_through_the_catalogues():
    if not (ROOT / "node_modules/typescript").exists():
        lacking("TypeScript is missing: run `npm install`")
    command = "node", "tools/check-sentences.js"
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_bare_sentence_a_missing_parameter_and_wording_on_import_are_found():
    source = 'A = gettext("Early")\ndef f():\n    return "You won", gettext("Hi, {name}")'
    assert [fault for _, fault in sentences.in_python(source)] == [
        "worded on import, before the reader's language is known",
        "not in a catalogue: 'You won'",
        "uses ['name'] and is given []",
    ]
