"""Two nodes under play, and the faults that befall them one after another."""

import asyncio
import shutil
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from random import Random

import psutil

from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.local.data import LocalData
from atoll.store import tables
from tests.faults import side_games
from tests.faults.clients import Link, play_atoms, play_sinkem
from tests.faults.ledger import Ledger
from tests.faults.phones import Phones, audit_reminders
from tests.faults.terminals import DoorCallers, SharedFile
from tests.support.accounts import new_accounts
from tests.support.leagues import Visitor, league_of
from tests.support.programs import ATOLL
from tests.support.servers import PATIENCE, Server, eventually

_PLAYERS = 6


class Run:
    """On the database that ATOLL_HOME or ATOLL_DB names. `cluster` is its server, if it has one."""

    pause = 0.03

    def __init__(self, folder, seed, cluster=None, small_disk=None, command=ATOLL):
        self.folder, self.rng, self._cluster = folder, Random(seed), cluster
        self._small_disk, self._command = small_disk, command
        self.ledger, self.told_to_wait, self.file_moves = Ledger(), 0, 0

    def suffer(self, **faults):
        """Takes how often each fault strikes. Return the harm done, and what was at stake."""
        plan = list(Counter(faults).elements())
        self.rng.shuffle(plan)
        with ExitStack() as stack:
            self.database = stack.enter_context(closing(LocalData().database()))
            self._doors, self._file = (
                DoorCallers(self),
                stack.enter_context(closing(SharedFile(self))),
            )
            tokens = self._enrol(leagues=1 + len(plan) // 20)
            phones = stack.enter_context(closing(Phones(self, leagues=1 + len(plan) // 10)))
            self.nodes = [
                stack.enter_context(closing(Server(command=self._command))) for _ in range(2)
            ]
            asyncio.run(self._play_through(plan, tokens))
            phones.wait()
            self._wait_for_results()
            for node in self.nodes:
                node.kill()
            harm = self.ledger.audit(self.database)
        audit_reminders(phones.arrivals(), harm)
        return harm, {
            "moves_acknowledged": len(self.ledger.moves) + self.file_moves,
            "shots_told": len(set(self.ledger.shots)),
            "zones_seen": self.ledger.zones,
            "clocks_run_out": len(self.ledger.timed_out),
            "tournaments_finished": self.ledger.tournaments,
            "seasons_ended": len(self.ledger.seasons),
            "battles_fought": len(self.ledger.battles),
            "ratings_checked": self.ledger.rated,
            "reminders_due": len(phones.arrivals()),
            "reminders_posted": sum(map(len, phones.arrivals())),
            "told_to_wait": self.told_to_wait,
        }

    def aim(self, shooter):
        league = self.rng.choice(self.leagues)
        target = self.rng.choice([one for one in self._fleets[league] if one != shooter])
        # Nobody is sunk, so that the season stays secret to the end.
        spared = self._fleets[league][target].chart.index("1")
        square = str(self.rng.choice(SQUARES[:spared] + SQUARES[spared + 1 :]))
        self.ledger.asked.add((league, shooter, target, square))
        return league, target, square

    def _wait_for_results(self):
        """A finished game is counted by a job, a moment later."""

        def counted():
            with self.database.read() as connection:
                return not any(
                    card.finished for _, card in tables.due(connection, time.time(), 999)
                )

        eventually(counted)

    def _enrol(self, leagues):
        accounts = new_accounts(self.database, [f"Player {n}" for n in range(_PLAYERS)])
        tokens, self._fleets = {actor.id: token for actor, token in accounts}, {}
        for number in range(leagues):
            (league,) = league_of(
                self.database, time.time, league=f"League {number}", day_minutes=1
            )
            self._fleets[league.id] = {player: Fleet.random(self.rng) for player in tokens}
            for actor, _ in accounts:
                Visitor(league.hall, actor, league.id).join(self._fleets[league.id][actor.id])
        self._others = new_accounts(self.database, [f"Other {n}" for n in range(7)])
        self.leagues = list(self._fleets)
        return tokens

    async def _play_through(self, plan, tokens):
        seated, *firing = ([Link(self, *one) for one in tokens.items()] for _ in range(3))
        self._links = [*seated, *firing[0], *firing[1]]
        async with asyncio.TaskGroup() as group:
            work = [link.keep_connected() for link in self._links]
            work += [play_atoms(self, seated[n : n + 2]) for n in range(0, _PLAYERS, 2)]
            work += [play_sinkem(self, link) for link in self._links[_PLAYERS:]]
            others = [Link(self, actor.id, token) for actor, token in self._others]
            work += [link.keep_connected() for link in others]
            work += [
                side_games.play_bots(self, others[0]),
                side_games.run_out_of_time(self, others[1]),
                side_games.hold_tournaments(self, others[2]),
                side_games.end_seasons(self, *others[3:5]),
                side_games.fight_battles(self, *others[5:]),
            ]
            self._links += others
            tasks = [group.create_task(one) for one in work]
            for fault in plan:
                await self._play_resumes()
                await getattr(self, fault)()
            await self._play_resumes()
            ledger = self.ledger
            async with asyncio.timeout(3 * PATIENCE):
                while not (
                    ledger.timed_out and ledger.tournaments and ledger.seasons and ledger.battles
                ):
                    await asyncio.sleep(0.1)
            for task in tasks:
                task.cancel()

    async def _play_resumes(self):
        """Every player makes a move, with no help."""
        before, others = len(self.ledger.moves), {actor.id for actor, _ in self._others}
        async with asyncio.timeout(PATIENCE):
            while len({move[2] for move in self.ledger.moves[before:]} - others) < _PLAYERS:
                await asyncio.sleep(0.02)

    async def _players_are_told(self):
        before = self.told_to_wait
        async with asyncio.timeout(PATIENCE):
            while self.told_to_wait < before + 10:
                await asyncio.sleep(0.02)

    async def node_kills(self):
        await asyncio.to_thread(self.rng.choice(self.nodes).restart)

    async def door_kills(self):
        await asyncio.to_thread(self._doors.kill_one)

    async def file_player_kills(self):
        await asyncio.to_thread(self._file.kill_one)

    async def database_crashes(self):
        await asyncio.to_thread(self._cluster.crash)
        await self._players_are_told()
        await asyncio.to_thread(self._cluster.start)

    async def full_disks(self):
        with self._no_room():
            await self._players_are_told()

    async def cut_connections(self):
        for link in self.rng.sample(self._links, _PLAYERS):
            if link.socket:
                link.socket.transport.abort()
            await asyncio.sleep(self.rng.uniform(0, 0.02))

    async def stalled_readers(self):
        stalled = [link.socket for link in self.rng.sample(self._links, 3) if link.socket]
        for socket in stalled:
            socket.transport.pause_reading()
        await asyncio.sleep(self.rng.uniform(0.2, 1))
        for socket in stalled:
            socket.transport.resume_reading()

    @contextmanager
    def _no_room(self):
        """A small disk is really filled. Without one, the nodes are forbidden to grow files."""
        if self._small_disk:
            with self.database.driver() as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            assert shutil.disk_usage(self._small_disk).total < 2**28, "That disk is not small."
            ballast = self._small_disk / "ballast"
            with ballast.open("wb", buffering=0) as file, suppress(OSError):
                while True:
                    file.write(bytes(4096))
            yield
            ballast.unlink()
            return
        processes = [psutil.Process(node.process.pid) for node in self.nodes]
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, (40_000, psutil.RLIM_INFINITY))
        yield
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
