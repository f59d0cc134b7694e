"""What a tournament means for one person just now, and the one thing for them to do."""

from dataclasses import dataclass, replace

from atoll.games.refusal import refusal_of
from atoll.games.tournaments import commands
from atoll.games.tournaments.standings import Placing
from atoll.hall.actors import Actor, Viewer
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, ngettext, ordinal
from atoll.present.parts import Action, Question, offered
from atoll.present.tournaments.words import count_points, describe_place


@dataclass(frozen=True, slots=True)
class OwnPart:
    title: str
    detail: str = ""
    actions: tuple[Action, ...] = ()
    score: str = ""


def own_part(shown: TournamentView, viewer: Viewer) -> OwnPart | None:
    placing = shown.placing_of(viewer.id)
    if viewer.id in shown.removed:
        return OwnPart(
            gettext("You were removed from this tournament"), gettext("You can still watch.")
        )
    if shown.over:
        return _result(shown, placing) if placing and (placing.games or placing.points) else None
    if not placing:
        return None if viewer.id == shown.organiser.id else _invitation(shown, viewer)
    part = _while_out(shown, placing) if placing.out else _while_in(shown, placing.entrant)
    score = gettext(
        "{points}, {place} of {players}",
        points=count_points(placing.points),
        place=ordinal(placing.place),
        players=len(shown.standings),
    )
    return replace(part, score=score) if shown.rounds else part


def enter_action(shown: TournamentView, player: int | None, label: str) -> Action:
    refusal = refusal_of(commands.enter, shown.tournament, 0, player or 0)
    command = {"do": "enter_tournament", "tournament": shown.id}
    return Action("enter", label, command, unavailable=str(refusal or ""), key="e", tone="main")


def _result(shown: TournamentView, own: Placing) -> OwnPart:
    shared = sum(one.place == own.place for one in shown.standings) > 1
    title = describe_place(own.place, len(shown.standings), shared)
    scored = ngettext("You scored {count} point.", "You scored {count} points.", own.points)
    return OwnPart(gettext("You won!") if own.place == 1 and not shared else title, scored)


def _invitation(shown: TournamentView, viewer: Viewer) -> OwnPart:
    if shown.rounds:
        title = gettext("It has begun, but you can still join")
        enter = enter_action(shown, viewer.id, gettext("Join the next round"))
    else:
        title = gettext("You're invited to play Atoms")
        enter = enter_action(shown, viewer.id, gettext("Join the tournament"))
    if enter.unavailable:
        return OwnPart(gettext("It's too late to join"), enter.unavailable)
    if isinstance(viewer, Actor):
        return OwnPart(title, gettext("You'll play as {name}.", name=viewer.name), (enter,))
    if viewer.banned:
        return OwnPart(gettext("You can watch"), viewer.banned)
    return OwnPart(title, gettext("All you need is a name."), (enter,))


def _while_out(shown: TournamentView, own: Placing) -> OwnPart:
    absent = own.out == "absent"
    title = gettext("You forfeited your game") if absent else gettext("You have withdrawn")
    enter = enter_action(shown, own.entrant, gettext("Come back in"))
    if enter.unavailable:
        return OwnPart(title, enter.unavailable)
    return OwnPart(title, gettext("You get no more games until you come back."), (enter,))


def _while_in(shown: TournamentView, player: int) -> OwnPart:
    match, play = shown.match_of(player), None
    if match and match.table and not match.how:
        play = Action(
            "game", gettext("Go to your game"), link=f"t/{match.table}", key="g", tone="main"
        )
        detail = ""
    elif len(shown.rounds) >= shown.planned_rounds:
        detail = gettext("This is the last round.")
    elif shown.plan.terms.over_days:
        detail = gettext("Your inbox will tell you when your game begins.")
    else:
        detail = gettext("Stay here, and you'll be taken to your game.")
    withdraw = Action(
        "withdraw",
        gettext("Withdraw"),
        {"do": "withdraw", "tournament": shown.id},
        question=_on_withdrawing(shown) if shown.rounds else None,
        key="x",
        tone="quiet",
    )
    return OwnPart(_this_round(shown, player), detail, offered(play, withdraw))


def _this_round(shown: TournamentView, player: int) -> str:
    if not shown.rounds:
        return gettext("You're in")
    if player in shown.tournament.busy:
        return gettext("You were in another game with a short clock, so you miss this round")
    if not (match := shown.match_of(player)):
        if shown.tournament.entrants[player].matches or len(shown.rounds) >= shown.planned_rounds:
            return gettext("You have no game this round")
        return gettext("You're in from the next round")
    if not match.table:
        if match.winner:
            return gettext("You sit this round out, and get a free point")
        return gettext("You sit this round out. Only games score")
    other = next(shown.names[one] for one in match.players if one != player)
    if not shown.annulled.isdisjoint(match.players):
        return gettext("Your opponent left early, so their games count for nobody")
    if not match.how:
        return gettext("You're playing {name}", name=other)
    if match.winner is None:
        return gettext("Your game has no winner")
    if match.how == "corrected":
        return gettext(
            "The organiser gave your game's point to {name}", name=shown.names[match.winner]
        )
    if match.winner != player:
        return gettext("You lost to {name}", name=other)
    if match.by_removal:
        return gettext("{name} was removed, so you get the point", name=other)
    if match.how == "forfeit":
        return gettext("You win by forfeit")
    return gettext("You beat {name}", name=other)


def _on_withdrawing(shown: TournamentView) -> Question:
    if shown.plan.format == "round_robin":
        detail = gettext(
            "You resign a game that you are playing. If you have played under half your games,"
            " they count for nobody. Otherwise you forfeit the rest."
        )
    else:
        detail = gettext("You resign a game that you are playing. You keep your points.")
    if len(shown.rounds) >= shown.planned_rounds:
        later = gettext("This is the last round.")
    elif shown.plan.format == "round_robin":
        later = gettext("You can come back until you have missed two rounds.")
    else:
        later = gettext("You can come back until the last round begins.")
    return Question(
        gettext("Withdraw?"), f"{detail} {later}", gettext("Withdraw"), gettext("Stay in")
    )
