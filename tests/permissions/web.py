"""Drivers for HTTP and the socket."""

import json
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from atoll.bots.atoms.puzzles import of_day
from tests.permissions.table import ROLES
from tests.permissions.ways import SOON, Way
from tests.permissions.world import BERTHS, NAMES, messages, new_word

PASSWORD = "open sesame"
PUZZLE = of_day(0)
SOCKET_ONLY = "watch", "unwatch", "ping"


def _fields(world, row, role):
    where = world.where(row)
    makers = {
        "say": lambda: {"text": new_word()},
        "mark_read": lambda: {"season": 1, "shots": 0},
        "fire": lambda: {"target": world.rival(row)["id"], "square": world.square(row, role)},
        "join": lambda: {"berths": BERTHS},
        "accept_invitation": lambda: {"code": world.view(row)["invitation"] or "guess"},
        "change": lambda: {"options": {"shots": 6}},
        "add_bot": lambda: {"level": 1},
        "admit_bot": lambda: {"name": "Gizmo"},
        "remove_fleet": lambda: {"player": world.spare.id},
        "readmit": lambda: {"player": world.spare.id},
        "remove_message": lambda: {"message": _by_players(messages(world.player, **where))[-1]},
        "recover": lambda: {"player": world.guest.id},
        "set_seat": lambda: {"seat": 6, "level": 1},
        "place": lambda: {"square": world.square(row, role)},
        "create_tournament": lambda: {"name": new_word()},
        "enter_bot": lambda: {"level": 1},
        "remove_entrant": lambda: {"player": world.spare.id},
        "readmit_entrant": lambda: {"player": world.spare.id},
        "correct_result": lambda: {"table": world.first_game(), "winner": None},
        "seek": lambda: {"board": "4x4", "clock": 1000 + ROLES.index(role)},
        "challenge": lambda: {"player": world.guest.id},
        "challenge_battle": lambda: {"player": world.guest.id},
        "block": lambda: {"player": world.spare.id},
        "unblock": lambda: {"player": world.spare.id},
        "create_league": lambda: {"name": new_word()},
    }
    return {**where, **makers.get(row.action, dict)()}


class Http(Way):
    name, has_strangers, has_sessions = "http", True, False

    def enrol(self, name):
        return self.hall.client(name, password=PASSWORD)

    def offers(self, row):
        return row.action not in SOCKET_ONLY

    def open(self, row, role, early):
        return self.world.people[role]

    def attempt(self, client, row, role, hopeful):
        world = self.world
        if " " not in row.action:
            return client.refusal(row.action, **_fields(world, row, role)) or "ok"
        method, path = row.action.split()
        parts = {"player": world.player.id, "game": "atoms", "device": 1, "season": 1}
        parts |= {"puzzle": PUZZLE.id, "number": 1, "square": "A0", "bot": world.bot}
        parts |= {"key": "0" * 64, **world.where(row)}
        parts["asked"] = "0" * 64
        if "{group}" in path:
            parts["group"] = world.people["organiser"].ok("POST", "/classes", name="7B")["id"]
        if "{target}" in path:
            parts["target"] = world.rival(row)["id"]
        if path == "/tournament-length":
            path += "?players=8&format=swiss&pause=15&board=5x5"
        if path == "/healthz":
            path = self.hall.url + path
        if row.action in ("DELETE /session", "DELETE /me/tokens/{token}"):
            client, parts["token"] = self._spare_token(client)
        if row.action == "POST /session/code":
            client = self.hall.client()  # It is given a cookie.
        response = client.http.request(method, path.format(**parts), json=self._body(row, role))
        if response.status_code != 200:
            return response.json()["error"]
        if row.action == "GET /leagues":
            listed = [league["id"] for league in response.json()]
            return "ok" if parts["league"] in listed else "unlisted"
        return "ok"

    def _spare_token(self, client):
        """A client that may be signed out, and its token's id."""
        label = new_word()
        if not (secret := client.ask("POST", "/me/tokens", label=label).get("secret")):
            return client, "0" * 64
        (token,) = (one["id"] for one in client.get("/me/tokens") if one["label"] == label)
        return self.hall.client(token=secret), token

    def _body(self, row, role):
        return {
            "POST /players": {"name": new_word(), "token": True},
            "POST /session": {"name": NAMES.get(role, "Abe"), "password": PASSWORD, "token": True},
            "POST /session/code": {"code": self.world.codes.get(role, "guess")},
            "POST /session/company": {"next": "account"},
            "POST /classes": {"name": "7B"},
            "POST /classes/{group}/list": {"text": "Pia"},
            "POST /classes/{group}/pupils": {"names": [new_word()]},
            "POST /classes/{group}/cards": {},
            "POST /session/request": {"name": "Nobody"},
            "POST /session/request/answer": {"secret": "guess"},
            "POST /me/requests/{asked}": {"allow": True},
            "POST /invitation": {"code": "guess"},
            "PUT /operator/registration": {"registration": "open"},
            "PUT /me/password": {"password": PASSWORD, "current": PASSWORD},
            "PUT /language": {"language": "en"},
            "PUT /leagues/{league}/language": {"language": "en"},
            "PUT /operator/language": {"language": "en"},
            "PUT /me/reminders": {"quiet_from": 21},
            "POST /me/reminders/push": {"endpoint": "x", "p256dh": "x", "auth": "x"},
            # A real one would be posted to. The right is checked before the address.
            "PUT /leagues/{league}/webhook": {"url": "none"},
            "POST /me/bots": {"name": new_word()},
            "POST /me/tokens": {"label": "bot"},
            "POST /atoms/replay": {"record": self._record(row)},
            "POST /puzzles/{puzzle}/moves": {"moves": [str(PUZZLE.solutions[0])]},
            "POST /sinkem/fleet": {"berths": BERTHS},
            "POST /sinkem/drill": {"squares": ["A0"]},
        }.get(row.action)

    def _record(self, row):
        if row.action != "POST /atoms/replay":
            return None
        table = next(t for at, t in self.world.tables.items() if at.place == "finished table")
        return self.world.player.http.get(f"/tables/{table}/record").text


def closing_reason(socket):
    """Wait for the hall to close a socket, and return why. None if it stays open."""
    try:
        with suppress(TimeoutError):
            while True:
                socket.unread.append(json.loads(socket.raw.recv(SOON)))
    except ConnectionClosed as closed:
        return _reason(closed)
    return None


def _reason(closed):
    assert closed.rcvd and closed.rcvd.code == 4401, closed
    return closed.rcvd.reason


class WebSocket(Way):
    name, has_strangers = "socket", True

    def offers(self, row):
        return " " not in row.action

    def open(self, row, role, early):
        try:
            socket = self.world.people[role].socket()
        except ConnectionClosed as closed:
            return _reason(closed)
        socket.doomed = role == "banned"
        return socket

    def attempt(self, socket, row, role, hopeful):
        if isinstance(socket, str):
            return socket
        if socket.doomed:
            socket.doomed = False
            closing_reason(socket)
        try:
            return socket.attempt(row.action, **_fields(self.world, row, role)).get("error", "ok")
        except ConnectionClosed as closed:
            return _reason(closed)


def _by_players(said):
    """Their ids. A notice from the hall can't be removed."""
    return [one["id"] for one in said if one["player"]]
