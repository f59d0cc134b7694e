"""Offers a presenter's actions on a screen, asks their questions and runs them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from atoll.language import current_language, gettext
from atoll.present.parts import Action, find_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import Keys, key_bar, key_hint
from atoll.terminal.ui.dialogs import INSIDE, ON_PANEL, Dialog
from atoll.terminal.ui.session import Screen, Session
from atoll.terminal.ui.styles import ALERT, GOOD
from atoll.terminal.ui.text import clip, width

MORE = "m"
"""The key that lists all of a screen's actions."""

Offered = Callable[[], Action | None]
"""Gives an action as it is on offer now, if it still is."""
Run = Callable[[Action], Awaitable[object]]


def action_keys(actions: Sequence[Action], others: Keys, columns: int) -> Keys:
    """A key bar: as many actions as fit before the screen's `others`, and a key for the rest."""
    keys = [
        (one.key.upper(), as_hint(one.label)) for one in actions if one.key and not one.unavailable
    ]
    more = [(MORE.upper(), gettext("more"))]
    rest = more if len(keys) < len(actions) else []
    while keys and sum(width(f"{key} {deed}  ") for key, deed in (*keys, *rest, *others)) > columns:
        keys, rest = keys[:-1], more
    return [*keys, *rest, *others]


def as_hint(label: str) -> str:
    """The bar is in lower case, except in German, whose nouns keep their capital."""
    return label if current_language().code == "de" else label[:1].lower() + label[1:]


async def press_action(
    screen: Screen[Any], key: str, actions: Callable[[], Sequence[Action]], run: Run
) -> bool:
    """Do the action that `key` stands for. False if it stands for none."""
    if key == MORE and actions():
        await choose_action(screen, gettext("What now?"), "", actions, run)
    elif chosen := next((one for one in actions() if one.key == key), None):
        await perform(screen, lambda: find_action(actions(), chosen.name), run)
    else:
        return False
    return True


async def choose_action(
    screen: Screen[Any], title: str, text: str, actions: Callable[[], Sequence[Action]], run: Run
) -> None:
    """List some actions, and do the one that is chosen."""
    if chosen := await _ask(screen.session, lambda: (title, text, _with_keys(actions()))):
        await perform(screen, lambda: find_action(actions(), chosen.name), run)


async def perform(screen: Screen[Any], offered: Offered, run: Run) -> None:
    """Every action on a screen comes through here."""
    session, action = screen.session, offered()
    if action and action.unavailable:
        screen.say(action.unavailable, ALERT)
        return
    if action and action.question:
        action = await _ask(session, lambda: _question(offered()))
    if action:
        with session.ignoring_repeats():
            await run(action)
        if action.done:
            screen.say(action.done, GOOD)


_Answers = dict[str, tuple[str, Action | None]]
"""By key: its words, and the action that it leads to."""
_Asked = tuple[str, str, _Answers]


async def _ask(session: Session, ask: Callable[[], _Asked | None]) -> Action | None:
    with session.ignoring_repeats():
        return await session.show(_Asking(session, ask))


def _with_keys(actions: Sequence[Action]) -> _Answers:
    spare = (key for key in "123456789abcdefghijkl" if all(one.key != key for one in actions))
    return {one.key or next(spare): (one.label, one) for one in actions}


def _question(action: Action | None) -> _Asked | None:
    if not action or not action.question or action.unavailable:
        return None
    asked = action.question
    # Enter is no answer, since it is also the key that plays.
    answers = _with_keys(action.choices) or {
        "y": (asked.yes, action),
        "n": (asked.no or gettext("No"), None),
    }
    return asked.title, asked.detail, answers


class _Asking(Dialog[Action]):
    """A question that changes with the facts, and closes once there is nothing to ask."""

    def __init__(self, session: Session, ask: Callable[[], _Asked | None]) -> None:
        super().__init__(session, "", "")
        self._ask = ask
        self._drawn: _Asked | None = ask()

    def draw(self, canvas: Canvas) -> None:
        self._drawn = self._ask()
        if not (self._drawn and self._drawn[2]):
            self.close()
            return
        self.title, self.text, answers = self._drawn
        x, y = self.draw_box(canvas, len(answers))
        for row, (key, (words, _)) in enumerate(answers.items(), y):
            key_hint(canvas, x + 1, row, key.upper(), " " + clip(words, INSIDE - 4), ON_PANEL)
        key_bar(canvas, [("Esc", gettext("back"))])

    async def press(self, key: str) -> None:
        if key == "esc":
            self.close()
        elif self._drawn and self._drawn == self._ask() and key.lower() in self._drawn[2]:
            self.close(self._drawn[2][key.lower()][1])
