"""Line mode on this process's standard input and output."""

import asyncio
import json
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TextIO

from atoll.games.atoms.board import Size
from atoll.games.atoms.history import History
from atoll.games.refusal import Refusal
from atoll.language import speaking_to
from atoll.local.data import LocalData, save_typed
from atoll.local.games import LocalGame
from atoll.present.atoms import words
from atoll.present.atoms.board import tell_board
from atoll.present.atoms.review import warming_up
from atoll.tasks import detached, until_one_ends
from atoll.terminal.line_mode.dialogue import LONGEST_LINE, Dialogue, converse, read_lines
from atoll.terminal.local.entering import enter_in_lines
from atoll.terminal.local.hall import open_hall, refuse_once_restored
from atoll.terminal.ui.encodings import READABLE


def atoms_here(game: LocalGame, as_json: bool) -> None:
    from atoll.terminal.line_mode.atoms_local import at_keyboard

    _run(_talk(at_keyboard(game, save_typed, _notifier(as_json)), as_json))


def atoms_on_file(path: Path, size: Size | None, name: str, bot: int | None, as_json: bool) -> None:
    from atoll.local.shared_table import SharedTable
    from atoll.terminal.line_mode.atoms_local import on_file

    _run(
        _talk(on_file(SharedTable(path, size, bot), name, save_typed, _notifier(as_json)), as_json)
    )


def sinkem_league(local_data: LocalData, league: str, name: str, as_json: bool) -> None:
    from atoll.terminal.line_mode.sinkem import in_league

    async def play() -> None:
        async with open_hall(local_data) as hall:
            actor = await enter_in_lines(hall, name)
            await _talk(in_league(hall, actor, league), as_json)
            # A script's visit may be over in a moment, and be the only one today.
            with suppress(Refusal):
                found = await hall.leagues.queries.find(actor, league)
                await hall.leagues.wait_for_bots(actor, found.id)

    _run(play())


def sinkem_practice(local_data: LocalData, name: str, level: int | None, as_json: bool) -> None:
    from atoll.terminal.line_mode.practice import in_practice

    async def play() -> None:
        async with open_hall(local_data) as hall:
            actor = await enter_in_lines(hall, name)
            await _talk(in_practice(hall, actor, level, _notifier(as_json)), as_json)

    _run(play())


def whole_hall(local_data: LocalData, name: str, as_json: bool) -> None:
    from atoll.terminal.line_mode.hall import in_hall

    async def play() -> None:
        async with open_hall(local_data, jobs=True) as hall:
            actor = await enter_in_lines(hall, name)
            talking = _talk(in_hall(hall, actor), as_json)
            await until_one_ends(talking, hall.feed.guard(actor), refuse_once_restored(hall))

    _run(play())


def puzzles(local_data: LocalData, name: str, as_json: bool) -> None:
    from atoll.terminal.line_mode.puzzles import at_puzzles

    async def play() -> None:
        async with open_hall(local_data) as hall:
            await _talk(at_puzzles(hall, await enter_in_lines(hall, name)), as_json)

    _run(play())


def _notifier(as_json: bool) -> Callable[[str], None]:
    return lambda message: None if as_json else print(message, flush=True)


def review(history: History, as_json: bool) -> None:
    from atoll.bots.atoms.coach import Coach
    from atoll.terminal.line_mode.atoms import review_reply

    with in_their_language():
        _notifier(as_json)(warming_up())
        fields, text = review_reply(history, Coach().review(history).in_order())
    print(json.dumps({**history.game.position(), **fields}) if as_json else text)


def replay(history: History, as_json: bool) -> None:
    if as_json:
        print(json.dumps(history.game.position()))
        return
    with in_their_language():
        for number in range(len(history.steps)):
            print(f"{number + 1}. {words.tell_step(history, number)}")
        print(tell_board(history), words.tell_turn(history), sep="\n")


def utf8_input() -> TextIO:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return sys.stdin


def _run(work: Coroutine[Any, Any, None]) -> None:
    for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    with in_their_language():
        asyncio.run(work)


@contextmanager
def in_their_language() -> Iterator[None]:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors=READABLE)
    with speaking_to(LocalData().reader()):
        yield


async def _talk(opening: AbstractAsyncContextManager[Dialogue], as_json: bool) -> None:
    lines = read_lines(utf8_input(), LONGEST_LINE)
    await converse(
        opening, lambda: detached(partial(next, lines, None)), partial(print, flush=True), as_json
    )
