"""Line mode on this process's standard input and output."""

import json
import signal
import sys
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path

from atoll.cli.computer import save_typed
from atoll.games.atoms.board import Size
from atoll.games.atoms.history import History
from atoll.hall.local_games import LocalGame
from atoll.terminal.atoms import words
from atoll.terminal.lines import Dialogue, converse


def atoms_here(game: LocalGame, as_json: bool) -> None:
    from atoll.terminal.atoms.lines import LocalLines

    talk(LocalLines(game, save_typed), as_json, lambda: None)


def atoms_on_file(path: Path, size: Size | None, name: str, as_json: bool) -> None:
    from atoll.hall.shared_table import SharedTable
    from atoll.terminal.atoms.lines import NetLines

    def notify(message: str) -> None:
        if not as_json:
            print(message, flush=True)

    shared = SharedTable(path, size)
    talk(NetLines(shared, name, save_typed, notify), as_json, shared.leave)


def replay(history: History, as_json: bool) -> None:
    if as_json:
        print(json.dumps(history.game.position()))
        return
    for number in range(len(history.steps)):
        print(f"{number + 1}. {words.tell_step(history, number)}")
    print(words.tell_board(history), words.tell_turn(history), sep="\n")


def talk(dialogue: Dialogue, as_json: bool, leave: Callable[[], None]) -> None:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        converse(dialogue, sys.stdin, sys.stdout, as_json=as_json)
    finally:
        leave()
