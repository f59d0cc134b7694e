"""Presenting once what all of a tournament's readers see alike."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from atoll.hall.tournaments.views import TournamentView

Part = TypeVar("Part")


def once(shown: TournamentView, present: Callable[..., Part], *arguments: Hashable) -> Part:
    """`present(shown, *arguments)`, worked out once for each view. A view has one language."""
    return shown.presented.once((present, arguments), lambda: present(shown, *arguments))
