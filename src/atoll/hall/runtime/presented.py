"""What presenters have made of a view that many people read, kept with that view."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Part = TypeVar("Part")


class Presented:
    def __init__(self) -> None:
        self._parts: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], Part]) -> Part:
        """What `make` gave the first time that `key` was asked for."""
        if key not in self._parts:
            self._parts[key] = make()
        part: Part = self._parts[key]
        return part
