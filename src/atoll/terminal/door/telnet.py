"""Taking telnet's commands out of what a caller sends. The BBS has done the negotiating."""

from typing import Literal

_END_OF_PARAMETERS, _PARAMETERS, _WILL, _COMMAND = 240, 250, 251, 255


class Telnet:
    """Byte 255 is no key in any character set, so this is harmless where a BBS has done it."""

    def __init__(self) -> None:
        self._expected: Literal["key", "command", "option", "parameter", "end"] = "key"

    def keys(self, data: bytes) -> bytes:
        """A command may be split over any number of calls."""
        return bytes(byte for byte in data if self._is_key(byte))

    def _is_key(self, byte: int) -> bool:
        expected, self._expected = self._expected, "key"
        match expected:
            case "key" if byte == _COMMAND:
                self._expected = "command"
            case "key":
                return True
            case "command" if byte == _PARAMETERS:
                self._expected = "parameter"
            case "command" if _WILL <= byte < _COMMAND:
                self._expected = "option"
            case "command":
                return byte < 128
            case "parameter":
                self._expected = "end" if byte == _COMMAND else "parameter"
            case "end" if byte != _END_OF_PARAMETERS:
                self._expected = "parameter"
        return False
