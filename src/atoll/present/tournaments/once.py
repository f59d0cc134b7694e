"""Presenting once what all of a tournament's readers see alike."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from atoll.hall.tournaments.views import TournamentView
from atoll.language import current_language

Part = TypeVar("Part")


def once(shown: TournamentView, present: Callable[..., Part], *arguments: Hashable) -> Part:
    """`present(shown, *arguments)`, worked out once for each view and language."""
    key = current_language(), present, arguments  # A screen keeps its view as its language changes.
    return shown.presented.once(key, lambda: present(shown, *arguments))
