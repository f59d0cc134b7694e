"""What this computer's player last chose."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from atoll.games.refusal import Refusal
from atoll.store import files


class Settings(Struct):
    version: int = 1
    name: str = ""
    pace: str = "normal"
    shared_file: str = ""
    language: str = ""


def load(path: Path) -> Settings:
    try:
        return json.decode(path.read_bytes(), type=Settings)
    except (OSError, DecodeError, UnicodeError, RecursionError):
        return Settings()


def save(path: Path, settings: Settings) -> None:
    """These are conveniences, so failing to keep them is no reason to bother anyone."""
    if settings != load(path):
        with suppress(OSError, Refusal):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_text(path, json.encode(settings).decode())
