"""Going over a game: each move's chances, the turning points, and the answer to any other move."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from atoll.bots.atoms import reasons
from atoll.bots.atoms.reasons import Line, Reason
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import History, Move, Step
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext

SLIGHT_LOSS = 0.03
"""A move that gives away less of its seat's chances is as good as the best."""

_NODES, _QUICK_NODES = 60_000, 10_000
_NEARLY_SURE = 0.95
_TURNING_POINTS, _MOST_SUSPECTS, _MOST_STUDIED = 5, 30, 8
_SMALLEST_HIDDEN_LOSS = 0.1

Chances = tuple[float, ...]
Verdict = Literal["wins", "good", "worse"]
Search = Callable[[Game, int], tuple[Square, Chances]]
"""The engine's move and each seat's chance of winning, after looking at so many positions."""


class Comment(NamedTuple):
    """On one move of a game."""

    number: int
    """From 1."""
    seat: int
    played: Move
    best: Square | None
    """The move played, if none was found to be better. None where the player left the game."""
    before: Chances
    """Each seat's chance of winning, with best play from here."""
    after: Chances
    reason: Reason | None = None
    turning_point: bool = False
    """Every turning point has a reason."""

    @property
    def loss(self) -> float:
        if self.best in (None, self.played):
            return 0
        return self.before[self.seat - 1] - self.after[self.seat - 1]


class Trial(NamedTuple):
    """The answer to a move that might have been played."""

    verdict: Verdict
    steps: tuple[Step, ...]
    """The move, and what would follow. For `wins`, that is a forced win to its end."""
    chances: Chances
    """After the move."""
    best: Square
    reason: Reason | None
    """Why it is worse, if a fact shows that."""


class Review:
    """It is worked out a step at a time, so that several can share a thread."""

    def __init__(self, history: History, search: Search) -> None:
        self.comments: dict[int, Comment] = {}
        """By number. They fill in from the last, and the reasons come after."""
        self.done = not history.steps
        self._history, self._search = history, search
        self._suspects: list[Comment] | None = None
        self._studied = 0
        self._lessons: dict[int, float] = {}
        """How much each explained mistake has to teach, by number."""

    def in_order(self) -> list[Comment]:
        return [self.comments[number] for number in sorted(self.comments)]

    def advance(self) -> None:
        """Rate one move, or explain one. Once it is done, this does nothing."""
        if number := len(self._history.steps) - len(self.comments):
            self.comments[number] = self._rate(number)
        elif self._suspects is None:
            mistakes = [one for one in self.in_order() if one.loss >= SLIGHT_LOSS]
            mistakes.sort(key=lambda one: one.loss * self._interest(one))
            self._suspects = mistakes[-_MOST_SUSPECTS:]
        elif self._suspects:
            self._examine(self._suspects[-1])
            self._suspects.pop()
        elif not self.done:
            self._mark_turning_points()
            self.done = True

    def try_move(self, number: int, square: Square) -> Trial:
        """In place of the step of this number. The review must be done."""
        if number not in self.comments:
            last = len(self.comments)
            raise Refusal(
                "bad_move",
                gettext(
                    "There is no move {number}; this game has {last}.",
                    number=quote(number),
                    last=last,
                ),
            )
        comment, start = self.comments[number], self._history.until(number - 1)
        game, known = start.game, comment.reason
        after, mover = game.place(square)[0], (game.turn or 0) - 1
        best = comment.best or self._search(game, _NODES)[0]
        hoped = comment.after if best == comment.played else comment.before

        def answer(chances: Chances, line: Line, reason: Reason | None = None) -> Trial:
            worse = reason or hoped[mover] - chances[mover] >= SLIGHT_LOSS
            verdict: Verdict = "worse" if worse else "good"
            better = reason.line[0] if reason else best
            return Trial(verdict, self._play(start, line), chances, better, reason)

        if known and known.solutions:
            moves, solutions = known.amount, known.solutions
        else:
            moves, solutions = reasons.fastest_win(game, 2) or (0, ())
        if square in solutions:
            steps = self._play(start, reasons.winning_line(game, square, moves))
            return Trial("wins", steps, _sure(game, mover + 1), square, None)
        if square == best and not solutions:
            return answer(hoped, known.line if known else (square,))
        if known and square == comment.played:
            return answer(comment.after, known.refutation, known)
        chances = comment.after if square == comment.played else self._chances(after)
        reason = None
        if solutions or hoped[mover] - chances[mover] >= SLIGHT_LOSS:
            # A wrong try is best answered by the reply that punishes it.
            better = best if best in solutions or not solutions else solutions[0]
            reason = reasons.allowed_win(game, square, better, 2)
            if solutions and not reason:
                line = reasons.winning_line(game, better, moves)
                reason = Reason("missed_win", line, (square,), moves, solutions=solutions)
            reason = reason or reasons.capture(game, square, better)
        return answer(chances, reason.refutation if reason else (square,), reason)

    def _rate(self, number: int) -> Comment:
        step, game = self._history.steps[number - 1], self._history.until(number - 1).game
        later = self.comments.get(number + 1)
        after = later.before if later else self._chances(step.game)
        best, before = self._search(game, _NODES)
        comment = Comment(number, step.seat, step.move, None, _rounded(before), after)
        if not isinstance(step.move, Square):
            return comment
        if reason := reasons.missed_win(game, step.move, best, 1):
            sure = _sure(game, step.seat)
            return comment._replace(best=reason.line[0], before=sure, reason=reason)
        # The search after the move saw further, so a gain means that the move was underrated.
        gained = step.game.winner or after[step.seat - 1] > comment.before[step.seat - 1]
        return comment._replace(best=step.move if gained else best)

    def _examine(self, comment: Comment) -> None:
        game, mover = self._history.until(comment.number - 1).game, comment.seat - 1
        played, best, loss, reason = comment.played, comment.best, comment.loss, comment.reason
        assert isinstance(played, Square) and best
        if not reason:
            # Like for like: both moves are judged by a search of the position that they leave.
            loss = min(loss, self._chances(game.place(best)[0])[mover] - comment.after[mover])
            if loss <= 0:
                self.comments[comment.number] = comment._replace(best=played)
            if loss < SLIGHT_LOSS or not (reason := self._explain(game, comment, loss)):
                return
        self.comments[comment.number] = comment._replace(best=reason.line[0], reason=reason)
        self._lessons[comment.number] = loss * _visibility(reason) * self._interest(comment)

    def _explain(self, game: Game, comment: Comment, loss: float) -> Reason | None:
        """The plainest fact. Those that are slow to find are sought for the worst few only."""
        played, best, mover = comment.played, comment.best, comment.seat - 1
        assert isinstance(played, Square) and best
        won, lost = comment.before[mover] >= _NEARLY_SURE, comment.after[mover] <= 1 - _NEARLY_SURE

        def win_in(moves: int) -> Reason | None:
            missed = reasons.missed_win(game, played, best, moves) if won else None
            return missed or (reasons.allowed_win(game, played, best, moves) if lost else None)

        if plain := reasons.allowed_win(game, played, best, 1) or win_in(2):
            return plain
        if self._studied == _MOST_STUDIED or loss < _SMALLEST_HIDDEN_LOSS:
            return reasons.capture(game, played, best)
        self._studied += 1
        return (
            win_in(3)
            or reasons.capture(game, played, best)
            or reasons.played_out(game, played, best, self._choose)
        )

    def _interest(self, comment: Comment) -> float:
        """A bot's mistakes, and those of the game that this one went on from, teach less."""
        history = self._history
        return 0.1 if history.level(comment.seat) or comment.number <= history.opening else 1

    def _mark_turning_points(self) -> None:
        told: Counter[object] = Counter()

        def theme(number: int) -> object:
            comment = self.comments[number]
            return comment.seat, comment.reason and comment.reason.kind

        while self._lessons and told.total() < _TURNING_POINTS:
            # The same mistake again has less to teach.
            number = max(self._lessons, key=lambda n: self._lessons[n] / 5 ** told[theme(n)])
            del self._lessons[number]
            told[theme(number)] += 1
            self.comments[number] = self.comments[number]._replace(turning_point=True)

    def _play(self, start: History, line: Line) -> tuple[Step, ...]:
        """A line of one move gets the engine's replies, until its player is to move again."""
        history, seat = start, start.game.turn
        for square in line:
            history = history.play(square)
        while len(line) == 1 and history.game.turn not in (None, seat):
            history = history.play(self._search(history.game, _NODES)[0])
            if seat in history.game.out:
                break
        return history.steps[len(start.steps) :]

    def _choose(self, game: Game) -> Square:
        return self._search(game, _QUICK_NODES)[0]

    def _chances(self, game: Game) -> Chances:
        if winner := game.winner:
            return _sure(game, winner)
        if game.turn and reasons.fastest_win(game, 1):
            return _sure(game, game.turn)
        return _rounded(self._search(game, _NODES)[1])


def turning_points(comments: Iterable[Comment]) -> list[Comment]:
    """In the order played."""
    return sorted(comment for comment in comments if comment.turning_point)


def _visibility(reason: Reason) -> float:
    """How likely a person was to see it: 1 for what a single move shows."""
    if reason.kind == "played_out":
        return 0.15
    return 1 / reason.amount if reason.kind in ("missed_win", "allowed_win") else 1


def _sure(game: Game, winner: int) -> Chances:
    return tuple(float(seat == winner) for seat in range(1, game.players + 1))


def _rounded(chances: Chances) -> Chances:
    return tuple(round(float(chance), 3) for chance in chances)
