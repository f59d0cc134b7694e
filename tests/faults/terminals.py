"""Doors and shared-file players, killed in the middle of a move. These block."""

import asyncio
import re
import time
from string import ascii_lowercase

from atoll.games.atoms.game import Game
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.hall.accounts import callers
from tests.support.doors import Door
from tests.support.drop_files import door32, write
from tests.support.leagues import OpenLeague, Visitor, arrive
from tests.support.programs import Program

_RESULTS = {"missed": "miss", "hit": "hit", "sank": "sunk"}


class DoorCallers:
    """Each caller is new, and fires in the league `main` at one of a few sitting targets."""

    def __init__(self, run):
        self._run, self._league, self._calls = run, OpenLeague(run.database), 0
        self._targets = [arrive(self._league, f"Target {n}") for n in range(10)]
        for target in self._targets:
            target.join(Fleet.random(run.rng))
        self._squares = [run.rng.sample(SQUARES, len(SQUARES)) for _ in self._targets]

    def kill_one(self):
        run, number, league = self._run, self._calls, self._league
        self._calls += 1
        caller = callers.Caller(f"Caller {number}", str(number + 1))
        player = asyncio.run(league.hall.accounts.callers.sign_in(caller)).actor
        Visitor(league.hall, player, league.id).join(Fleet.random(run.rng))
        drop = write(run.folder / "node", "DOOR32.SYS", door32(caller.alias, caller.user))
        slot = number % len(self._targets)
        shot = league.id, player.id, self._targets[slot].player.id
        first, second, third = squares = [str(self._squares[slot].pop()) for _ in range(3)]
        run.ledger.asked.update((*shot, square) for square in squares)
        door = Door(lambda _: drop, "--game", "sinkem")

        def note():
            for said, square in re.findall(r"You (missed|hit|sank) .*? at ([A-J]\d)", door.text):
                run.ledger.shots.append((*shot, square, _RESULTS[said]))

        try:
            door.see("main")
            door.press("1")
            door.see("5 shots left")
            door.press("1", ascii_lowercase[slot], "1", first)
            door.until(lambda: re.search(f"You (missed|hit|sank) .*? at {first}", door.text))
            note()
            door.press("1", second, "1", third)
            time.sleep(run.rng.uniform(0, 0.03))
            door.process.kill()
            while door.poll(0.05):
                note()
        finally:
            door.close()


class SharedFile:
    """Two players, and the game as their answers have told it."""

    def __init__(self, run):
        self._run, self._players, self._game, self._games = run, [], None, 0

    def kill_one(self):
        rng = self._run.rng
        if not self._game or self._game.winner:
            self._begin()
        for _ in range(rng.randrange(4)):
            square = rng.choice(self._game.legal_squares())
            if (after := self._game.place(square)[0]).turn:
                assert self._players[self._game.turn - 1].ask(str(square))["ok"]
                self._game = after
                self._run.file_moves += 1
        seat, square = self._game.turn - 1, rng.choice(self._game.legal_squares())
        victim, possible = self._players[seat], [self._game.place(square)[0], self._game]
        victim.send(str(square))
        time.sleep(rng.uniform(0, 0.004))
        victim.process.kill()
        if victim.process.stdout.readline().endswith("\n"):
            possible.pop()  # It was answered, so it must have been kept.
        victim.close()
        self._players[seat] = self._sit(seat)
        seen = [player.ask("look") for player in self._players]
        kept = [g for g in possible if all(g.position().items() <= s.items() for s in seen)]
        self._run.ledger.harm["lost"] += not kept
        self._game = kept[0] if kept else None

    def close(self):
        for player in self._players:
            player.close()

    def _begin(self):
        self.close()
        self._games += 1
        self._players, self._game = [self._sit(0), self._sit(1)], Game.new()
        assert self._players[0].ask("start")["ok"]

    def _sit(self, seat):
        player = Program("atoms", self._run.folder / f"{self._games}.atoms", "--name", "AB"[seat])
        assert player.ask("look")["ok"]
        return player
