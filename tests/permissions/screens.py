"""Drivers for the screens: over SSH, through a door, and of `atoll sinkem`.

A screen ignores a key that it doesn't offer, so an action is judged by what it changed in the hall.
"""

import re

from tests.permissions.lines import OnThisComputer, OverSsh
from tests.permissions.table import HINT, LEAGUE, NEWS, SHOTS, TABLE
from tests.permissions.ways import REFUSED, SOON, Way, code_in, within
from tests.permissions.world import NAMES, client_for, messages, new_word
from tests.support.doors import Door
from tests.support.drop_files import door32, write
from tests.support.emulator import KEYS, Terminal, pasted

_GLANCE = 1
"""Seconds to watch for what should not appear."""
_IN_LEAGUE = LEAGUE, SHOTS, NEWS, "fire", "join"
_WALL = "watch", "say"
_KEYS = {"resign": "gy", "start": "s", "set_seat": "b1", "stand": "xy", "rematch": "n"}
_KEYS |= {"end_day": "t"}
_ORGANISING = {
    "pause": ("5", "until you resume"),
    "resume": ("5", "The pause is over"),
    "change": ("36" + KEYS["PGDN"] + "\r", "Options saved"),
    "add_bot": ("41\r", " joined."),
    "remove_fleet": ("2" + KEYS["DOWN"] + "\rxy", "Sam was removed"),
    "readmit": ("2" + KEYS["END"] + "\ra", "Sam is invited again"),
    "remove_message": ("7\ry", "The message was removed"),
    "recover": ("2" + KEYS["DOWN"] + "\rry", "Recovery for Gus"),
    "new_invitation": ("9y", "Invite players to"),
    "GET /leagues/{league}/webhook": ("8", "can be posted"),
    "end_season": ("6y", "is over"),
}
"""The keys from the organiser's menu, and the words that show that they worked."""


class Screens:
    """One player's terminal."""

    def __init__(self, display):
        self.display, self.top, self.parked = display, None, False
        self.league = None
        """The place whose Home it was left at, which saves coming back for the next row."""

    @property
    def title(self):
        row = self.display.screen.buffer[0]  # Reading all the rows takes far longer.
        return re.split(r" {3,}", "".join(row[x].data for x in range(50)).strip())[0]

    @property
    def ended(self):
        return self.display.process.poll() is not None

    @property
    def refusal(self):
        return code_in(self.display.text)

    def wait(self, check, seconds=SOON):
        found = within(seconds, check, self.display.poll)
        while self.display.poll(0):
            pass
        return found

    def arrive(self, *titles):
        """Wait for one of these screens, and return None, or else the reason why not."""

        def there():
            return any(title in self.title for title in titles)

        self.wait(lambda: there() or self.refusal or self.ended)
        return None if there() else self.refusal or f"stuck at:\n{self.display.text}"

    def turn(self, keys):
        """Press keys that lead to another screen."""
        title = self.title
        self.display.send(keys)
        assert self.wait(lambda: self.title != title), self.display.text

    def back(self):
        """Esc is slow, since a terminal must wait to see that it begins no longer key."""
        takes_q = re.search("Atoms|· Home|Leagues|rules|Run the|Me(mber|ssage)s", self.title)
        self.turn("q" if takes_q else KEYS["ESC"])

    def settle(self):
        """Keys are taken in order, so once the rules show, the earlier ones have been."""
        self.display.send("?")
        assert self.wait(lambda: "rules" in self.title), self.display.text
        self.back()

    def go_back_to(self, title):
        while self.title != title:
            self.back()


class _OnScreens(Way):
    def act(self, screens, row, role, hopeful):
        """From a league's Home or a table."""
        send, world = screens.display.send, self.world
        if row.action in (LEAGUE, TABLE, "accept_invitation"):
            return "ok"
        if row.action in (SHOTS, NEWS):
            screens.turn("l" if row.action == SHOTS else "n")
            return "ok"
        if row.action == "sit":
            return "ok" if world.seated(row, role) else REFUSED
        if row.action == HINT:
            send("h")
            wait = 6 * SOON if hopeful else 0.1  # The first hint waits for a compile.
            return "ok" if screens.wait(lambda: "Try " in screens.display.text, wait) else REFUSED
        if row.action in _WALL:
            return self._talk(screens, row, hopeful)
        if row.action in _ORGANISING:
            return _organise(screens, *_ORGANISING[row.action])
        before = self._state(row)
        if row.action == "fire":
            screens.turn("1")
            screens.turn("a")
            send(f"1{world.square(row, role)}")
        elif row.action == "join":
            send("f")
            screens.settle()
            send("r\ry" if "Ship Entry" in screens.title else "")
        elif row.action == "place":
            send(KEYS["RIGHT"] * (role == "organiser") + "\r")
        else:
            send(_KEYS[row.action])
        screens.settle()
        changed = screens.wait(lambda: self._state(row) != before, SOON * hopeful)
        return "ok" if changed else REFUSED

    def _state(self, row):
        view = self.world.view(row)
        if row.kind == "league":
            return len(view["zones"]), view["shots"], view["practice"]
        if row.action != "rematch":
            return view["n"]
        # An offer takes several writes, and is made once its seat is taken.
        seats = view["rematch"] and self.world.player.get(f"/tables/{view['rematch']}")["seats"]
        return [seat["player"] for seat in seats or () if seat and not seat["reserved"]]

    def _talk(self, screens, row, hopeful):
        world, word, wait = self.world, new_word(), SOON if hopeful else _GLANCE
        if row.kind == "league" and "Home" in screens.title:
            screens.turn("w")
        if row.action == "watch":
            world.spare.do("say", text=word, **world.where(row))
            found = screens.wait(lambda: word in screens.display.text, wait)
        else:
            screens.display.send("c" * (row.kind == "table") + pasted(word) + "\r")
            found = screens.wait(lambda: word in self._said(row), wait)
        return "ok" if found else screens.refusal or REFUSED

    def _said(self, row):
        return [one["text"] for one in messages(self.world.organiser, **self.world.where(row))]


def _organise(screens, keys, sign):
    """The menu has no rules, so they show only if it did not open."""
    screens.turn("o?")
    if "rules" in screens.title:
        return REFUSED
    screens.display.send(keys)
    return "ok" if screens.wait(lambda: sign in screens.display.text) else screens.display.text


def _look_around(screens):
    """Whoever may enter a fleet is asked to, first."""
    if not (refusal := screens.arrive("· Home", "Ship Entry")) and "Entry" in screens.title:
        screens.display.send("l")
        assert screens.wait(lambda: "· Home" in screens.title), screens.display.text
    return refusal


class _InTheHall(_OnScreens):
    """A session goes to each row's place from the first screen, unless it is parked in one."""

    def spot(self, row, role, early):
        if early and role == "removed" and row.place == "invite-only league":
            return row.action if row.action in _WALL else "league"
        return None if early and role == "removed" else "anywhere"

    def open(self, row, role, early):
        screens = Screens(self.connect(NAMES[role]))
        screens.wait(lambda: "Leaderboards" in screens.display.text or screens.refusal)
        screens.top = screens.title
        if early:
            assert not self._enter(screens, row, role)
            screens.parked = True
            if row.action in _WALL:
                screens.turn("w")
        return screens

    def attempt(self, screens, row, role, hopeful):
        if role == "banned":
            return screens.refusal if screens.wait(lambda: self.left(screens)) else "still there"
        if screens.parked and row.action in _WALL:
            screens.wait(lambda: screens.refusal, _GLANCE)
            if "wall" in screens.title:
                return self.act(screens, row, role, hopeful)
        if screens.parked:
            thrown_out = screens.wait(lambda: "Leagues" in screens.title and screens.refusal)
            if thrown_out and row.action == "GET /leagues":
                name = self.world.view(row)["name"]
                gone = screens.wait(lambda: name not in screens.display.text)
                return "unlisted" if gone else "ok"
            return screens.refusal if thrown_out else "still in the league"
        return self._go_and_act(screens, row, role, hopeful)

    def _go_and_act(self, screens, row, role, hopeful):
        if screens.league != row.place or row.action in ("GET /leagues", "accept_invitation"):
            screens.go_back_to(screens.top)
            screens.league = None
            if row.kind == "account":
                return self._in_account(screens, row)
            if row.action == "GET /leagues":
                screens.turn("2")
                screens.display.see("main")
                return "ok" if self.world.view(row)["name"] in screens.display.text else "unlisted"
            if refusal := self._enter(screens, row, role):
                screens.display.send(KEYS["ESC"])
                screens.wait(lambda: not screens.refusal)
                return refusal
            self.world.undo_sitting(row, role)
        home = screens.title
        outcome = self.act(screens, row, role, hopeful)
        if row.kind == "league":
            screens.go_back_to(home)
            screens.league = row.place
        return outcome

    def left(self, screens):
        return screens.ended

    def _enter(self, screens, row, role):
        """Returns the refusal, if there is one."""
        send, view = screens.display.send, self.world.view(row)
        if row.kind == "table":
            send(f"13{pasted(view['id'])}\r")
            return screens.arrive("Table")
        if (row.place, role) == ("practice", "player"):
            send("2p")
        else:
            code = f"#{view['invitation']}" * (row.action == "accept_invitation")
            send("2i" + pasted(f"/l/{view['id']}{code}") + "\r")
        return _look_around(screens)

    def _in_account(self, screens, row):
        keys, sign, leave = _IN_ACCOUNT[row.action]
        screens.display.send(keys.format(word=new_word()))
        if not screens.wait(lambda: re.search(sign, screens.display.text)):
            return screens.refusal or REFUSED
        if leave:
            screens.display.send(leave)
            screens.wait(lambda: sign not in screens.display.text)
        return "ok"


_IN_ACCOUNT = {
    "POST /me/code": ("a1", "It signs in once", "\r"),
    "PUT /me/password": ("a2open sesame\ropen sesame\r", "Password saved", ""),
    "GET /lobby": ("1", "Quick game", ""),
    "GET /leaderboards/{game}": ("l", "Rating", ""),
    "create_table": ("12\r", "Waiting room", ""),
    "create_league": ("2f{word}" + KEYS["PGDN"] + "\r", "Invite players to", ""),
    "practice": ("2p", "Level 1 bots|start afresh", ""),
}
"""The keys, a pattern that shows that they worked, and the keys that close a dialog."""


def _offered(row):
    if row.place == "practice":
        return row.action in (*_IN_LEAGUE, "end_day")
    by_kind = {
        "league": (*_IN_LEAGUE, *_WALL, "GET /leagues", "accept_invitation"),
        "table": (TABLE, HINT, *_WALL, *_KEYS, "sit", "place"),
        "account": _IN_ACCOUNT,
    }
    return row.action in by_kind.get(row.kind, ())


class DoorScreens(_InTheHall):
    name = "door"

    def __init__(self, hall, folder):
        super().__init__(hall, folder)
        self._first_calls = {}

    def offers(self, row):
        """Only a league by invitation is offered a new one. SSH tries that kind."""
        running = row.place == "open league" and row.action in _ORGANISING
        return _offered(row) or (running and row.action != "new_invitation")

    def enrol(self, name):
        call = self.connect(name)
        call.see("Welcome")
        client = client_for(self.hall, name)
        self._first_calls[name] = call
        return client

    def connect(self, name):
        drop = door32(alias=name, user=1 + list(NAMES.values()).index(name))
        return self._first_calls.pop(name, None) or self.keep(
            Door(lambda _: write(self.folder / new_word(), "DOOR32.SYS", drop))
        )


class SshScreens(_InTheHall, OverSsh):
    def offers(self, row):
        """What line mode does not."""
        on_wall = row.kind == "league" and row.action in (*_WALL, "GET /leagues")
        rest = "set_seat", "rematch", "PUT /me/password", "GET /lobby", "GET /leaderboards/{game}"
        running = row.place == "invite-only league" and row.action in _ORGANISING
        return running or (_offered(row) and (on_wall or row.action in (*rest, "create_league")))

    def connect(self, name):
        return self.computer(name).terminal(name)


class LocalHallScreens(_InTheHall, OnThisComputer):
    """`atoll`, and then "Enter the hall". It keeps the hall's rules, unlike `atoll sinkem`."""

    name = "local hall"

    def offers(self, row):
        return row.place == "invite-only league" and row.action in _WALL

    def connect(self, name):
        terminal = self.keep(Terminal())
        terminal.see("Enter the hall")
        terminal.press("7", "\x15", name, "ENTER")
        return terminal

    def left(self, screens):
        return screens.refusal and (screens.ended or "Leaderboards" not in screens.display.text)


class LocalScreens(_OnScreens, OnThisComputer):
    def offers(self, row):
        return row.kind == "league" and row.place != "invitation" and self._has(row)

    def _has(self, row):
        return row.action in _IN_LEAGUE or (row.place, row.action) == ("practice", "end_day")

    def spot(self, row, role, early):
        # Another's practice has no name to give, which line mode's rows hold.
        return None if row.place == "practice" and role != "player" else row.place

    def open(self, row, role, early):
        practice = row.place == "practice"
        place = ["--practice"] if practice else ["--league", self.world.view(row)["name"]]
        screens = Screens(self.keep(Terminal("sinkem", *place, "--name", NAMES[role])))
        refusal = _look_around(screens)
        assert role == "banned" or not refusal, refusal
        screens.top = screens.title
        return screens

    def attempt(self, screens, row, role, hopeful):
        if role == "banned":
            ended = screens.wait(lambda: screens.ended, 0 if screens.parked else SOON)
            screens.parked = True  # One wait is enough.
            return screens.refusal if ended else "still running"
        outcome = self.act(screens, row, role, hopeful)
        screens.go_back_to(screens.top)
        return outcome
