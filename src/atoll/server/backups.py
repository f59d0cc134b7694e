"""Taking the daily backup in a process of its own, so that it never holds up the event loop."""

import asyncio
import json
import os
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from atoll.games.refusal import Refusal
from atoll.local.data import LocalData

_LONGEST_SECONDS = 3000
"""Less than the hour after which another node may try."""


async def take_backup(local_data: LocalData, hall: str, kept: int) -> Path:
    # The database's URL may hold a password, which an argument would show to every login.
    settings = {"ATOLL_HOME": str(local_data.home), "ATOLL_DB": local_data.named_database or ""}
    command = sys.executable, "-P", "-m", __name__, hall, str(kept)
    process = await asyncio.create_subprocess_exec(
        *command, env={**os.environ, **settings}, stdin=DEVNULL, stdout=PIPE
    )
    try:
        said, _ = await asyncio.wait_for(process.communicate(), _LONGEST_SECONDS)
    except TimeoutError:
        raise Refusal("not_saved", "It took too long, and was stopped.") from None
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
    if process.returncode:
        raise Refusal("not_saved", f"Its process ended with status {process.returncode}.")
    answer = json.loads(said)
    if "failure" in answer:
        raise Refusal("not_saved", answer["failure"])
    return Path(answer["path"])


def main() -> None:
    from atoll.store import daily_backups

    for number in signal.SIGINT, signal.SIGTERM:  # Leaving by an exception removes the draft.
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    if sys.platform != "win32":
        os.nice(10)
    local_data, (hall, kept) = LocalData(), sys.argv[1:]
    try:
        local_data.make_home()
        with closing(local_data.database(create=False, upgrade=False)) as database:
            path = daily_backups.take(database, local_data.backups, hall, int(kept))
        print(json.dumps({"path": str(path.absolute())}))
    except Refusal as refusal:
        print(json.dumps({"failure": refusal.message}))


if __name__ == "__main__":
    main()
