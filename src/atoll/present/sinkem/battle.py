"""A battle, for one viewer: who is awaited, which round it is, and how it ended."""

from dataclasses import dataclass
from math import isinf
from typing import Literal

from atoll.games.sinkem.views import BattleView, Day, Scoreboard
from atoll.hall.actors import Viewer
from atoll.language import gettext, ngettext
from atoll.present.parts import TIME, Action, Question, Timer, offered
from atoll.present.sinkem import play, words
from atoll.present.sinkem.words import Named
from atoll.present.some_of import some_of

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class BattlePage:
    stage: Literal["gathering", "playing", "over"]
    title: str
    status: str
    """Whom it is waiting for, or why it ended."""
    notice: str = ""
    """The terms, what has become of the viewer, or who wants a rematch."""
    actions: tuple[Action, ...] = ()
    """`enter` and `invite` need something of the way in."""
    countdown: Timer | None = None
    armed: bool = False
    verdict: Literal["won", "lost", ""] = ""
    next_change: float | None = None
    """When time alone changes what is offered."""


def create_action() -> Action:
    return Action("battle", gettext("Start a battle"), {"do": "create_battle"}, key="b")


def seek_action() -> Action:
    return Action("seek_battle", gettext("Play someone"), {"do": "seek_battle"}, key="s")


def challenge_action(player: int) -> Action:
    command = {"do": "challenge_battle", "player": player}
    return Action("battle", gettext("Sink'em: a battle of about ten minutes"), command)


def battle_page(
    league: int, day: Day, board: Scoreboard, viewer: Viewer, named: Named = str
) -> BattlePage | None:
    if not (battle := day.battle):
        return None
    where = {"league": league, "season": board.season}
    if board.ending:
        return _over(league, day, battle, board, viewer, named)
    if not battle.round:
        return _gathering(where, day, battle, board, viewer, named)
    question = Question(
        gettext("Give up this battle?"),
        gettext("You are placed after everybody who stays."),
        gettext("Give up"),
        gettext("Play on"),
    )
    leave = {"do": "leave_battle", **where}
    give_up = Action("leave", question.yes, leave, question=question, key="x", tone="quiet")
    return BattlePage(
        "playing",
        gettext("Round {number}", number=battle.round),
        _describe_waiting(battle, viewer.id, named),
        _describe_own_part(day, battle),
        offered(battle.may_leave and give_up),
        Timer.of(gettext("{time} left", time=TIME), day.ends),
        not day.no_shooting,
    )


def describe_round(day: Day, battle: BattleView) -> str:
    """With no running time: for line mode, and for a shot too many."""
    if not battle.round:
        return gettext("The battle has not begun.")
    if day.no_shooting:
        return _describe_own_part(day, battle)
    return ngettext(
        "Round {number}: {count} shot left.",
        "Round {number}: {count} shots left.",
        day.shots_left,
        number=battle.round,
    )


def _gathering(
    where: dict[str, int],
    day: Day,
    battle: BattleView,
    board: Scoreboard,
    viewer: Viewer,
    named: Named,
) -> BattlePage:
    entering = play.enter_action(day, board, viewer) is not None
    asked = viewer.id in battle.waiting_for and not battle.hosting
    sail = {"do": "join", "random": True, **where}
    start = Action(
        "start",
        gettext("Start the battle"),
        {"do": "start_battle", **where},
        key="s",
        tone="plain" if entering else "main",
    )
    leave = Action(
        "leave",
        gettext("Decline") if asked else gettext("Leave"),
        {"do": "leave_battle", **where},
        key="x",
        tone="quiet",
    )
    may_add = battle.hosting and not battle.no_place
    actions = offered(
        entering
        and Action("sail", gettext("Sail with a random fleet"), sail, key="r", tone="main"),
        entering and Action("enter", gettext("Place ships by hand"), key="p"),
        not battle.no_starting and start,
        may_add and play.add_bot_action({"do": "add_bot", **where}),
        may_add and Action("invite", gettext("Invite"), key="i"),
        battle.may_leave and leave,
    )
    terms = ngettext(
        "Everybody fires {count} shot a round, all at once. A round lasts up to {seconds} s.",
        "Everybody fires {count} shots a round, all at once. A round lasts up to {seconds} s.",
        day.options.shots,
        seconds=day.options.round_seconds,
    )
    told = [_describe_gathering(day, battle, viewer.id, named)]
    if gone := [named(name) for one, name in battle.left.items() if one != viewer.id]:
        names = some_of(gone, _MOST_NAMED)
        told.insert(0, ngettext("{names} has left.", "{names} have left.", len(gone), names=names))
    later = battle.anyone_starts_at
    return BattlePage(
        "gathering",
        gettext("A Sink'em battle") if board.season == 1 else gettext("Rematch"),
        " ".join(told),
        terms,
        actions,
        next_change=None if isinf(later) or later <= day.now.timestamp() else later,
    )


def _describe_gathering(day: Day, battle: BattleView, viewer: int | None, named: Named) -> str:
    if not day.has_fleet and day.no_joining:
        return day.no_joining.message
    if battle.seeking:
        return gettext("Looking for an opponent. The battle starts when you both have a fleet.")
    if not day.has_fleet:
        return gettext("Hide your fleet to take part.")
    if battle.waiting_for:
        return _describe_waiting(battle, viewer, named)
    if not battle.no_starting:
        return gettext("Start when everybody is here.")
    if battle.hosting:
        return gettext("Invite your friends, or add a bot.")
    return battle.no_starting.message


def _describe_waiting(battle: BattleView, viewer: int | None, named: Named) -> str:
    if others := [named(name) for one, name in battle.waiting_for.items() if one != viewer]:
        if viewer in battle.waiting_for:
            return gettext("Still firing: {names}.", names=some_of(others, _MOST_NAMED))
        return gettext("Waiting for {names}.", names=some_of(others, _MOST_NAMED))
    return gettext("Waiting for you.") if battle.waiting_for else gettext("The bots are firing...")


def _describe_own_part(day: Day, battle: BattleView) -> str:
    if not day.has_fleet:
        return gettext("This battle has begun. You can watch it.")
    if day.no_shooting:
        return day.no_shooting.message
    if battle.last_shots and day.shots_left:
        return gettext("Your fleet is sunk, but you still have this round's shots!")
    return ""


def _over(
    league: int, day: Day, battle: BattleView, board: Scoreboard, viewer: Viewer, named: Named
) -> BattlePage:
    verdict: Literal["won", "lost", ""] = ""
    if day.has_fleet and not board.no_result:
        verdict = "won" if any(one.player == viewer.id for one in board.winners) else "lost"
    ready = [named(name) for name in battle.ready_again]
    asking = ngettext(
        "{names} wants a rematch!",
        "{names} want a rematch!",
        len(ready),
        names=some_of(ready, _MOST_NAMED) if ready else "",
    )
    again = {"do": "join", "random": True, "league": league, "season": battle.rematch}
    recap = f"l/{league}/seasons/{board.season}"
    actions = offered(
        not battle.no_rematch
        and Action("rematch", gettext("Rematch"), again, key="r", tone="main"),
        not battle.no_rematch and Action("enter", gettext("Place ships by hand"), key="p"),
        battle.no_rematch is not None
        and Action("onward", gettext("On to the next battle"), key="n", tone="main"),
        Action("recap", gettext("Recap and replay"), link=recap, key="t"),
    )
    return BattlePage(
        "over",
        words.describe_winners(board, viewer.id, named),
        words.explain_battle_ending(board),
        asking if ready else "",
        actions,
        verdict=verdict,
    )
