"""The screens and line mode in other languages. `ATOLL_TEST_PICTURES=FOLDER` keeps the screens."""

import json
import re
from contextlib import closing

import pytest

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments.events import Plan
from atoll.language import CATALOGUES, NAMES, gettext, language_in, language_of, speaking
from atoll.store.settings import load
from atoll.terminal.hall.home import visit_hall
from atoll.terminal.line_mode.dialogue import converse
from atoll.terminal.line_mode.hall import in_hall
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_bar
from atoll.terminal.ui.encodings import READABLE
from atoll.terminal.ui.painter import Capabilities, Glyphs
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.text import cells
from tests.support.emulator import Caller, mouse
from tests.support.languages import english_in, picture_path
from tests.support.languages import pseudo as pseudo
from tests.support.leagues import FLEET
from tests.support.ssh import OpenSSH
from tests.terminal.hall.test_screens import evening as evening

# From the hall's first screen: each key opens a screen above the last.
TOURS = {
    "home": "",
    "language": "0",
    "rules": "?",
    "atoms": "1",
    "new-table": "12",
    "new-tournament": "1tn",
    "sinkem": "2",
    "fleet": "21",
    "practice": "2p",
    "leaders": "l",
    "account": "a",
    "password": "a2",
    "reminders": "ar",
    "profile": "ap",
    "bots": "ab",
    "data": "ad",
    "table": "b",
}


def _stops(evening, ann):
    """The tours, and last a running tournament and a battle. A step of `[TEXT]` clicks on that.

    The battle has no steps, since the hall takes its players there by itself.
    """
    yield from TOURS.items()
    hall, do, bob = evening.hall, evening.do, evening.player("Bob")
    cup = do(hall.tournaments.create(ann, Plan("7B", "swiss", None, Terms("3x3", 86400), 15, True)))
    do(hall.tournaments.enter(bob, cup))
    do(hall.tournaments.add_bot(ann, cup, 1))
    do(hall.tournaments.start(ann, cup))
    evening.codes.append(cup)
    yield "tournament", ["1", "t", "[7B]"]
    battle = do(hall.leagues.battles.challenge(ann, evening.player("999").id))
    for player in ann, evening.player("999"):
        do(hall.leagues.join(player, battle, FLEET))
    yield "battle", None


def tour(evening, code):
    """Each screen's name and text, less the ids and codes that some show."""
    evening.codes, ann = [evening.table("Ann", "Bob")], evening.player("Ann")
    evening.do(evening.hall.languages.choose(ann, code))
    for name, keys in _stops(evening, ann):
        screen = Caller(
            evening.loop,
            lambda session: visit_hall(session, evening.hall, ann),
            capabilities=Capabilities(rich=True),
        )
        evening.screens.append(screen)
        screen.see("Bob" if keys is not None else "■■■■■")
        for depth, key in enumerate(keys or (), 2):
            if clicked := key[1:-1]:
                screen.see(clicked)
            screen.press(mouse(*screen.find(clicked)) if clicked else key)
            screen.until(lambda one=screen, depth=depth: len(one.session.screens) >= depth)
        screen.listen(0.1)
        if path := picture_path(f"{code}-{name}.txt"):
            path.write_text(screen.text, "utf-8")
        yield name, re.sub("|".join(evening.codes), "", screen.text)
        screen.close()


def test_no_text_on_a_screen_bypasses_the_catalogues(evening, pseudo):
    found = {name: english_in(text) for name, text in tour(evening, pseudo)}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "code", ["de", *(pytest.param(one, marks=pytest.mark.slow) for one in ("es", "pl"))]
)
def test_nothing_is_cut_off_at_79_by_24(evening, monkeypatch, code):
    put, cut = Canvas.put, set()

    def checked(canvas, x, y, text, *style):
        if text.strip() and (x < 0 or x + len(cells(text.rstrip())) > canvas.width):
            cut.add(text)
        return put(canvas, x, y, text, *style)

    monkeypatch.setattr(Canvas, "put", checked)
    for name, text in tour(evening, code):
        cut |= {f"{name}: {row.strip()}" for row in text.splitlines() if "…" in row}
    assert sorted(cut) == []


def test_a_choice_on_one_screen_rewords_the_players_others_and_nobody_elses(evening, pseudo):
    here, there, bob = evening.visit("Ann"), evening.visit("Ann"), evening.visit("Bob")
    here.press("0", str(len(NAMES)))
    for screen in here, there:
        screen.until(lambda one=screen: "Ann" in one.text and not english_in(one.text))
    bob.press("DOWN")
    bob.see("Welcome, Bob", "choose")


def test_line_mode_takes_and_keeps_a_language(evening, pseudo):
    ann, said = evening.player("Ann"), []
    lines = iter(["help", "language xx", f"language {pseudo}", "inbox", None])

    async def next_line():
        return next(lines)

    async def talk():
        with speaking(language_of("en")):
            await evening.hall.languages.speak_to(ann)
            await converse(in_hall(evening.hall, ann), next_line, said.append, False)

    evening.do(talk())
    assert "language pl: Polski." in said[1] and "'xx' is not a language" in said[2]
    assert not english_in(said[3] + said[4])
    assert evening.do(evening.hall.accounts.account(ann)).language == pseudo


@pytest.mark.slow
def test_this_computer_remembers_a_language_that_is_picked_outside_the_hall(terminal, home):
    screen = terminal()
    screen.see("Polski")
    screen.press("0", "4")
    screen.until(lambda: load(home / "settings.json").language == "pl")
    screen.press("q")
    assert screen.finish() == 0
    lines = terminal("atoms", "-L", "--json")
    lines.press("language", "ENTER")
    lines.see('"language": "pl"')


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "pl_PL.UTF-8", "ATOLL_LANG": "es"}, "es"),
        ({"LANG": "pl_PL.UTF-8", "LC_MESSAGES": "de_DE@euro", "LC_ALL": ""}, "de"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "C"}, None),
    ],
)
def test_a_terminal_asks_by_its_environment(environment, code):
    assert language_in(environment) == (code and language_of(code))


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_every_catalogue_is_readable_on_an_old_terminal(encoding):
    text = "".join(file.read_text("utf-8") for file in CATALOGUES.glob("*.po"))
    marks = set(text + "ąćęłńóśźżĄĆĘŁŃÓŚŹŻäöüßÄÖÜáéíúñÁÉÍÚÑ¿¡„“”«»\xa0\u202f\u2013\u2019")
    glyphs = Glyphs(Capabilities(encoding=encoding))
    for mark in (one for one in marks if not one.isascii()):
        drawn = "".join(cells(mark)).translate(glyphs).encode(encoding)
        assert len(drawn) == 1 and drawn not in b"?\xff", mark
        assert not set(mark.encode(encoding, READABLE)) & set(b"?\\"), mark


def test_an_ascii_screen_spells_out_the_sharp_s():
    with speaking(language_of("de")):
        assert gettext("Close it") == "Schließen"
        Session(print, (79, 24), Capabilities(encoding="ascii"))
        assert gettext("Close it") == "Schliessen"


def test_a_key_bar_of_long_words_keeps_every_key():
    canvas = Canvas(79, 24)
    key_bar(
        canvas, [("A", "ok"), *((key, "Donaudampfschifffahrt") for key in "BCDE"), ("Q", "Ende")]
    )
    assert "".join(canvas.characters[-1]).rstrip().endswith("… Q Ende")


@pytest.mark.slow
def test_ssh_goes_by_the_clients_environment_until_the_player_chooses(ssh_hall, tmp_path):
    with closing(OpenSSH(tmp_path, ssh_hall.ssh_port)) as client:

        def spoken(typed):
            asking = "-o", "SetEnv=ATOLL_LANG=de"
            done = client.run("Ann", "hall", "--json", typed=typed, options=asking)
            return json.loads(done.stdout)["language"]

        typed = "language\n", "language es\n", "language\n"
        assert [spoken(one) for one in typed] == ["de", "es", "es"]
