"""Using a shared file from a screen, which must never wait for it."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from atoll.store.shared_file import Unreachable

_SLOW_SECONDS = 0.7
_RETRY_SECONDS = 0.3


class FileLink:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.trouble = ""
        """Why the file can't be used just now, if it can't."""
        self._on_change = on_change

    async def insist(self, access: Callable[[], None]) -> None:
        """Try until the file answers."""
        while True:
            attempt = detached(access)
            try:
                done, _ = await asyncio.wait([attempt], timeout=_SLOW_SECONDS)
                if not done:
                    self._report(self.trouble or "The file is not answering.")
                await attempt
            except Unreachable as error:
                self._report(error.message)
                await asyncio.sleep(_RETRY_SECONDS)
            except BaseException:
                attempt.cancel()
                self._report("")
                raise
            else:
                return self._report("")

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._on_change()


def detached(work: Callable[[], None]) -> asyncio.Future[None]:
    """Run in a thread that nothing waits for: a call into a dead share may never return."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[None] = loop.create_future()

    def settle(error: Exception | None) -> None:
        if not future.done():
            future.set_exception(error) if error else future.set_result(None)

    def run() -> None:
        error = None
        try:
            work()
        except Exception as raised:
            error = raised
        with suppress(RuntimeError):  # The program has moved on and closed its loop.
            loop.call_soon_threadsafe(settle, error)

    threading.Thread(target=run, daemon=True).start()
    return future
