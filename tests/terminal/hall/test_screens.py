import asyncio
import re
import threading
from contextlib import AsyncExitStack, contextmanager

import pytest

from atoll.bots.atoms.bot import Bot
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.games.square import Square
from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.terminal.hall.home import visit_hall
from atoll.terminal.hall.links import invitation_in, table_in
from atoll.terminal.ui.painter import Capabilities
from tests.support.emulator import Caller, mouse, pasted
from tests.support.leagues import FLEET, OpenLeague, arrive, fire


class Evening:
    """A running hall, and the terminals in it."""

    def __init__(self, loop, hall, database):
        self.loop, self.hall, self.database, self.screens = loop, hall, database, []
        self.do = loop.run_until_complete

    def player(self, name):
        return self.do(self.hall.accounts.local_player(name))

    def visit(self, name, game=None, **options):
        player = self.player(name)
        screen = Caller(self.loop, lambda s: visit_hall(s, self.hall, player, game), **options)
        self.screens.append(screen)
        screen.see(f"Welcome, {name}")
        return screen

    def table(self, *names, clock=None):
        """A name takes a seat, and None leaves one free."""
        players = [name and self.player(name) for name in names]
        seats = tuple(player and Seat(player.id) for player in players)
        return self.do(self.hall.tables.create(players[0], seats, Terms("3x3", clock)))

    def place(self, name, table, square):
        self.do(self.hall.tables.place(self.player(name), table, Square.parse(square)))

    def at_table(self, name, table, **options):
        screen = self.visit(name, "atoms", **options)
        screen.press("3", pasted(f"https://example.org/games/t/{table}"), "ENTER")
        screen.see(f"Table {table}")
        return screen


@pytest.fixture
def evening(database, clock):
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    hall = loop.run_until_complete(stack.enter_async_context(Hall.open(database, clock)))
    evening = Evening(loop, hall, database)
    yield evening
    for screen in evening.screens:
        if not screen.task.done():
            screen.close()
    loop.run_until_complete(stack.aclose())
    loop.close()


@contextmanager
def outage(database):
    def refuse(*_):
        raise Refusal("unavailable", "The database '/srv/secret/atoll.db' can't be used.")

    database.read = database.write = refuse
    try:
        yield
    finally:
        del database.read, database.write


def test_two_players_meet_in_the_lobby_play_chat_and_take_a_rematch(evening):
    evening.do(evening.hall.settings.set_link("https://example.org/"))
    ann, bob = evening.visit("Ann"), evening.visit("Bob", "atoms")
    ann.press("12", "ENTER")
    ann.see("Waiting for 1 more player", "https://example.org/t/")
    bob.see("1 open seat, 8x8, no clock")
    bob.press(mouse(*bob.find("1 open seat")))
    ann.see("Your turn")
    ann.press("ENTER")
    bob.see("Your turn")
    bob.press("ENTER")
    bob.see("holds another player's atoms")
    bob.press("RIGHT", "ENTER", "c", pasted("gg \x1b[2J"), "oops", "\x1b\x7f", "!", "ENTER")
    ann.see("Your turn", "Bob: gg !")
    ann.press("ENTER")
    ann.see("You win!")
    bob.see("Ann wins!")
    bob.press("n")
    ann.see("A rematch is on offer")
    ann.press("n")
    bob.see("Your turn")
    bob.press("g", "y")
    ann.see("Called off", "Bob resigned.")
    evening.do(evening.hall.scheduler.run_once())
    ann.press("q", "l")
    ann.see("Leaderboards", "1 »Ann", "2  Bob")


def test_a_quick_game_has_hints_a_replay_a_review_and_no_files(evening):
    Bot().prepare()  # A first compile would crawl beside this thread's polling.
    ann = evening.visit("Ann", "atoms")
    ann.press("11", "ENTER")
    ann.see("Move 2", "Your turn")
    ann.press("h")
    ann.see("Try ")
    ann.press("rgy")
    ann.see("Bot level 1 wins!")
    ann.press("pr")
    ann.see("Replay of", "move 0 of 2")
    assert "save" not in ann.raw.decode().lower()
    ann.press("v")
    ann.see("Ann's chances:")
    ann.press("END", "LEFT", "py")
    ann.see("Your turn", "Move 2", "resign")


def test_the_host_fills_seats_and_starts_without_the_rest(evening):
    ann = evening.visit("Ann", "atoms")
    ann.press("2", "4", "UP", "RIGHT", "UP", "RIGHT", "ENTER")
    ann.see("Waiting for 3 more players", "by invitation", "1 min each + 2 secs a move")
    ann.press("s")
    ann.see("needs more players")
    ann.press("b1", "b2", "f4")
    ann.until(lambda: "Bot level 2" in ann.text and "Bot level 1" not in ann.text)
    ann.press("s")
    ann.see("Your turn", "1:00 left")


def test_the_lobby_says_whose_turn_it_is_as_moves_are_made(evening):
    table = evening.table("Ann", "Bob")
    bob = evening.visit("Bob", "atoms")
    bob.see("with Ann", "Ann to move")
    evening.place("Ann", table, "A0")
    bob.see("» Your turn")
    bob.press(mouse(*bob.find("with Ann")) * 2, "c")
    bob.see("whole chat", "Your turn", "Move 1")


def test_the_choice_stays_on_its_table_when_another_opens(evening):
    table = evening.table("Ann", None)
    bob = evening.visit("Bob", "atoms")
    bob.see("1 open seat")
    bob.press("END")
    evening.table("Cy", None)
    bob.see("Cy")
    bob.press("ENTER")
    bob.see(f"Table {table}")


def test_a_latecomer_watches_and_presence_and_clocks_show(evening, clock):
    table = evening.table("Ann", "Bob", clock=30)
    evening.place("Ann", table, "B1")
    ann, cy = evening.at_table("Ann", table), evening.at_table("Cy", table)
    cy.see("You are watching", "Ann played B1", "0:30 left")
    ann.see("Bob away", "Watching: Cy")
    clock.now += 31
    ann.see("Bob ran out of time", "Called off")


def test_a_move_in_an_outage_is_made_once_it_ends_and_no_path_is_told(evening, database):
    table = evening.table("Ann", "Bob")
    ann, bob = evening.at_table("Ann", table), evening.visit("Bob")
    with outage(database):
        ann.press("ENTER", "ENTER")
        ann.see("can't reach its database", "Still retrying")
        bob.press("l")
        bob.see("can't reach its database")
        bob.press("2")
        bob.see("Leagues", "Still retrying")
    ann.see("Bob to move", "Move 1")
    bob.see("main")
    ann.until(lambda: "retrying" not in ann.text + bob.text)
    assert b"secret" not in ann.raw + bob.raw


@pytest.mark.parametrize(("rival", "keys"), [("Ann", ""), ("Ann", "c"), (None, "")])
def test_a_player_who_only_waits_is_told_of_an_outage_and_its_end(evening, database, rival, keys):
    table = evening.table(rival, "Bob") if rival else evening.table("Bob", None)
    bob = evening.at_table("Bob", table)
    bob.press(keys)
    bob.listen(0.6)  # What arriving makes the screen read is over before the outage.
    with outage(database):
        bob.see("can't reach its database", "Still retrying")
    bob.until(lambda: "retrying" not in bob.text)


def test_a_league_is_live_without_polling_and_has_a_wall(evening, database, clock, monkeypatch):
    before = set(threading.enumerate())
    league = OpenLeague(database, clock=clock)
    bob = arrive(league, "Bob")
    bob.join(FLEET)
    ann = evening.visit("Ann", "sinkem")
    ann.press("1r", "ENTER", "y", "1a1A0")
    ann.see("at A0. 1 point.")
    ann.press("3w", "Ahoy", "ENTER")
    ann.see("Ann: Ahoy")
    ann.press("ESC")
    fire(bob, arrive(league, "Ann"), "J9")
    ann.see("Bob > Ann")
    assert not any("Thread-" in thread.name for thread in set(threading.enumerate()) - before)
    clock.now += 86400
    league.add_bots(1)
    ann.see("Robo-Ahab")


def test_an_invitation_opens_a_hidden_league_by_link_or_by_code(evening):
    leagues, organiser = evening.hall.leagues, evening.player("Olga")
    league, _ = evening.do(leagues.create(organiser, "Cabal", Options(invite_only=True)))
    code = evening.do(leagues.queries.overview(organiser, league)).for_organiser.invitation
    for name, typed in ("Ann", f"https://example.org/l/{league}#{code}"), ("Bob", code):
        screen = evening.visit(name, "sinkem")
        screen.see("main")
        assert "Cabal" not in screen.text
        screen.press("i", "wrong", "ENTER")
        screen.see("no longer works")
        screen.press("\x15", pasted(typed), "ENTER")
        screen.see("Ship Entry", "Cabal")


def test_practice_runs_on_the_halls_workers(evening):
    ann = evening.visit("Ann", "sinkem")
    ann.press("p1r", "ENTER", "yt")
    ann.see("End day 2")


def test_the_account_gives_a_code_and_takes_a_password_unseen(evening):
    ann, accounts = evening.visit("Ann"), evening.hall.accounts
    ann.press("a1")
    ann.see("It signs in once")
    code = re.search(r"\w{5}-\w{5}", ann.text)[0]
    assert evening.do(accounts.redeem("", "session", code)).actor.name == "Ann"
    ann.press("ENTER", "2", "short", "ENTER")
    ann.see("8 to 200")
    ann.press("hunter2222", "ENTER", "hunter2222", "ENTER")
    ann.see("Password saved")
    assert evening.do(accounts.sign_in("", "session", "ann", "hunter2222")).actor.name == "Ann"
    assert b"hunter" not in ann.raw


def test_a_banned_player_is_thrown_out_of_any_screen(evening):
    ann = evening.at_table("Ann", evening.table("Ann", "Bob"))
    ann.press("c")
    evening.do(evening.hall.accounts.admin.ban(OPERATOR, "Ann"))
    with pytest.raises(Refusal, match="banned"):
        ann.finish()


@pytest.mark.parametrize("encoding", ["cp437", "ascii"])
def test_every_screen_has_the_status_and_keeps_to_its_characters(evening, encoding):
    evening.table("W" * 30, None, None, clock=86400)
    ann = evening.visit("Ann", capabilities=Capabilities(16, False, encoding))
    evening.loop.call_soon(ann.session.show_status, "23 min left")
    for keys, text in [
        ("l", "Rating"), ("qa", "one-time"), ("q2", "Leagues"), ("1", "Ship Entry"),
        ("r\ry", "Home"), ("w", "No messages"), ("\x1b", "Home"), ("qq1", "2 open seats"),
        ("2", "Open to"), ("\r", "Waiting room"), ("b1", "Your turn"), ("\r", "Move 2"),
    ]:  # fmt: skip
        ann.press(keys)
        ann.see(text, "23 min left")
        assert "?" not in "".join(ann.rows[:-1])
    evening.loop.call_soon(ann.session.show_status, "Two minutes left!", True)
    ann.see("Two minutes left!")
    ann.raw.decode().encode(encoding)


@pytest.mark.parametrize(
    ("game", "keys", "ready"), [("atoms", "11\r", "Move 2"), ("sinkem", "1r\ry1a1J9", "miss")]
)
def test_moving_only_a_cursor_gives_the_picture_that_a_full_redraw_does(evening, game, keys, ready):
    arrive(OpenLeague(evening.database, clock=evening.hall.clock), "Bob").join(FLEET)
    ann = evening.visit("Ann", game)
    ann.press(keys)
    ann.see(ready)
    ann.press("UP")
    ann.see("╔")
    for key in "DOWN", "LEFT", "RIGHT", "UP", mouse(20, 9, 35), mouse(30, 12, 35):
        ann.press(key)
        ann.poll(1)
        quick = [dict(row) for row in map(ann.screen.buffer.get, range(24))]
        ann.press("\x0c")
        ann.poll(1)
        assert [dict(row) for row in map(ann.screen.buffer.get, range(24))] == quick


def test_links_are_read_behind_any_prefix():
    assert table_in(" https://example.org/t/t/abcdefgh2345/review ") == "abcdefgh2345"
    assert table_in("ABCDEFGH2345") == "abcdefgh2345"
    assert invitation_in("http://example.org/games/l/12#a-B_c") == (12, "a-B_c")


def test_the_home_screen_leads_into_the_hall(terminal):
    screen = terminal()
    screen.see("Enter the hall")
    screen.press("7", "Ann", "ENTER")
    screen.see("Welcome, Ann")
    screen.press("111")
    screen.see("Your turn")
    screen.press("qqq")
    screen.see("Enter the hall")
    screen.press("q")
    assert screen.finish() == 0
