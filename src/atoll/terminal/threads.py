"""Work that a screen must be able to walk away from."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Outcome = TypeVar("Outcome")


def detached(work: Callable[[], Outcome]) -> asyncio.Future[Outcome]:
    """Run in a thread that nothing waits for, not even the end of the program.

    A call into a dead share may never return, and a compiler can't be interrupted.
    """
    future: Future[Outcome] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)
