"""`atoll engine`."""

import gc
import json
import sys
import threading

from atoll.bots import protocol
from atoll.bots.atoms.bot import TOP
from atoll.bots.sinkem import captain
from atoll.present.atoms.review import warming_up
from atoll.terminal.line_mode.dialogue import read_lines
from atoll.terminal.local.line_mode import utf8_input

_QUIET_SECONDS = 5


def ready_chooser(game: str, level: int | None) -> protocol.Chooser:
    """Compile what the level needs, and say so if that takes a while."""
    notice = threading.Timer(_QUIET_SECONDS, lambda: print(warming_up(), file=sys.stderr))
    notice.start()
    try:
        if game == "atoms":
            return protocol.atoms_chooser(TOP if level is None else level)
        return protocol.sinkem_chooser(max(captain.LEVELS) if level is None else level)
    finally:
        notice.cancel()


def serve(game: str, level: int | None) -> None:
    choose = ready_chooser(game, level)
    # A full collection would walk all of Numba's objects in the middle of a timed move.
    gc.freeze()
    for line in read_lines(utf8_input(), protocol.LONGEST_REQUEST):
        print(json.dumps(protocol.answer(line, choose)), flush=True)
