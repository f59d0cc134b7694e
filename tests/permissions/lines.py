"""Drivers for line mode, over SSH and on the hall's own computer."""

import json
import shlex
import subprocess
from contextlib import suppress

from tests.permissions.table import HINT, LEAGUE, NEWS, ODDS, SHOTS, TABLE
from tests.permissions.ways import SOON, Way, code_in, within
from tests.permissions.world import NAMES, admin, client_for, new_word
from tests.support.programs import ATOLL, start
from tests.support.ssh import OpenSSH

_IN_LEAGUE = {LEAGUE: ["scores", "look {rival}"], SHOTS: ["log"], NEWS: ["news"]}
_IN_LEAGUE |= {"fire": ["fire {square} {rival}"], "join": ["random", "ready"]}
_IN_LEAGUE |= {"watch": ["wall"], "say": ["say {word}"]}
_IN_PRACTICE = {**_IN_LEAGUE, ODDS: ["odds {rival}"], "end_day": ["end"]}
_AT_TABLE = {TABLE: ["look"], "watch": ["chat"], "say": ["say {word}"], "place": ["{square}"]}
_AT_TABLE |= {HINT: ["hint"], "sit": ["look"], "start": ["start"]}
_AT_TABLE |= {"stand": ["resign"], "resign": ["resign"], "claim_win": ["claim_win"]}
_LINES = {
    "league": {**_IN_LEAGUE, "accept_invitation": ["scores"]},
    "practice": _IN_PRACTICE,
    "table": _AT_TABLE,
    "account": {"practice": ["level 1", "restart"], "create_table": ["look"]},
}


def _lines(row):
    return _LINES.get(row.place, _LINES.get(row.kind, {})).get(row.action)


class LineSession:
    """A process in JSON line mode. Once it has ended, its last words answer every line."""

    def __init__(self, command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        # ssh would otherwise ask for a password on the terminal that runs the tests.
        apart = {} if command[: len(ATOLL)] == ATOLL else {"start_new_session": True}
        self.process = start(command, **pipes, bufsize=0, **apart)
        self.last_words = None

    def ask(self, line):
        if self.last_words is None:
            with suppress(BrokenPipeError):
                self.process.stdin.write(f"{line}\n".encode())
            if reply := self.process.stdout.readline():
                return json.loads(reply).get("error", "ok")
            self.last_words = self.process.stderr.read().decode()
        return code_in(self.last_words) or f"ended with {self.last_words!r}"

    def ends(self):
        return within(SOON, lambda: self.process.poll() is not None)

    def close(self):
        self.process.kill()
        self.process.communicate()


class _LineMode(Way):
    def spot(self, row, role, early):
        # A session can't begin with these and also be open already, or be in another's practice.
        opening = row.action in ("sit", "accept_invitation", "create_table")
        if early and (opening or row.place == "practice"):
            return None
        return row if opening or row.kind != "league" else row.place

    def open(self, row, role, early):
        session = self.keep(LineSession(self.command(role, *self._arguments(row, role), "--json")))
        # Once this is answered, the session is open.
        if session.ask("help") == "ok" and not early:
            self.world.undo_sitting(row, role)
        return session

    def attempt(self, session, row, role, hopeful):
        words = {"word": new_word()}
        if row.action in ("fire", "place"):
            words["square"] = self.world.square(row, role)
        if row.kind == "league":
            words["rival"] = self.world.rival(row)["name"]
        outcomes = {session.ask(line.format(**words)) for line in _lines(row)}
        if row.action == "sit" and outcomes == {"ok"} and not self.world.seated(row, role):
            return "only watching"
        if row.action == "join" and len(outcomes) > 1:
            outcomes -= {"ok"}  # Laying out a fleet stores nothing.
        return " and ".join(sorted(outcomes))

    def _arguments(self, row, role):
        if row.action == "practice" or (row.place, role) == ("practice", "player"):
            return ["sinkem", "--practice"]
        if row.kind != "league":
            return ["atoms", *self.world.where(row).values()]
        league = self.world.view(row)
        invited = row.action == "accept_invitation"
        invitation = [f"--invitation={league['invitation']}"] if invited else []
        return ["sinkem", "--league", self.quote(league["name"]), *invitation]

    def quote(self, name):
        return name


class OverSsh(Way):
    """Each player has a computer, whose key is linked to the account."""

    name = "ssh"

    def computer(self, name):
        return self.keep(OpenSSH(self.folder / name, self.hall.ssh_port))

    def enrol(self, name):
        client = self.hall.client(name)
        done = self.computer(name).run(name, "link", client.ok("POST", "/me/code")["secret"])
        assert done.returncode == 0, done.stderr
        return client


class SshLines(_LineMode, OverSsh):
    def offers(self, row):
        return bool(_lines(row)) or row.action == "POST /me/code"

    def spot(self, row, role, early):
        if row.action == "POST /me/code":
            return None if early else row
        return super().spot(row, role, early)

    def command(self, role, *words):
        return self.computer(NAMES[role]).command(NAMES[role], *words)

    def quote(self, name):
        return shlex.quote(name)

    def open(self, row, role, early):
        if row.action == "POST /me/code":
            return self.computer(NAMES[role]).run(NAMES[role], "code")
        return super().open(row, role, early)

    def attempt(self, session, row, role, hopeful):
        if row.action == "POST /me/code":
            return code_in(session.stderr) if session.returncode else "ok"
        if role == "banned" and not session.ends():
            return "still connected"
        return super().attempt(session, row, role, hopeful)


class OnThisComputer(Way):
    name = "local"

    def enrol(self, name):
        admin("league", "invite", "main", name)  # This makes a player of the terminal.
        return client_for(self.hall, name)


class LocalLines(_LineMode, OnThisComputer):
    def offers(self, row):
        in_sinkem = row.kind == "league" or row.action == "practice"
        invitation = row.action == "accept_invitation" or row.place == "invitation"
        return in_sinkem and not invitation and bool(_lines(row))

    def spot(self, row, role, early):
        # Both the name and the league would be refused, and either may be looked at first.
        both = (row.place, role) == ("practice", "banned")
        return None if both else super().spot(row, role, early)

    def command(self, role, *words):
        return [*ATOLL, *words, "--name", NAMES[role]]
