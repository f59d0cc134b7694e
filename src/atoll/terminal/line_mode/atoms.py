"""Atoms in line mode. The commands and replies are here; a `GamePlace` says where the game is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from atoll.bots.atoms.review import Comment, Trial, turning_points
from atoll.games.atoms.history import History, Resignation
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext
from atoll.present.atoms import words
from atoll.present.atoms.board import tell_board, tell_row
from atoll.present.atoms.review import tell_line, tell_reason, tell_review, tell_trial
from atoll.terminal.line_mode.dialogue import Bare, Reply, WithArguments, dispatch, plain
from atoll.terminal.rules_pages import atoms_rules

Outcome = Reply | str | None
"""Of a command: its own reply, or a sentence to put before the usual one, or only the usual one."""


class PlaceCommands(NamedTuple):
    bare: dict[str, Callable[[], Awaitable[Outcome]]]
    with_arguments: dict[str, Callable[[str], Awaitable[Outcome]]]


class GamePlace(ABC):
    """A keyboard, a shared file, or a table in the hall."""

    @property
    def has_board(self) -> bool:
        return True

    @property
    @abstractmethod
    def history(self) -> History: ...

    @abstractmethod
    def fields(self) -> dict[str, Any]:
        """What it adds to the position in every reply, or changes in it."""

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def commands(self) -> PlaceCommands:
        """Those of the words in `_help_by_command` that mean something here."""

    @abstractmethod
    async def place(self, square: Square) -> None: ...

    @abstractmethod
    async def catch_up(self) -> None:
        """Take in what others have done. It comes before every command."""

    def news(self) -> tuple[bool, list[str]]:
        """Whether another game has begun since the last call, and what else there is to tell."""
        return False, []


class AtomsLines:
    """Each reply tells the moves made since the last reply."""

    def __init__(self, place: GamePlace) -> None:
        self._place, self._told = place, len(place.history.steps)

    async def greeting(self) -> str:
        hello = gettext("Atoms. Type a square, such as D3, or help.")
        return f"{hello}\n{self._reply(await self._look()).text}"

    async def answer(self, word: str, rest: str) -> Reply:
        place = self._place
        await place.catch_up()
        if re.fullmatch(r"[^\W\d]\d+", word) and not rest:
            await place.place(Square.parse(word))
            return self._reply(None)
        own = place.commands()
        bare: Bare[Outcome] = {**own.bare, "look": self._look, "help": self._help, "rules": _rules}
        with_arguments: WithArguments[Outcome] = {**own.with_arguments, "look": self._look_at_row}
        return self._reply(await dispatch(word, rest, bare, with_arguments))

    def _reply(self, outcome: Outcome) -> Reply:
        place, history = self._place, self._place.history
        fields = {**history.game.position(), **place.fields()}
        if isinstance(outcome, Reply):
            return Reply({**fields, **outcome.fields}, outcome.text)
        new_game, news = place.news()
        untold = range(0 if new_game else self._told, len(history.steps))
        self._told = len(history.steps)
        lines = outcome, *news, *(words.tell_step(history, n) for n in untold), place.status()
        return Reply(fields, "\n".join(filter(None, lines)))

    async def _look(self) -> Outcome:
        return tell_board(self._place.history) if self._place.has_board else None

    async def _look_at_row(self, letter: str) -> Outcome:
        history = self._place.history
        rows = list("abcdefghijkl"[: history.game.board.size.rows])
        if letter.lower() not in rows:
            raise Refusal(
                "bad_command", gettext("{letter} is not a row of this board.", letter=quote(letter))
            )
        return tell_row(history, rows.index(letter.lower()))

    async def _help(self) -> Outcome:
        bare, with_arguments = self._place.commands()
        lines = (
            gettext("Type a square, such as D3, to add an atom there."),
            gettext("look: the whole board. look D: one row."),
            *(
                line
                for word, line in _help_by_command().items()
                if word in bare or word in with_arguments
            ),
            "rules, help, quit.",  # untranslated
        )
        return Reply({"help": "\n".join(lines)}, "\n".join(lines))


def review_reply(history: History, comments: Sequence[Comment]) -> Reply:
    moves = [
        {
            "number": comment.number,
            "seat": comment.seat,
            "move": str(comment.played),
            "left": comment.played.why if isinstance(comment.played, Resignation) else None,
            "best": comment.best and str(comment.best),
            "chances": [round(chance, 3) for chance in comment.after],
            "loss": round(comment.loss, 3),
            "reason": comment.reason and tell_reason(comment.reason, comment.seat),
        }
        for comment in comments
    ]
    turns = [comment.number for comment in turning_points(comments)]
    return Reply({"moves": moves, "turning_points": turns}, tell_review(history, comments))


def trial_reply(trial: Trial) -> Reply:
    line = [str(step.move) for step in trial.steps]
    fields = {"verdict": trial.verdict, "best": str(trial.best), "line": line}
    return Reply(fields, f"{tell_trial(trial)} {tell_line(trial)}")


async def _rules() -> Outcome:
    return Reply({"rules": plain(atoms_rules())}, plain(atoms_rules()))


def _help_by_command() -> dict[str, str]:
    return {
        "start": gettext("start: begin a game."),
        "wait": gettext("wait: wait for your turn."),
        "resign": gettext("resign: give up."),
        "claim_win": gettext("claim_win: take out a player who stays away."),
        "drop": gettext("drop 2: take seat 2 out."),
        "bot": gettext("bot 3: seat a bot of level 3."),
        "clear": gettext("clear: abandon the game."),
        "undo": gettext("undo: take back a move."),
        "take_back": gettext("take_back: against bots, take back your move and the replies."),
        "hint": gettext("hint: ask for a move."),
        "review": gettext("review: the turning points of a finished game."),
        "try": gettext("try 12 C4: in a finished game, the answer to C4 as move 12."),
        "save": gettext("save FILE: write the game as a record."),
        "say": gettext("say TEXT: talk to the table."),
        "report": gettext("report NAME: report their last message here, or else their name."),
        "chat": gettext("chat: what has been said."),
        "rematch": gettext("rematch: offer or accept another game."),
        "decline": gettext("decline: turn down a rematch."),
    }
