"""What may be done in a tournament. Each command returns the events it causes, or refuses."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from atoll.games.atoms.online.absence import CLOCK_DRIFT, Downtime
from atoll.games.atoms.online.outcome import Ending, Outcome
from atoll.games.atoms.online.terms import DAY
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.games.tournaments import events
from atoll.games.tournaments.events import (
    RULES,
    Concluded,
    Created,
    How,
    Plan,
    TournamentEvent,
    WhyOut,
    WhyOver,
)
from atoll.games.tournaments.pairing import pair
from atoll.games.tournaments.tournament import Entrant, Tournament
from atoll.language import gettext

MOST_ENTRANTS = 200
MOST_BOTS = 20
MOST_ROUNDS = 50
LONGEST_PAUSE = 14 * DAY

DECIDED_BY: dict[Ending, How] = {
    "on_board": "played",
    "resigned": "played",
    "timed_out": "played",
    "dropped": "played",
    "forfeited": "forfeit",
    "called_off": "forfeit",
    "stopped": "corrected",
}

Events = list[TournamentEvent]


class Room(NamedTuple):
    """What pairing a round needs from the hall."""

    new_table: Callable[[], str]
    busy: Callable[[Collection[int]], set[int]]
    """Those of these players who can't start a game now."""


def create(now: float, organiser: int, plan: Plan) -> Created:
    if plan.rounds is not None and not 1 <= plan.rounds <= MOST_ROUNDS:
        why = gettext(
            "A tournament's rounds number 1 to {most}, not {value}.",
            most=MOST_ROUNDS,
            value=quote(plan.rounds),
        )
        raise Refusal("bad_option", why)
    if not 0 <= plan.pause <= LONGEST_PAUSE:
        why = gettext(
            "The pause between rounds is at most 14 days, not {value} seconds.",
            value=quote(plan.pause),
        )
        raise Refusal("bad_option", why)
    rounds = plan.rounds if plan.format == "swiss" else None
    plan = replace(plan, name=clean_name(plan.name), terms=plan.terms.checked(), rounds=rounds)
    return Created(now, organiser, plan)


def enter(tournament: Tournament, now: float, player: int) -> Events:
    """A latecomer, or somebody who comes back, is paired from the next round on."""
    known = tournament.entrants.get(player)
    if known and not known.out:
        return []
    _not_over(tournament)
    if known and known.out == "removed":
        raise Refusal("removed", gettext("You were removed from this tournament. You can watch."))
    _check_in_time(tournament, known)
    _check_room(tournament)
    return [events.Entered(now, player)]


def too_late(tournament: Tournament, known: Entrant | None = None) -> str | None:
    """Why a newcomer can't enter any more, or why this entrant can't come back."""
    begun = len(tournament.rounds)
    if tournament.plan.format == "swiss":
        if begun >= tournament.planned_rounds:
            return gettext("The last round has begun, so it is too late to enter. You can watch.")
    elif known and known.matches:
        if known.rounds_away > 1:
            return gettext(
                "You have missed two rounds of a round robin, so it is too late to come back."
            )
    elif begun > 1:
        return gettext(
            "A round robin takes nobody new once its second round has begun. You can watch."
        )
    return None


def enter_bot(tournament: Tournament, now: float, level: int) -> Events:
    _not_over(tournament)
    if too_late(tournament):
        raise Refusal(
            "too_late", gettext("It is too late in the tournament for anybody new, even a bot.")
        )
    _check_room(tournament)
    if sum(bool(one.level) for one in tournament.active) >= MOST_BOTS:
        raise Refusal(
            "too_many", gettext("A tournament takes {most} of the hall's bots.", most=MOST_BOTS)
        )
    return [events.Entered(now, min(0, *tournament.entrants, 0) - 1, level)]


def take_out(
    tournament: Tournament, now: float, entrant: int, why: WhyOut, banned: bool = False
) -> Events:
    """A game that they are playing is their opponent's. The removed can't enter again."""
    _not_over(tournament)
    one = _entrant(tournament, entrant)
    if one.out == "removed" or (one.out and why != "removed"):
        return []
    caused: Events = [events.WentOut(now, entrant, why, banned)]
    for match in tournament.undecided:
        if match.table and entrant in match.players:
            (other,) = set(match.players) - {entrant}
            caused.append(events.Decided(now, match.table, other, "forfeit"))
    return caused


def readmit(tournament: Tournament, now: float, entrant: int, banned: bool = False) -> Events:
    """Undo a removal. They are paired again from the next round.

    A round robin would grow by the rounds that they missed, so its time limits hold for them too.
    """
    _not_over(tournament)
    if (one := _entrant(tournament, entrant)).out != "removed":
        return []
    if banned:
        raise Refusal("not_allowed", gettext("That player is banned from the hall."))
    if tournament.plan.format == "round_robin" and too_late(tournament, one):
        why = gettext(
            "They have missed two rounds of a round robin, so it is too late to let them back in."
        )
        raise Refusal("too_late", why)
    _check_room(tournament)
    return [events.Entered(now, entrant, one.level)]


def check_start(tournament: Tournament) -> None:
    _not_over(tournament)
    if tournament.state != "waiting":
        raise Refusal("already_started", gettext("The tournament has already started."))
    if len(tournament.active) < 2:
        raise Refusal(
            "too_few", gettext("A tournament needs two players. Wait for them, or add a bot.")
        )


def start(tournament: Tournament, now: float, room: Room) -> Events:
    check_start(tournament)
    if not (caused := _next_round(tournament, now, room)):
        why = gettext(
            "Too few of the players are free: the others are in games with a short clock."
            " Start when those are over."
        )
        raise Refusal("already_playing", why)
    return caused


def record(tournament: Tournament, now: float, table: str, outcome: Outcome) -> Events:
    """A game has ended. Whoever forfeited it is not paired again until they enter again."""
    match = tournament.matches[table]
    if match.how or tournament.over:
        return []
    winner = match.players[outcome.point - 1] if outcome.point else None
    how = DECIDED_BY[outcome.how]
    absent = [one for one in match.players if one != winner and how == "forfeit"]
    gone = (events.WentOut(now, one, "absent") for one in absent)
    return [events.Decided(now, table, winner, how), *gone]


def correct(tournament: Tournament, now: float, table: str, winner: int | None) -> Events:
    """Any game, during or after. Rounds that were paired meanwhile stay as they are."""
    if not (match := tournament.matches.get(table)):
        raise Refusal(
            "unknown_table",
            gettext("The table {table} is not of this tournament.", table=quote(table)),
        )
    if winner is not None and winner not in match.players:
        raise Refusal(
            "unknown_player", gettext("The winner must be one of that game's two players.")
        )
    return [events.Decided(now, table, winner, "corrected")]


def hold(tournament: Tournament, now: float, paused: bool) -> Events:
    """Games that have begun go on. No round begins."""
    _not_over(tournament)
    if tournament.state == "waiting":
        raise Refusal("not_started", gettext("The tournament has not started."))
    return [events.PauseSet(now, paused)] if paused != tournament.paused else []


def end(tournament: Tournament, now: float, why: WhyOver = "organiser") -> Events:
    """Games that are not over count for nobody, and nor does the bye of their round."""
    _not_over(tournament)
    return [Concluded(now, why)]


def let_go(tournament: Tournament, now: float, player: int, banned: bool) -> Events:
    """A player has left the hall: by a ban, or as a guest who signed out for good.

    A guest's tournament that has begun runs on by itself, and their own game is left to its clock.
    """
    if tournament.over:
        return []
    caused: Events = []
    playing = any(player in match.players for match in tournament.undecided)
    if player in tournament.entrants and (banned or not playing):
        caused = take_out(tournament, now, player, "removed" if banned else "withdrew", banned)
    if player != tournament.organiser:
        return caused
    if banned or tournament.state == "waiting":
        return caused + end(tournament, now, "organiser_gone")
    return caused + hold(tournament, now, False)


def advance(tournament: Tournament, now: float, room: Room) -> Events:
    """What follows a change at once: the end, or the next round if there is no pause before it."""
    if tournament.state != "playing" or tournament.undecided:
        return []
    if _all_played(tournament):
        return [Concluded(now, "finished")]
    at_once = not (tournament.plan.pause or tournament.paused)
    return _next_round(tournament, now, room) if at_once else []


def keep_time(tournament: Tournament, now: float, room: Room, downtime: Downtime) -> Events:
    """What time alone does: a round begins, or a tournament that nobody started ends.

    The time for which the hall was down doesn't count.
    """
    if (due := tournament.due) is None:
        return []
    if due > now + tournament.wait + CLOCK_DRIFT:
        # The computer's clock was ahead when this was set.
        return [events.Rescheduled(now, now + tournament.wait)]
    set_at = tournament.rescheduled.at if tournament.rescheduled else tournament.latest
    if (later := downtime.postponed(set_at, due)) > max(due, now):
        return [events.Rescheduled(now, later)]
    if now < due:
        return []
    if tournament.state == "waiting":
        return [Concluded(now, "never_started")]
    return _next_round(tournament, now, room)


def _next_round(tournament: Tournament, now: float, room: Room) -> Events:
    """Nothing, if the round has to wait for players who are in other games."""
    active = tournament.active
    # Once the people have gone, bots don't play it out among themselves.
    deserted = tournament.rounds and all(one.level for one in active)
    if len(active) < 2 or (deserted and not all(one.level for one in tournament.entrants.values())):
        return [Concluded(now, "too_few")]
    busy = room.busy([one.id for one in active if not one.level])
    if not (paired := pair(tournament, [one for one in active if one.id not in busy])):
        return [] if busy else [Concluded(now, "no_pairing")]
    games = tuple((room.new_table(), *two) for two in paired.pairs)
    return [events.Paired(now, games, paired.bye, RULES, paired.reserve, tuple(sorted(busy)))]


def _all_played(tournament: Tournament) -> bool:
    if tournament.plan.format == "swiss":
        return len(tournament.rounds) >= tournament.planned_rounds
    # With fewer than two left, there may still be a game for a leaver who comes back.
    started = [one for one in tournament.entrants.values() if one.matches or not one.out]
    left = tournament.active if len(tournament.active) > 1 else started
    field = {one.id for one in left}
    return all(field <= {one.id, *one.opponents} for one in left)


def _entrant(tournament: Tournament, entrant: int) -> Entrant:
    if entrant not in tournament.entrants:
        raise Refusal("not_entered", gettext("That player has not entered this tournament."))
    return tournament.entrants[entrant]


def _check_in_time(tournament: Tournament, known: Entrant | None) -> None:
    if why := too_late(tournament, known):
        raise Refusal("too_late", why)


def _check_room(tournament: Tournament) -> None:
    if len(tournament.active) >= MOST_ENTRANTS:
        raise Refusal(
            "tournament_full",
            gettext("The tournament is full, at {most} players.", most=MOST_ENTRANTS),
        )


def _not_over(tournament: Tournament) -> None:
    if tournament.over:
        raise Refusal("tournament_over", gettext("The tournament is over."))
