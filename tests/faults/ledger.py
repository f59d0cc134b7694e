"""What clients were told, and how that compares with what is stored."""

import time
from collections import Counter
from dataclasses import dataclass, field

from atoll.games.atoms.online import events
from atoll.games.atoms.online.table import Table
from atoll.games.sinkem.fleet import SQUARES
from atoll.games.sinkem.views import scoreboard
from atoll.hall.leagues.league import League
from atoll.store import leagues, tables


@dataclass
class Ledger:
    positions: list = field(default_factory=list)
    """(table, n, position) of every frame."""
    moves: list = field(default_factory=list)
    """(table, n, player, command id) of every acknowledged move."""
    shots: list = field(default_factory=list)
    """(league, shooter, target, square, result) of every shot acknowledged or seen."""
    asked: set = field(default_factory=set)
    """(league, shooter, target, square) of every shot that anybody asked for."""
    marks: set = field(default_factory=set)
    """(league, target, square, whether hit) of every mark on a zone that was fetched."""
    timed_out: list = field(default_factory=list)
    """The tables whose player never moved."""
    seasons: list = field(default_factory=list)
    """(league, number, shots, the rival's fleets) of each season that was ended."""
    battles: list = field(default_factory=list)
    """(league, winner) of each battle whose 37 shots were all acknowledged."""
    zones: int = 0
    tournaments: int = 0
    rated: int = 0
    harm: Counter = field(default_factory=Counter)
    """What is already plain to a client."""

    def see_league(self, viewer, league):
        for zone in league["zones"]:
            self.zones += 1
            squares = zip(SQUARES, "".join(zone["marks"]), strict=True)
            where = league["id"], zone["player"]["id"]
            self.marks |= {(*where, str(at), mark == "x") for at, mark in squares if mark in "ox"}
            ships = zone["chart"] or set("".join(zone["marks"])) - set(".ox")
            if ships and zone["player"]["id"] != viewer and not league["ending"]:
                self.harm["hidden_ships_seen"] += 1

    def see_tournament(self, seen):
        """A finished round robin of four."""
        self.tournaments += 1
        pairs = [frozenset(match["players"]) for round in seen["rounds"] for match in round]
        points = sum(one["points"] for one in seen["standings"])
        self.harm["wrong_results"] += (len(pairs), len(set(pairs)), points) != (6, 6, 6)

    def audit(self, database):
        """How often each kind of harm was done."""
        harm = Counter(lost=0, doubled=0, sixth_shots=0, hidden_ships_seen=0, events_missed=0)
        harm.update(self.harm, wrong_results=0)
        self._audit_tables(database, harm)
        self._audit_leagues(database, harm)
        self._audit_results(database, harm)
        self._audit_battles(database, harm)
        return dict(harm)

    def _audit_results(self, database, harm):
        """Each finished game is counted once: in the history, and in the ratings."""
        with database.read() as connection:
            for name in self.timed_out:
                happened = tables.read(connection, tables.log_of(connection, name))
                left = [event.timed_out for event in happened if isinstance(event, events.Left)]
                harm["wrong_results"] += left != [True]
            query = "SELECT player_id, table_id, rating, battle FROM results"
            results = connection.execute(query).fetchall()
            counted = Counter(table for _, table, *_ in results)
            for name in {told[0] for told in self.moves}:
                card = tables.card(connection, name)
                harm["wrong_results"] += counted[name] != len(card.players) * bool(card.ended)
            rated = Counter(
                (player, "atoms" if table else "battle" if battle else "sinkem")
                for player, table, rating, battle in results
                if rating
            )
            ratings = connection.execute("SELECT player_id, game, games FROM ratings").fetchall()
        self.rated = rated.total()
        harm["wrong_results"] += rated != {(player, game): n for player, game, n in ratings}
        for league, number, shots, fleets in self.seasons:
            with League(database, league, time.time).season(number) as season:
                most = max(one.fleet for one in scoreboard(season).players)
                harm["lost"] += (len(season.shots), most, bool(season.ended)) != (
                    shots,
                    fleets,
                    True,
                )

    def _audit_battles(self, database, harm):
        for league, winner in self.battles:
            with League(database, league, time.time).season(1) as season:
                harm["lost"] += len(season.shots) < 37
                harm["doubled"] += len(season.shots) > 37
                ending = season.rounds.number, [one.player for one in scoreboard(season).winners]
                harm["wrong_results"] += not season.ended or ending != (4, [winner])

    def _audit_tables(self, database, harm):
        stored = {}
        with database.read() as connection:
            for name in {told[0] for told in self.positions + self.moves}:
                opened, *rest = tables.read(connection, tables.log_of(connection, name))
                table = Table.open(name, opened)
                stored[name, 1] = opened, table.game.position()
                for event in rest:
                    table, _ = table.after(event)
                    stored[name, table.n] = event, table.game.position()
                commands = [event.command for event in rest if isinstance(event, events.Placed)]
                commands = list(filter(None, commands))  # A bot's move has none.
                harm["doubled"] += len(commands) - len(set(commands))
        for name, n, position in self.positions:
            _, true = stored.get((name, n), (None, {}))
            harm["lost"] += any(true.get(part) != position[part] for part in ("owner", "mass"))
        for name, n, player, command in self.moves:
            event, _ = stored.get((name, n), (None, None))
            harm["lost"] += event is None or event.command.split()[:1] != [f"{player}:{command}"]

    def _audit_leagues(self, database, harm):
        stored, days = [], Counter()
        with database.read() as connection:
            rows = leagues.every(connection)
        for row in (row for row in rows if row.name != "Seasons"):
            with League(database, row.id, time.time).season(1) as season:
                for shot in season.shots:
                    result = "sunk" if shot.sunk else "hit" if shot.hit else "miss"
                    stored.append(
                        (row.id, shot.shooter, shot.target, str(SQUARES[shot.square]), result)
                    )
                    days[row.id, shot.shooter, season.calendar.day_end(shot.at)] += 1
        harm["lost"] += len(set(self.shots) - set(stored))
        marks = {(league, target, at, result != "miss") for league, _, target, at, result in stored}
        harm["lost"] += len(self.marks - marks)
        harm["doubled"] += len(stored) - len({shot[:4] for shot in stored} & self.asked)
        harm["sixth_shots"] += sum(fired > 5 for fired in days.values())
