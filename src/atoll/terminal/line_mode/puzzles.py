"""Puzzles in line mode."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from atoll.games.square import Square
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.atoms.board import tell_board
from atoll.terminal.line_mode.dialogue import Bare, Dialogue, Reply, dispatch
from atoll.terminal.puzzles.solving import Solving


def _help() -> str:
    commands = "look, solution, next, daily, help, quit"  # untranslated
    return gettext("Type a square, such as B2. Or: {commands}.", commands=commands)


def _way_on() -> str:
    return gettext("Type next for another.")


@asynccontextmanager
async def at_puzzles(hall: Hall, actor: Actor) -> AsyncIterator[Dialogue]:
    solving = Solving(hall, actor)
    await solving.begin()
    yield _PuzzleDialogue(solving)


class _PuzzleDialogue:
    def __init__(self, solving: Solving) -> None:
        self._solving = solving

    async def greeting(self) -> str:
        return f"{(await self._look()).text}\n{_help()}"

    async def answer(self, word: str, rest: str) -> Reply:
        if any(map(str.isdigit, word + rest)):
            return await self._play(Square.parse(f"{word}{rest}"))
        commands: Bare[Reply] = {
            "look": self._look,
            "solution": self._solution,
            "next": lambda: self._begin(daily=False),
            "daily": lambda: self._begin(daily=True),
            "help": self._help,
        }
        return await dispatch(word, rest, commands, {})

    async def _play(self, square: Square) -> Reply:
        solving = self._solving
        await solving.play(square)
        verdict, text = solving.stage, solving.words.text
        line = [str(step.move) for step in solving.history.steps]
        if verdict == "wrong":
            solving.take_back()
        after = {"wrong": solving.words.text, "right": tell_board(solving.history)}
        after["solved"] = f"{solving.score}\n{_way_on()}"
        return self._reply(f"{text}\n{after[verdict]}", verdict=verdict, line=line)

    async def _solution(self) -> Reply:
        await self._solving.show_solution()
        line = [str(step.move) for step in self._solving.history.steps]
        return self._reply(f"{self._solving.words.text} {_way_on()}", verdict="shown", line=line)

    async def _begin(self, daily: bool) -> Reply:
        await self._solving.begin(daily)
        return await self._look()

    async def _look(self) -> Reply:
        solving = self._solving
        return self._reply(f"{solving.title}. {solving.words.text}\n{tell_board(solving.history)}")

    async def _help(self) -> Reply:
        return self._reply(_help())

    def _reply(self, text: str, **more: object) -> Reply:
        solving = self._solving
        puzzle = {"id": solving.puzzle.id, "win_in": solving.moves_left, "daily": solving.daily}
        return Reply({**solving.history.game.position(), **puzzle, **more}, text)
