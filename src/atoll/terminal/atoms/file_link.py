"""Using a shared file from a screen, which must never wait for it."""

import asyncio
from collections.abc import Callable

from atoll.language import gettext
from atoll.local.shared_table import Unreachable
from atoll.tasks import detached

_SLOW_SECONDS = 0.7
_RETRY_SECONDS = 0.3


class FileLink:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.trouble = ""
        """Why the file can't be used just now, if it can't."""
        self._on_change = on_change

    async def retry(self, access: Callable[[], None]) -> None:
        """Try until the file answers."""
        while True:
            attempt = detached(access)
            try:
                done, _ = await asyncio.wait([attempt], timeout=_SLOW_SECONDS)
                if not done:
                    self._report(self.trouble or gettext("The file is not answering."))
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
