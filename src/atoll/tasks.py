"""Two ways to run work beside other work, which asyncio lacks."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextvars import copy_context
from typing import Any, TypeVar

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

    # The context holds the reader's language.
    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return asyncio.wrap_future(future)


async def until_one_ends(*works: Coroutine[Any, Any, object]) -> None:
    """Run all, until one ends. The rest are cancelled, and an error comes out as itself."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in tasks:
        if task in done:
            task.result()
