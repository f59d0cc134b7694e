"""Finding out whether a file's lock holds between two computers.

Both run this at once. Each takes the lock again and again, and while holding it leaves a note in
the file's tail, which games ignore. Where locking works, one has to wait and then finds the
other's note. Where it doesn't, nobody ever waits, or a note changes while its writer has the lock.
"""

import os
import random
import socket
import time
from dataclasses import dataclass
from pathlib import Path

from atoll.games.refusal import printable
from atoll.store.shared_file import SharedFile, Unreachable

_NOTE = b"lock-check "
_HOLD_SECONDS = 0.2
_WAITS_TO_PASS = 3
_MEETINGS_TO_FAIL = 8
_LINGER_SECONDS = 2.0
"""Having its answer, each side carries on for long enough that the other gets one too."""


@dataclass(frozen=True)
class Verdict:
    works: bool | None
    """None when nobody else ran the check."""
    peer: str = ""
    same_computer: bool = False


def check_locking(path: Path, seconds: float) -> Verdict:
    shared, host = SharedFile(path), socket.gethostname()
    verdict, waits, meetings, peer = Verdict(None), 0, 0, ""
    mine, overwritten = _NOTE + f"{os.urandom(4).hex()} {host}".encode(), False
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        waited = _is_held(shared)
        with shared.locked(thorough=True, patience=10) as file:
            found = shared.read_tail(file)
            shared.write_tail(file, mine)
            time.sleep(_HOLD_SECONDS)
            left = shared.read_tail(file)
        overwritten |= left != mine
        for note in {found, left} - {mine}:
            if note.startswith(_NOTE):
                peer = printable(note.decode(errors="replace").split(" ", 2)[-1][:64])
                meetings += 1
                waits += waited
        broken = overwritten or (meetings >= _MEETINGS_TO_FAIL and not waits)
        if broken or waits >= _WAITS_TO_PASS:
            if verdict.works is None:
                deadline = time.monotonic() + _LINGER_SECONDS
            verdict = Verdict(not broken, peer, peer == host)
        time.sleep(random.uniform(0.02, _HOLD_SECONDS / 2))
    with shared.locked(thorough=True, patience=10) as file:
        shared.write_tail(file, b"")
    return verdict


def _is_held(shared: SharedFile) -> bool:
    try:
        with shared.locked(thorough=False, patience=0):
            return False
    except Unreachable:
        return True
