"""Scripts are served without their comments, in the reader's language, and otherwise as written."""

import gc
import inspect
import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from gettext import NullTranslations
from pathlib import Path

from atoll.language import ENGLISH, Language, language_of
from atoll.web.scripts import served
from atoll.web.static_files import FOLDER, versioned_folder
from tests.browser.pages import lacking

ROOT = Path(__file__).parents[2]
_LIST_THOSE_THAT_DIFFER = """
const ts = require("typescript");
const parts = (node) => {
  const found = [node.kind, ts.isSourceFile(node) || node.text];
  ts.forEachChild(node, (child) => void found.push(parts(child)));
  return found;
};
const tree = (text) => JSON.stringify(parts(ts.createSourceFile("a.js", text, 99)));
for (const [name, written, sent] of JSON.parse(require("fs").readFileSync(0, "utf8")))
  if (tree(written) !== tree(sent)) console.log(name);
"""


def test_a_served_script_is_shorter_and_parses_to_the_same_tree():
    if not (ROOT / "node_modules/typescript").exists():
        lacking("TypeScript is missing: run `npm install`")
    scripts = [
        (f.name, f.read_text("utf-8"), served(f, ENGLISH).text) for f in FOLDER.rglob("*.js")
    ]
    assert all(len(sent) < len(written) for _, written, sent in scripts)
    command, given = ("node", "-e", _LIST_THOSE_THAT_DIFFER), json.dumps(scripts).encode()
    done = subprocess.run(command, cwd=ROOT, input=given, capture_output=True, check=True)
    assert done.stdout == b""


def test_a_served_style_sheet_loses_only_comments_and_spaces():
    for file in FOLDER.rglob("*.css"):
        written = re.sub(r"(?s)/\*.*?\*/|\s", "", file.read_text("utf-8"))
        assert "".join(served(file, ENGLISH).text.split()) == written, file.name


def test_a_script_gets_its_sentences_and_every_plural_form(tmp_path):
    class Polish(NullTranslations):
        def gettext(self, message):
            return 'Cześć, "{name}"'

        def ngettext(self, one, many, count):
            return {1: "strzał", 2: "strzały", 3: "strzały", 4: "strzały"}.get(count, "strzałów")

    file = tmp_path / "a.js"
    file.write_text('gettext("Hi, {name}", n);\n// Why.\nngettext("shot", "shots", 2);')
    first, _, last = served(file, Language("pl", Polish())).text.split("\n")
    assert first == r'gettext("Cześć, \"{name}\"",n);'
    assert all(form in last for form in ('"one": "strzał"', '"many": "strzałów"', '"few": '))


def test_scripts_can_be_translated_in_several_threads_at_once(tmp_path):
    """Python 3.11's `ast` fails if another thread parses while the first collects garbage."""

    def translated(number):
        (file := tmp_path / f"{number}.js").write_text('gettext("Cancel");' * 200)
        return served(file, language_of("de")).text.strip()

    def let_others_in(*_):
        if (caller := inspect.currentframe().f_back) and caller.f_code.co_name == "parse":
            time.sleep(0.0001)

    thresholds = gc.get_threshold()
    gc.set_threshold(1, 1000)
    gc.callbacks.append(let_others_in)
    try:
        with ThreadPoolExecutor(4) as threads:
            texts = set(threads.map(translated, range(16)))
    finally:
        gc.callbacks.remove(let_others_in)
        gc.set_threshold(*thresholds)
    assert texts == {'gettext("Abbrechen");' * 200}


def test_a_browser_keeps_files_for_good_only_under_the_name_of_this_version(hall):
    http = hall.client().http
    page = http.get(f"{hall.url}/").text
    assert f'src="./{versioned_folder()}/js/home.js"' in page
    assert "./static/" not in page
    current, older = (
        http.get(f"{hall.url}/{name}/js/home.js") for name in (versioned_folder(), "static-0-en")
    )
    assert "immutable" in current.headers["cache-control"]
    assert (older.text, older.headers["cache-control"]) == (current.text, "no-cache")
