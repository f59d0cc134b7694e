"""Refereeing one game. A seed and the game's number decide its opening, or its fleet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from atoll.bots.move_requests import atoms_request, sinkem_request
from atoll.bots.process import BotFailure, BotProcess
from atoll.games.atoms.history import History, Resignation
from atoll.games.atoms.record import format_record
from atoll.games.refusal import Refusal, printable
from atoll.games.sinkem.fleet import SQUARES, Fleet
from atoll.games.sinkem.views import rows


class PlayedGame(NamedTuple):
    number: int
    scores: list[int]
    """For each contestant: 1 for a win and 0 for a loss, or the shots that they needed."""
    forfeits: dict[int, str]
    record: str
    errors: tuple[str, ...] = ()
    """What each contestant wrote to standard error."""


@dataclass(frozen=True)
class AtomsGames:
    """Each opening is played once from every seat."""

    start: History
    seed: int
    opening: int
    ms: int
    grace: float

    def __call__(self, number: int, contestants: Sequence[BotProcess]) -> PlayedGame:
        count = len(contestants)
        seated = [(seat + number) % count for seat in range(count)]
        names = tuple(contestants[n].program.label for n in seated)
        history = replace(self._opening(number // count), names=names)
        rng, forfeits = Random(f"{self.seed} {number}"), {}
        while seat := history.game.turn:
            mover = contestants[seated[seat - 1]]
            request = atoms_request(history.game, self.ms)
            try:
                request["seed"] = rng.getrandbits(31)
                history = history.play(mover.ask(request, self.ms / 1000 + self.grace))
            except (BotFailure, Refusal) as fault:
                forfeits[seated[seat - 1]] = _reason(mover, fault)
                history = history.play(Resignation(seat))
        winner = seated[(history.game.winner or 0) - 1]
        notes = "".join(f"# Seat {seated.index(n) + 1} {why}\n" for n, why in forfeits.items())
        scores = [int(n == winner) for n in range(count)]
        return PlayedGame(number, scores, forfeits, format_record(history) + notes)

    def _opening(self, number: int) -> History:
        """Random moves, stopping short of any that would put a player out."""
        history, rng = self.start, Random(f"{self.seed} opening {number}")
        for _ in range(self.opening):
            following = history.play(rng.choice(history.game.legal_squares()))
            history = history if following.game.out else following
        return history


@dataclass(frozen=True)
class SinkemGames:
    """Everyone shoots at the same fleet. A forfeit counts as all 100 shots."""

    seed: int
    seconds: float

    def __call__(self, number: int, contestants: Sequence[BotProcess]) -> PlayedGame:
        fleet = Fleet.random(Random(f"{self.seed} fleet {number}"))
        scores, forfeits, lines = [], {}, [f"# {row}" for row in rows(fleet.chart)]
        for n, contestant in enumerate(contestants):
            shots: list[list[str]] = []
            try:
                self._sink(fleet, contestant, shots, Random(f"{self.seed} {number}"))
            except (BotFailure, Refusal) as fault:
                forfeits[n] = _reason(contestant, fault)
            scores.append(len(SQUARES) if n in forfeits else len(shots))
            lines += (
                f"# {printable(contestant.program.name)} {forfeits.get(n, '')}".strip(),
                " ".join(s[0] for s in shots),
            )
        return PlayedGame(number, scores, forfeits, "\n".join(lines) + "\n")

    def _sink(self, fleet: Fleet, captain: BotProcess, shots: list[list[str]], rng: Random) -> None:
        unhit = {square: ship for square in SQUARES if (ship := fleet.ship_at(square))}
        while unhit:
            request = sinkem_request(shots) | {"seed": rng.getrandbits(31)}
            square = captain.ask(request, self.seconds)
            if any(shot[0] == str(square) for shot in shots):
                raise Refusal("already_shot", f"'{square}' was already shot.")
            ship = fleet.ship_at(square) and unhit.pop(square)
            result = (
                ["miss"] if not ship else ["hit"] if ship in unhit.values() else ["sunk", ship.name]
            )
            shots.append([str(square), *result])


def _reason(contestant: BotProcess, fault: Exception) -> str:
    contestant.stop()
    return str(fault) if isinstance(fault, BotFailure) else f"made an illegal move: {fault}"
