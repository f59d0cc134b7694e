"""What a tournament's organiser is told and offered."""

from dataclasses import dataclass, replace

from atoll.games.refusal import refusal_of
from atoll.games.tournaments import commands
from atoll.games.tournaments.tournament import TournamentGame
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext
from atoll.present.parts import Action, Question, offered
from atoll.present.terms import bot_levels
from atoll.present.tournaments.founding import describe_length
from atoll.present.tournaments.own_part import enter_action


@dataclass(frozen=True, slots=True)
class OrganiserPart:
    advice: str
    actions: tuple[Action, ...]


def organiser_part(shown: TournamentView) -> OrganiserPart:
    play = enter_action(shown, shown.organiser.id, gettext("Play in it too"))
    may_play = not (play.unavailable or shown.placing_of(shown.organiser.id))
    actions = offered(
        _start_or_pause(shown),
        _add_bot(shown),
        may_play and replace(play, tone="plain"),
        _end(shown),
    )
    return OrganiserPart(_advice(shown), actions)


def remove_action(shown: TournamentView, entrant: int) -> Action:
    name = shown.names[entrant]
    detail = gettext(
        "A game that they are playing stops, and their opponent gets the point."
        " You can let them back in."
    )
    return Action(
        "remove",
        gettext("Remove"),
        _command(shown, "remove_entrant", player=entrant),
        question=Question(gettext("Remove {name}?", name=name), detail, gettext("Remove")),
        full_label=gettext("Remove {name}", name=name),
        key="r",
    )


def readmit_action(shown: TournamentView, entrant: int) -> Action:
    refusal = refusal_of(commands.readmit, shown.tournament, 0, entrant, entrant in shown.banned)
    return Action(
        "readmit",
        gettext("Let back in"),
        _command(shown, "readmit_entrant", player=entrant),
        unavailable=str(refusal or ""),
        full_label=gettext("Let back in: {name}", name=shown.names[entrant]),
        key="r",
    )


def result_action(shown: TournamentView, game: TournamentGame, title: str) -> Action:
    def give(name: str, label: str, winner: int | None) -> Action:
        return Action(
            name, label, _command(shown, "correct_result", table=game.table, winner=winner)
        )

    first, second = game.players
    return Action(
        "result",
        gettext("Set result"),
        choices=(
            give("first", shown.names[first], first),
            give("second", shown.names[second], second),
            give("neither", gettext("Neither"), None),
        ),
        question=Question(
            gettext("Who gets the point?"),
            gettext("A game that is on stops. Pairings already made stay."),
        ),
        full_label=gettext("Set result: {game}", game=title),
        key="s",
        tone="quiet",
    )


def _command(shown: TournamentView, do: str, **fields: object) -> dict[str, object]:
    return {"do": do, "tournament": shown.id, **fields}


def _advice(shown: TournamentView) -> str:
    if shown.paused:
        return gettext("Games that have begun go on. No round starts until you resume.")
    if len(shown.rounds) >= shown.planned_rounds:
        return gettext("It ends by itself when this round's games are over.")
    if shown.rounds:
        return gettext("Each round starts by itself.")
    if (players := len(shown.tournament.active)) < 2:
        return gettext("Put the code on the projector, or send the link. It takes two to start.")
    return f"{describe_length(shown.plan, players).whole} {gettext('Latecomers can still join.')}"


def _start_or_pause(shown: TournamentView) -> Action | None:
    if not shown.rounds:
        return Action(
            "start",
            gettext("Start round 1"),
            _command(shown, "start_tournament"),
            unavailable=str(refusal_of(commands.check_start, shown.tournament) or ""),
            key="s",
            tone="main",
        )
    if shown.paused:
        command = _command(shown, "resume_tournament")
        return Action("resume", gettext("Resume"), command, key="p", tone="main")
    if len(shown.rounds) >= shown.planned_rounds:
        return None
    command = _command(shown, "pause_tournament")
    return Action("pause", gettext("Pause after this round"), command, key="p")


def _add_bot(shown: TournamentView) -> Action | None:
    if refusal_of(commands.enter_bot, shown.tournament, 0, 1):
        return None
    levels = tuple(
        Action(one.value, one.label, _command(shown, "enter_bot", level=int(one.value)))
        for one in bot_levels()
    )
    question = Question(gettext("How strong a bot?"), "")
    return Action("bot", gettext("Add bot"), choices=levels, question=question, key="b")


def _end(shown: TournamentView) -> Action:
    if shown.rounds:
        label = gettext("End it now")
        question = Question(
            gettext("End it now?"),
            gettext("The standings become final. Unfinished games stop, and count for nobody."),
            gettext("End it"),
            gettext("Play on"),
        )
    else:
        label = gettext("Cancel the tournament")
        question = Question(
            gettext("Cancel the tournament?"),
            gettext("It can't be started afterwards."),
            gettext("Cancel it"),
            gettext("Keep it"),
        )
    return Action("end", label, _command(shown, "end_tournament"), question=question, tone="danger")
