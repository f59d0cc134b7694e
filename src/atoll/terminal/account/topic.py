"""An ntfy topic, to scan or to type into a phone."""

from collections.abc import Awaitable, Callable

from atoll.language import gettext
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.session import Screen, Session
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, SAND, filled

_TEXT_WIDTH = 36
_BORDER = 2


class TopicScreen(Screen[None]):
    def __init__(
        self, session: Session, url: str, warning: str, test: Callable[[], Awaitable[str]]
    ) -> None:
        super().__init__(session)
        self._server, _, self._topic = url.rpartition("/")
        self._warning, self._test = warning, test
        self._code = _qr_code(url) if "▀".encode(session.capabilities.encoding, "ignore") else []

    def draw(self, canvas: Canvas) -> None:
        side = len(self._code[0]) if self._code else 0
        fits = (
            side and len(self._code) <= canvas.height - 3 and side + _TEXT_WIDTH + 4 < canvas.width
        )
        x, y = (canvas.width - _TEXT_WIDTH - (side + 3 if fits else 0)) // 2, 3
        if fits:
            for row, line in enumerate(
                self._code, max(1, min(2, canvas.height - 2 - side // 2 - 1))
            ):
                canvas.put(x, row, line, filled(BRIGHT))
            x += side + 3
        how = (
            gettext("Scan this, or subscribe in the ntfy app on your phone:")
            if fits
            else gettext("Subscribe in the ntfy app on your phone:")
        )
        y = paragraph(canvas, x, y, _TEXT_WIDTH, how)
        for label, value in (gettext("Server"), self._server), (gettext("Topic"), self._topic):
            canvas.put(x, y + 1, label, DIM)
            y = paragraph(canvas, x, y + 2, _TEXT_WIDTH, value, SAND | BOLD)
        y = paragraph(canvas, x, y + 1, _TEXT_WIDTH, self._warning, DIM)
        if side and not fits:
            paragraph(
                canvas, x, y + 1, _TEXT_WIDTH, gettext("A bigger window shows a QR code."), DIM
            )
        frame(
            canvas,
            self,
            gettext("Your ntfy topic"),
            [("T", "send a test"), ("Enter", gettext("done"))],
        )

    async def press(self, key: str) -> None:
        if key.lower() == "t":
            self.say(await self._test(), GOOD)
        elif key.lower() in ("enter", "esc", "q"):
            self.close()


def _qr_code(text: str) -> list[str]:
    """Two rows of the code to a line, in characters that CP437 has too."""
    import segno

    rows = [list(row) for row in segno.make(text, micro=False).matrix_iter(border=_BORDER)]
    rows.append([0] * len(rows))
    return [
        "".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
