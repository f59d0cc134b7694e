"""A whole tournament, for one viewer: on its page, a projector, a screen or in line mode."""

from dataclasses import dataclass, replace

from atoll.games.tournaments.commands import too_late
from atoll.games.tournaments.tournament import TournamentState
from atoll.hall.actors import Viewer
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, ngettext
from atoll.present.parts import TIME, Action, Timer
from atoll.present.tournaments import lists, words
from atoll.present.tournaments.lists import PodiumStep, TournamentRound, TournamentStandings
from atoll.present.tournaments.once import once
from atoll.present.tournaments.organiser import OrganiserPart, organiser_part
from atoll.present.tournaments.own_part import OwnPart, own_part

ROWS = 32
"""Of each list, unless more are asked for. That is a whole class."""


@dataclass(frozen=True, slots=True)
class TournamentPage:
    id: str
    n: int
    """How many events it has had. Of two pages, the one with more is the later."""
    name: str
    state: TournamentState
    stage: str
    plan: str
    run_by: str
    progress: str
    """What everybody is waiting for, unless there is a `countdown`."""
    countdown: Timer | None
    round_began: float | None
    """While games are on."""
    ending: str
    podium: list[PodiumStep]
    takes_entries: bool
    own: OwnPart | None
    organiser: OrganiserPart | None
    round: TournamentRound | None
    standings: TournamentStandings

    @property
    def actions(self) -> list[Action]:
        return [action for part in (self.own, self.organiser) if part for action in part.actions]


def tournament_page(
    shown: TournamentView, viewer: Viewer, round: int | None = None, rows: int = ROWS
) -> TournamentPage:
    organising = viewer.id == shown.organiser.id and not shown.over
    return replace(
        once(shown, _for_everybody),
        own=own_part(shown, viewer),
        organiser=organiser_part(shown) if organising else None,
        round=lists.round_games(shown, viewer.id, round, rows) if shown.rounds else None,
        standings=lists.standings(shown, viewer.id, rows),
    )


def _for_everybody(shown: TournamentView) -> TournamentPage:
    starts = gettext("Round {number} starts in {time}", number=len(shown.rounds) + 1, time=TIME)
    if len(shown.rounds) >= shown.planned_rounds:
        starts = gettext("It ends in {time}, unless a player comes back", time=TIME)
    return TournamentPage(
        id=shown.id,
        n=shown.tournament.length,
        name=shown.plan.name,
        state=shown.state,
        stage=words.stage(shown),
        plan=words.describe_plan(shown.plan),
        run_by=gettext("run by {name}", name=shown.organiser.name),
        progress=_progress(shown),
        countdown=Timer.of(starts, shown.next_round) if shown.next_round else None,
        round_began=shown.round_began if shown.tournament.undecided and not shown.over else None,
        ending=words.ending(shown),
        podium=lists.podium(shown),
        takes_entries=not (shown.over or too_late(shown.tournament)),
        own=None,
        organiser=None,
        round=None,
        standings=lists.standings(shown, None, 0),
    )


def _progress(shown: TournamentView) -> str:
    if shown.over or shown.next_round:
        return ""
    if not shown.rounds:
        return gettext("Waiting for {name} to start it", name=shown.organiser.name)
    if not (left := len(shown.tournament.undecided)):
        return gettext("Paused by the organiser")
    if shown.paused:
        return ngettext("{count} game left, then a pause", "{count} games left, then a pause", left)
    return ngettext("{count} game left", "{count} games left", left)
