"""What a player is offered in a season, besides a shot."""

from collections.abc import Mapping
from dataclasses import dataclass

from atoll.games.sinkem.views import Day, Scoreboard
from atoll.hall.actors import Stranger, Viewer
from atoll.language import gettext
from atoll.present.parts import Action, Option, Question


@dataclass(frozen=True, slots=True)
class PracticePart:
    level: int
    levels: list[Option]
    end_day: Action | None
    afresh: Action
    warming_up: str


def enter_action(day: Day, board: Scoreboard, viewer: Viewer) -> Action | None:
    """A first fleet or a refit. A stranger is asked for a name only as they set sail."""
    if board.ending or day.no_joining or (isinstance(viewer, Stranger) and viewer.banned):
        return None
    label = gettext("Hide a new fleet") if day.has_fleet else gettext("Enter a fleet")
    return Action("enter", label, key="f", tone="main")


def practise_action() -> Action:
    return Action("practise", gettext("Practise against bots"), {"do": "practice"}, key="p")


def add_bot_action(command: Mapping[str, object]) -> Action:
    levels = tuple(
        Action(
            str(level),
            gettext("Level {level} bot", level=level),
            {**command, "level": level},
            done=gettext("A level {level} bot has joined.", level=level),
        )
        for level in (1, 2, 3)
    )
    question = Question(
        gettext("How strong a bot?"),
        gettext("A bot gets a player's shots, and knows only what a player knows."),
    )
    return Action("bot", gettext("Add a bot"), choices=levels, question=question, key="b")


def practice_part(league: int, day: Day, board: Scoreboard) -> PracticePart | None:
    if not day.options.practice or board.ending:
        return None
    end_day = Action(
        "end",
        gettext("End day {number}", number=day.number),
        {"do": "end_day", "league": league, "season": board.season},
        key="t",
    )
    question = Question(
        gettext("Start afresh?"),
        gettext("You give up this game and enter a new fleet."),
        gettext("Start afresh"),
    )
    command = {"do": "practice", "afresh": True}
    afresh = Action("restart", question.yes, command, question=question, key="r", tone="quiet")
    return PracticePart(
        day.options.practice,
        practice_levels(),
        end_day if day.has_fleet else None,
        afresh,
        warming_up(),
    )


def practice_levels() -> list[Option]:
    notes = (
        gettext("fire at random, and follow up hits"),
        gettext("fire where ships fit best"),
        gettext("work out the odds, play for points"),
    )
    return [
        Option(str(level), gettext("Level {level} bots", level=level), note)
        for level, note in enumerate(notes, 1)
    ]


def warming_up() -> str:
    return gettext("Warming up the odds engine. The first time takes about 10 seconds.")


def only_player() -> str:
    return gettext("You are the only player so far.")


def describe_removal(name: str) -> str:
    return gettext("{name} was removed from this season.", name=name)
