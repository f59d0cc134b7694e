"""Commands about tournaments. The hall's bots have negative ids."""

from typing import Annotated, Literal

from pydantic import Field

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text, Word
from atoll.commands.tables import WithTerms
from atoll.games.tournaments.events import Format, Plan
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall

EntrantId = Annotated[int, Field(gt=-(2**31), lt=2**31)]


class CreateTournament(WithTerms):
    """Answers with `tournament`, which is also the code to join by. The caller is not entered."""

    do: Literal["create_tournament"]
    name: Text
    format: Format = "swiss"
    rounds: Number | None = None
    """Of a Swiss. The default is as many as it takes to leave one player unbeaten."""
    pause: Number = 15
    """Seconds between rounds."""
    chat: bool = True
    public: bool = False
    """Whether the hall lists it."""


class InTournament(Identified):
    tournament: Word


class TakePart(InTournament):
    """Entering again after `withdraw` or a missed game resumes from the next round.

    `see_result` takes the final result out of the caller's inbox.
    """

    do: Literal["enter_tournament", "withdraw", "see_result"]


class RunTournament(InTournament):
    """For its organiser, as are those below. In a pause, games go on and no round begins."""

    do: Literal["start_tournament", "pause_tournament", "resume_tournament", "end_tournament"]


class NewTournamentLinks(InTournament):
    """In a private hall, the organiser's link to join and the projector's link stop working."""

    do: Literal["new_tournament_links"]


class EnterBot(InTournament):
    do: Literal["enter_bot"]
    level: Number


class RemoveEntrant(InTournament):
    do: Literal["remove_entrant", "readmit_entrant"]
    player: EntrantId


class CorrectResult(InTournament):
    do: Literal["correct_result"]
    table: Word
    winner: EntrantId | None
    """Null gives neither a point."""


TournamentRequest = (
    CreateTournament
    | TakePart
    | RunTournament
    | NewTournamentLinks
    | EnterBot
    | RemoveEntrant
    | CorrectResult
)


async def carry_out(hall: Hall, actor: Actor, asked: TournamentRequest) -> DoneJson:
    service, id = hall.tournaments, asked.id
    if isinstance(asked, CreateTournament):
        plan = Plan(
            asked.name,
            asked.format,
            asked.rounds,
            asked.terms,
            asked.pause,
            asked.chat,
            asked.public,
        )
        return {"tournament": await service.create(actor, plan, id)}
    code = asked.tournament
    if isinstance(asked, EnterBot):
        await service.add_bot(actor, code, asked.level, id)
    elif isinstance(asked, NewTournamentLinks):
        await hall.admission.replace_tournament_links(actor, code, id)
    elif isinstance(asked, RemoveEntrant):
        change = service.remove if asked.do == "remove_entrant" else service.readmit
        await change(actor, code, asked.player, id)
    elif isinstance(asked, CorrectResult):
        await service.correct(actor, code, asked.table, asked.winner, id)
    else:
        match asked.do:
            case "enter_tournament":
                await service.enter(actor, code, id)
            case "withdraw":
                await service.withdraw(actor, code, id)
            case "see_result":
                await service.see_result(actor, code)
            case "start_tournament":
                await service.start(actor, code, id)
            case "pause_tournament" | "resume_tournament":
                await service.pause(actor, code, asked.do == "pause_tournament", id)
            case "end_tournament":
                await service.end(actor, code, id)
    return {}
