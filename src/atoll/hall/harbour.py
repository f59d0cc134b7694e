"""The hall's leagues: who may see which, and whose they are."""

import secrets
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.hall import accounts, ratings
from atoll.hall.host import Host, Summary
from atoll.hall.league import Clock, League
from atoll.hall.practice import Practice
from atoll.store import leagues, messages, players, receipts
from atoll.store.database import Connection, Database
from atoll.store.leagues import Charter
from atoll.store.players import Player

MOST_LEAGUES = 10
"""That one player hosts."""
MOST_IN_ALL = 300
"""Past this, only the hall's own host adds one. Listing them keeps each in memory."""


class Mooring(NamedTuple):
    """A league that a player was let into."""

    league: League
    charter: Charter
    host_name: str | None


class Entry(NamedTuple):
    """A league in a player's list."""

    mooring: Mooring
    summary: Summary
    has_fleet: bool
    shots_left: int


class Harbour:
    """Safe to share between threads. Every method blocks on the database."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._leagues: LRUCache[int, League] = LRUCache(2 * MOST_IN_ALL)
        self._lock = Lock()

    def enter(self, league: int, viewer: Player | None) -> Mooring:
        """Practice is its player's alone, and an invite-only league is for its members."""
        mooring, me = self._moor(league), viewer.id if viewer else None
        if mooring.charter.practice_of not in (None, me) or mooring.charter.retired:
            raise _unknown(league)
        with mooring.league.running() as season:
            if not _let_in(viewer, mooring, season):
                raise Refusal("not_invited", "This league is by invitation. Ask for its link.")
        return mooring

    def listing(self, viewer: Player | None) -> list[Entry]:
        with self._database.read() as connection:
            rows = leagues.every(connection)
            moorings = [self._moor_in(connection, row.id) for row in rows]
        entries, me = [], viewer.id if viewer else 0
        for mooring in moorings:
            with mooring.league.running() as season:
                if _let_in(viewer, mooring, season):
                    day = views.day(season, self._clock(), me)
                    summary = Summary.of(mooring.league, season)
                    entries.append(
                        Entry(mooring, summary, day.has_fleet, day.shots_left * day.has_fleet)
                    )
        return entries

    def found(self, player: Player, name: str, options: Options, receipt: str | None) -> int:
        name, first = clean_name(name), commands.first_season(options, self._clock())
        with self._database.write() as connection:
            if earlier := receipts.find(connection, receipt):
                return int(earlier)
            if leagues.find(connection, name):
                raise Refusal("league_exists", f"There is already a league {quote(name)}.")
            if leagues.hosted_by(connection, player.id) >= MOST_LEAGUES:
                raise Refusal("too_many", f"You host {MOST_LEAGUES} leagues, which is the most.")
            if len(leagues.every(connection)) >= MOST_IN_ALL:
                raise Refusal("too_many", f"This hall has {MOST_IN_ALL} leagues. Ask its host.")
            league = leagues.add(connection, name, commands.hosted(first, player.id)).id
            hand_league(connection, league, player.id)
            receipts.add(connection, receipt, league, first.at)
        return league

    def accept(self, player: Player, league: int, code: str) -> None:
        mooring = self._moor(league)
        if not secrets.compare_digest(code.encode(), (mooring.charter.invitation or "").encode()):
            raise Refusal("bad_code", "That invitation no longer works. Ask for a new link.")
        mooring.league.do(lambda season, now: commands.accept(season, now, player.id))

    def practice(self, player: Player, level: int | None = None) -> Practice:
        return Practice.open(self._database, player, level, self._clock)

    def practice_in(self, player: Player, league: int) -> Practice:
        mooring = self.enter(league, player)
        if mooring.charter.practice_of is None:
            raise Refusal("not_practice", "That is only for practice.")
        return Practice(mooring.league, player)

    def host(self, player: Player, league: int, receipt: str | None = None) -> Host:
        mooring = self.enter(league, player)
        if not _hosts(player, mooring):
            raise Refusal("not_host", "Only the league's host can do that.")
        return Host(mooring.league, receipt)

    def new_invitation(self, player: Player, league: int, receipt: str | None) -> None:
        self.host(player, league)
        with self._database.write() as connection:
            if not receipts.find(connection, receipt):
                hand_league(connection, league, player.id)
                receipts.add(connection, receipt, league, self._clock())

    def remove_message(self, player: Player, league: int, message: int) -> None:
        self.host(player, league)
        with self._database.write() as connection:
            found = messages.get(connection, message)
            if found and found.place == leagues.topic(league):
                if found.player is None:
                    raise Refusal("not_allowed", "A notice from the hall can't be removed.")
                messages.remove(connection, found)

    def recover(self, player: Player, league: int, guest: int, receipt: str) -> str:
        """A code that signs a guest back in.

        It could sign the host in just as well. So the wall tells everyone; a guest with anything at
        stake under another host must ask the host of the hall; and the guest is signed out, so as
        to put nothing more at stake while the code lasts.
        """
        with self.host(player, league).league.running() as season:
            commands.captain_of(season, guest)
        with self._database.read() as connection:
            found = players.get(connection, guest)
            if not found or not accounts.is_guest(connection, found):
                raise Refusal("not_a_guest", "Only a guest can be given a recovery link.")
        for mooring, summary, has_fleet, _ in self.listing(found):
            member = has_fleet or summary.options.invite_only or _hosts(found, mooring)
            if member and not _hosts(player, mooring):
                why = f"{found.name} is also in another league. Ask the host of the hall."
                raise Refusal("not_allowed", why)
        with self._database.write() as connection:
            if not receipts.find(connection, receipt):
                notice = f"The host made a recovery link for {found.name}."
                messages.add(connection, leagues.topic(league), None, self._clock(), notice)
                receipts.add(connection, receipt, guest, self._clock())
            accounts.sign_out_guest(connection, found)
            return accounts.new_code(connection, found, self._clock(), recovery=True)

    def count_seasons(self) -> None:
        """Put finished seasons into their players' histories and ratings."""
        with self._database.read() as connection:
            finished = leagues.unsettled(connection)
        for league, number, log in finished[:5]:
            mooring = self._moor(league)
            with mooring.league.season(number) as season:
                board, at, options = views.scoreboard(season), season.latest, season.options
            with self._database.write() as connection:
                if board.ending:
                    ratings.count_season(connection, league, log, board, at, options)

    def reread_names(self) -> None:
        with self._lock:
            known = list(self._leagues.values())
        for league in known:
            league.reread_names()

    def _moor(self, league: int) -> Mooring:
        with self._database.read() as connection:
            return self._moor_in(connection, league)

    def _moor_in(self, connection: Connection, league: int) -> Mooring:
        if not (charter := leagues.charter(connection, league)):
            raise _unknown(league)
        host = players.get(connection, charter.host) if charter.host else None
        with self._lock:
            known = self._leagues.get(league)
        if known is None:
            loaded = League(self._database, charter.row, self._clock)
            with self._lock:
                known = self._leagues.setdefault(league, loaded)
        return Mooring(known, charter, host.name if host else None)


def hand_league(connection: Connection, league: int, host: int) -> None:
    """The league gets a new invitation code with it."""
    leagues.set_host(connection, league, host, secrets.token_urlsafe(12))


def _let_in(viewer: Player | None, mooring: Mooring, season: Season) -> bool:
    member = viewer is not None and (viewer.id in season.invited or viewer.id in season.captains)
    return member or _hosts(viewer, mooring) or not season.options.invite_only


def _hosts(viewer: Player | None, mooring: Mooring) -> bool:
    return viewer is not None and viewer.id == mooring.charter.host


def _unknown(league: int) -> Refusal:
    return Refusal("unknown_league", f"There is no league {quote(league)}.")
