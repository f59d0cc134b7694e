"""A presenter's actions as typed commands. Typing is deliberate, so no question is asked."""

from collections.abc import Sequence

from atoll.games.refusal import Refusal
from atoll.present.parts import Action, find_action


def tell_actions(actions: Sequence[Action]) -> str:
    """A line for each that can be typed."""
    lines = []
    for one in actions:
        if one.command and not one.unavailable:
            lines.append(f"{one.name}: {one.label}")
        lines += (
            f"{one.name} {choice.name}: {one.label}. {choice.label}" for choice in one.choices
        )
    return "\n".join(lines)


def typed_action(actions: Sequence[Action], word: str, rest: str) -> Action | None:
    """The action that was typed, or its choice. None if `word` names none."""
    action = find_action(actions, word)
    if action and action.unavailable:
        raise Refusal("not_allowed", action.unavailable)
    if action and action.choices:
        if not (choice := find_action(action.choices, rest.lower())):
            raise Refusal("bad_command", tell_actions([action]))
        return choice
    return action
