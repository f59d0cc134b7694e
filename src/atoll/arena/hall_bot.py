"""`atoll bot`: a protocol bot, run on its owner's computer, that plays in a hall.

It keeps no state of a game. Each time that it is woken, it looks at what waits for it.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from math import inf
from typing import Any, NoReturn

from atoll.arena import pace
from atoll.arena.hall_client import HallClient, OutOfReach, ShutOut
from atoll.bots.move_requests import sinkem_request
from atoll.bots.process import BotFailure, BotProcess, BotProgram
from atoll.games.atoms.game import Game
from atoll.games.atoms.online.terms import Terms
from atoll.games.names import name_key
from atoll.games.refusal import Refusal, printable, quote
from atoll.games.sinkem.fleet import SHIPS

_GRACE_SECONDS = 10
_MOST_FAILURES = 3
_OFFERS = "challenge", "rematch"
_SOON, _LATER, _LONGEST_RETRY = 0.5, 30, 8
_LONGEST_IN_TOURNAMENT = 20_000
"""Milliseconds for a move. A round may begin meanwhile, and gives a minute to turn up."""


def play_in_hall(
    program: BotProgram,
    url: str,
    token: str,
    tournaments: Sequence[str],
    league: str | None,
    ms: int,
    battles: bool = False,
) -> NoReturn:
    hall = HallClient(url, token)
    if tournaments:
        ms = min(ms, _LONGEST_IN_TOURNAMENT)
    with closing(BotProcess(program)) as bot:
        try:
            hall.get("me/inbox")  # Unlike the session, it refuses a bad token.
            me = hall.get("session")["me"]
            for code in tournaments:
                hall.do("enter_tournament", tournament=code)
            player = (
                _AtomsPlayer(hall, bot, me["id"], ms)
                if league is None and not battles
                else _Captain(hall, bot, me["id"], league, battles)
            )
        except OutOfReach as why:
            raise Refusal("unavailable", f"Can't reach a hall at {quote(url)}: {why}.") from None
        _say(f"{me['name']} is playing. Challenge it at {hall.url}/p/{me['id']}")
        if not me.get("owner"):
            _say("This is a person's token. The Account page can give a bot its own account.")
        _stay(hall, player)


def _stay(hall: HallClient, player: "_AtomsPlayer | _Captain") -> NoReturn:
    retry = 0.0
    while True:
        try:
            hall.get("me/inbox")
            with hall.inbox() as socket:
                if retry:
                    _say("Back in the hall.")
                retry = 0
                while True:
                    seconds = player.attend(hall.get("me/inbox"))
                    with suppress(TimeoutError):
                        socket.recv(seconds)
                        while True:
                            socket.recv(0)
        except OutOfReach as why:
            if retry == _SOON:
                _say(f"The hall is out of reach: {str(why).rstrip('.')}. Still trying.")
            retry = min(2 * retry or _SOON, _LONGEST_RETRY)
            time.sleep(retry)


class _AtomsPlayer:
    def __init__(self, hall: HallClient, bot: BotProcess, player: int, ms: int) -> None:
        self._hall, self._bot, self._player, self._seconds = hall, bot, player, ms / 1000
        self._failures: Counter[str] = Counter()
        """In a row, by table."""
        self._games: dict[str, dict[str, Any]] = {}
        """The tables where it has sat down, as last seen. The one played last is last."""

    def attend(self, inbox: list[dict[str, Any]]) -> float:
        """Return the seconds until it should look again, if nothing wakes it."""
        for entry in inbox:
            if entry["league"] and entry["kind"] in _OFFERS:
                _decline(self._hall, entry)
        if not (news := {entry["table"]: entry["text"] for entry in inbox if entry["table"]}):
            return _LATER
        waiting = {}
        for id in news:
            with _saying_refusals():
                waiting[id] = self._hall.get(f"tables/{id}")
        self._note_games(waiting)
        turns = [self._games[id] for id in self._games if id in waiting and self._is_to_move(id)]
        turns.sort(key=lambda table: table["deadline"] or inf)
        # One move in a slow game at most, and then the short clocks are looked at again.
        slow = [table for table in turns if not _has_short_clock(table)][:1]
        for table in [*filter(_has_short_clock, turns), *slow]:
            with _saying_refusals():
                self._move(table, self._thinking_seconds(table, bool(slow)))
        for id, table in waiting.items():
            if table["state"] == "waiting":
                with _saying_refusals():
                    self._answer(table, news[id])
        # A game that waits for both first moves has one entry, whoever is to move.
        return _SOON

    def _note_games(self, fresh: dict[str, dict[str, Any]]) -> None:
        cards = {card["id"]: card for card in self._hall.get("lobby")["mine"]}
        seated = {id for id, card in cards.items() if any(map(self._is_own, card["seats"]))}
        # A card has no banks, so it serves only for a table that has not been fetched yet.
        known = cards | self._games | fresh
        self._games = {id: known[id] for id in [*self._games, *cards] if id in seated}

    def _is_own(self, seat: dict[str, Any] | None) -> bool:
        return seat is not None and seat["player"] == self._player and not seat["reserved"]

    def _is_to_move(self, id: str) -> bool:
        table = self._games[id]
        turn = table["position"]["turn"]
        return bool(turn) and self._is_own(table["seats"][turn - 1])

    def _turns(self, short_clock: bool) -> list[float]:
        tables = (one for one in self._games.values() if _has_short_clock(one) == short_clock)
        return [pace.seconds_to_spend(table, self._player) for table in tables]

    def _thinking_seconds(self, table: dict[str, Any], with_slow_move: bool) -> float:
        turns = self._turns(short_clock=True)
        if with_slow_move:
            turns.append(inf)
        seconds = pace.thinking_seconds(self._seconds, turns)
        if _has_short_clock(table):
            return seconds
        return pace.thinking_seconds(seconds, self._turns(short_clock=False))

    def _answer(self, table: dict[str, Any], news: str) -> None:
        id, turn = table["id"], pace.seconds_to_spend(table, self._player)
        if pace.has_time_for(self._seconds, self._turns(_has_short_clock(table)), turn):
            self._hall.do("sit", table=id)
            self._games[id] = table
            _say(f"{news}. Accepted: {self._hall.url}/t/{id}")
        else:
            self._hall.do("stand", table=id, reason="no_time")
            _say(f"{news}. Declined: no time for another game. A lower --ms makes room for more.")

    def _move(self, table: dict[str, Any], seconds: float) -> None:
        id = table["id"]
        self._games[id] = self._games.pop(id)
        game = Game.from_position(table["position"] | {"players": len(table["seats"])})
        try:
            square = self._bot.play_atoms(game, max(1, round(1000 * seconds)), _GRACE_SECONDS)
        except BotFailure as fault:
            _say(f"At table {id} the bot {fault}.")
            self._failures[id] += 1
            if self._failures[id] == _MOST_FAILURES:
                del self._failures[id]
                self._hall.do("resign", table=id)
                _say(f"It has resigned, after {_MOST_FAILURES} failures in a row.")
            return
        finally:
            sys.stderr.write(self._bot.take_errors())
        del self._failures[id]
        self._hall.do("place", table=id, square=str(square), moves=table["moves"])


def _decline(hall: HallClient, entry: dict[str, Any]) -> None:
    """An offer of the game that it doesn't play."""
    with suppress(Refusal):
        if entry["table"]:
            hall.do("stand", table=entry["table"], reason="plays_sinkem")
        else:
            hall.do("leave_battle", league=entry["league"])


def _has_short_clock(table: dict[str, Any]) -> bool:
    return Terms(table["board"], table["clock"], table["bank"], table["increment"]).live


@contextmanager
def _saying_refusals() -> Iterator[None]:
    """A refusal at one table must not keep the bot from the others."""
    try:
        yield
    except ShutOut:
        raise
    except Refusal as refusal:
        _say(refusal.message)


class _Captain:
    """It hides a random fleet and chooses the zones. The bot chooses the squares."""

    def __init__(
        self, hall: HallClient, bot: BotProcess, player: int, league: str | None, battles: bool
    ) -> None:
        self._hall, self._bot, self._player, self._battles = hall, bot, player, battles
        self._leagues: list[int] = []
        self._shots: dict[int, list[dict[str, Any]]] = {}
        """By league."""
        if league is not None:
            listed = {name_key(one["name"]): one["id"] for one in hall.get("leagues")}
            if (found := listed.get(name_key(league))) is None:
                why = (
                    f"No league {quote(league)} is open to this bot. Its organiser must let it in."
                )
                raise Refusal("unknown_league", why)
            self._leagues.append(found)

    def attend(self, inbox: list[dict[str, Any]]) -> float:
        battles = []
        for entry in inbox:
            if self._battles and entry["league"] and entry["kind"] in (*_OFFERS, "your_turn"):
                battles.append(entry["league"])
            elif entry["kind"] in _OFFERS:
                _decline(self._hall, entry)
        wanted = [*battles, *self._leagues]
        self._shots = {id: self._shots.get(id, []) for id in wanted}
        return min(map(self._play, wanted), default=_LATER)

    def _play(self, league: int) -> float:
        try:
            while self._act(self._hall.get(f"leagues/{league}")):
                pass
        except ShutOut:
            raise
        except Refusal as refusal:
            if refusal.code in ("not_invited", "unknown_league") and league in self._leagues:
                raise
            # Most often a rival has just taken the square.
            _say(refusal.message)
            return 4 * _SOON if league in self._leagues else _SOON
        return _LATER if league in self._leagues else 4 * _SOON

    def _act(self, league: dict[str, Any]) -> bool:
        where = {"league": league["id"], "season": league["season"]}
        if league["battle"] and league["season"] > 1 and all(z["level"] for z in league["zones"]):
            return False  # It takes a rematch that a player has asked for, and asks for none.
        if league["no_joining"] is None:
            self._hall.do("join", berths=self._hall.get("sinkem/random-fleet")["berths"], **where)
            _say(f"Hid a fleet for season {league['season']}.")
            return True
        rivals = [zone for zone in league["zones"] if zone["player"]["id"] != self._player]
        targets = [zone for zone in rivals if zone["afloat"] and zone["room_left"] != 0]
        if league["no_shooting"] or not league["shots_left"] or not targets:
            return False
        zone = max(random.sample(targets, len(targets)), key=_wounds)
        try:
            request = sinkem_request(self._shots_at(league, zone))
            square = self._bot.ask_for_legal(request, _GRACE_SECONDS)
        except BotFailure as fault:
            raise Refusal("bad_bot", f"The bot {fault}.") from None
        finally:
            sys.stderr.write(self._bot.take_errors())
        shot = self._hall.do("fire", target=zone["player"]["id"], square=str(square), **where)
        _say(f"{square} at {zone['player']['name']}: {shot['shot']['result']}.")
        return True

    def _shots_at(self, league: dict[str, Any], zone: dict[str, Any]) -> list[list[str]]:
        known, season = self._shots[league["id"]], league["season"]
        if known and (known[0]["season"] != season or len(known) > league["shots"]):
            known.clear()
        path = f"leagues/{league['id']}/shots?season={season}&since="
        while more := self._hall.get(f"{path}{len(known)}"):
            known += more
        return [
            [shot["square"], shot["result"], *filter(None, [shot["ship"]])]
            for shot in known
            if (shot["target"]["id"], shot["fleet"]) == (zone["player"]["id"], zone["fleet"])
        ]


def _wounds(zone: dict[str, Any]) -> int:
    """Hits on ships that are still afloat."""
    sunk = sum(ship.length for number, ship in SHIPS.items() if number not in zone["afloat"])
    return "".join(zone["marks"]).count("x") - sunk


def _say(line: str) -> None:
    print(printable(line), flush=True)
