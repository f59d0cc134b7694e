"""What is said of a tournament to everybody alike."""

from dataclasses import dataclass

from atoll.games.tournaments.events import Format, Plan
from atoll.games.tournaments.standings import TIE_BREAKS
from atoll.hall.tournaments.service import TournamentRow
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, ngettext, ordinal
from atoll.present.terms import describe_terms


@dataclass(frozen=True, slots=True)
class TournamentSummary:
    """For a list."""

    stage: str
    players: str
    facts: str


def summary(row: TournamentRow, player: int | None) -> TournamentSummary:
    stages = {
        "waiting": gettext("not started"),
        "playing": gettext("playing now"),
        "over": gettext("over"),
    }
    facts = [count_players(row.players), describe_plan(row.plan)]
    if row.organiser == player:
        facts.append(gettext("you organise"))
    return TournamentSummary(stages[row.state], facts[0], " · ".join(facts))


def count_players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count)


def count_points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def format_name(format: Format) -> str:
    return gettext("Swiss") if format == "swiss" else gettext("Round robin")


def describe_plan(plan: Plan) -> str:
    return f"{format_name(plan.format)} · {describe_terms(plan.terms)}"


def describe_place(place: int, players: int, shared: bool) -> str:
    """
    >>> describe_place(1, 4, shared=True)
    'You came joint 1st of 4'
    """
    if shared:
        return gettext("You came joint {place} of {players}", place=ordinal(place), players=players)
    return gettext("You came {place} of {players}", place=ordinal(place), players=players)


def stage(shown: TournamentView) -> str:
    if not shown.rounds:
        return gettext("Cancelled") if shown.over else gettext("Not started yet")
    if shown.over:
        return gettext("Finished") if shown.over == "finished" else gettext("Ended early")
    return gettext("Round {number} of {all}", number=len(shown.rounds), all=shown.planned_rounds)


def ending(shown: TournamentView) -> str:
    match shown.over:
        case None:
            return ""
        case "finished":
            return gettext("All rounds have been played.")
        case "no_pairing":
            return gettext(
                "It ended early: any further round would have made two players meet again."
            )
        case "too_few":
            return gettext("It ended early: too few players were left.")
        case "organiser" if not shown.rounds:
            return gettext("The organiser cancelled it.")
        case "organiser":
            return gettext(
                "The organiser ended it early. Games that were not over count for nobody."
            )
        case "operator":
            return gettext(
                "The hall's operator ended it. Games that were not over count for nobody."
            )
        case "organiser_gone":
            return gettext("It ended early, as its organiser is no longer in the hall.")
        case "never_started":
            return gettext("It was never started.")


def tie_breaks(format: Format) -> list[str]:
    names = {
        "opponents": gettext("the points of all their opponents"),
        "beaten": gettext("the points of the opponents that they beat"),
    }
    return [names[one] for one in TIE_BREAKS[format]]


def scoring(format: Format) -> str:
    if format == "swiss":
        return gettext(
            "A win or a bye is 1 point. Equal points are ranked by the points of all a player's"
            " opponents (Tie 1), then of those that they beat (Tie 2)."
        )
    return gettext(
        "A win is 1 point. Equal points are ranked by the points of the opponents that a player"
        " beat (Tie 1)."
    )


def rules() -> str:
    return gettext(
        "# Tournaments\nThe hall pairs each round and takes you to your table. A win is one point."
        " In a Swiss, players with equal points meet, and a bye is a point too. In a round robin,"
        " everybody meets everybody. No two meet twice.\n\nYou can enter a Swiss until its last"
        " round begins, and a round robin until its second does. If you don't come to your game in"
        " time, you lose it and are left out until you enter again."
    )
