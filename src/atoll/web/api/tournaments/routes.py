"""Routes for looking at tournaments."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments.commands import LONGEST_PAUSE, MOST_ENTRANTS, MOST_ROUNDS
from atoll.games.tournaments.events import Format, Plan
from atoll.games.tournaments.tournament import TournamentState
from atoll.hall.admission.codes import code_of
from atoll.hall.tournaments.views import TournamentView
from atoll.present.tournaments import words
from atoll.present.tournaments.founding import TournamentLength, describe_length
from atoll.present.tournaments.links import replace_action, who_may_use
from atoll.present.tournaments.once import once
from atoll.present.tournaments.page import ROWS, TournamentPage, tournament_page
from atoll.present.tournaments.spreadsheet import standings_csv
from atoll.web.api.caller import InQuery, RootInQuery, TheHall, TheViewer, root_for_others
from atoll.web.api.shapes import person
from atoll.web.api.tables.encode import terms
from atoll.web.api.tournaments.shapes import (
    ListedTournamentJson,
    TournamentCardJson,
    TournamentJson,
    TournamentLinkJson,
    TournamentListsJson,
)
from atoll.web.links import is_local, qr_code
from atoll.web.shared_answers import shared_json

router = APIRouter(tags=["Tournaments"])

_WHOLE = TypeAdapter(TournamentJson)


@router.get("/tournaments")
async def tournaments(hall: TheHall, viewer: TheViewer) -> TournamentListsJson:
    lists: list[list[ListedTournamentJson]] = [
        [
            {
                **_card(row.id, row.plan, row.state),
                "players": row.players,
                "organising": row.organiser == viewer.id,
                "summary": words.summary(row, viewer.id),
            }
            for row in rows
        ]
        for rows in await hall.tournaments.lists(viewer)
    ]
    return {"mine": lists[0], "open": lists[1]}


@router.get("/tournaments/{tournament}", response_model=TournamentJson)
async def tournament(
    request: Request, hall: TheHall, viewer: TheViewer, tournament: str
) -> Response:
    return shared_json(request, once(await hall.tournaments.get(viewer, tournament), _encoded))


@router.get("/tournaments/{tournament}/page")
async def page(
    hall: TheHall,
    viewer: TheViewer,
    tournament: str,
    round: InQuery = None,
    rows: Annotated[int, Query(ge=1, lt=2**31)] = ROWS,
    table: Annotated[str, Query(max_length=20)] = "",
) -> TournamentPage:
    """What the caller is told and offered, with one `round` and the first `rows` of each list.

    With a `table`, the round is the one in which that game is.
    """
    shown = await hall.tournaments.get(viewer, tournament)
    return tournament_page(shown, viewer, shown.round_of(table) or round, rows)


@router.get("/tournament-length")
async def length(
    players: Annotated[int, Query(ge=2, le=MOST_ENTRANTS)],
    format: Format,
    pause: Annotated[int, Query(ge=0, le=LONGEST_PAUSE)],
    board: Annotated[str, Query(max_length=20)],
    rounds: Annotated[int | None, Query(ge=1, le=MOST_ROUNDS)] = None,
    clock: InQuery = None,
    bank: InQuery = None,
    increment: InQuery = None,
) -> TournamentLength:
    """How long a tournament would take. The fields are those of `create_tournament`."""
    terms = Terms(board, clock, bank, increment or 0).checked()
    return describe_length(Plan("", format, rounds, terms, pause, chat=False), players)


@router.get(
    "/tournaments/{tournament}/standings.csv", responses={200: {"content": {"text/csv": {}}}}
)
async def standings(hall: TheHall, viewer: TheViewer, tournament: str) -> Response:
    shown = await hall.tournaments.get(viewer, tournament)
    saving = {"Content-Disposition": f'attachment; filename="standings-{shown.id}.csv"'}
    return Response(standings_csv(shown), media_type="text/csv", headers=saving)


@router.get("/tournaments/{tournament}/link")
async def link(
    request: Request,
    hall: TheHall,
    viewer: TheViewer,
    tournament: str,
    root: RootInQuery = None,
) -> TournamentLinkJson:
    """For others to join by. `root` is the hall's front page as the caller reaches it.

    The hall's own link takes its place if the operator gave one, or if it is on `localhost`.
    """
    shown = await hall.tournaments.get(viewer, tournament)
    links = await hall.admission.tournament_links(viewer, shown.id)
    root = await root_for_others(request, root)
    link, projector = root + links.join, links.projector
    return {
        "link": link,
        "qr_code": await run_in_threadpool(qr_code, link),
        "local": is_local(link),
        "root": root,
        "invitation": links.invitation,
        "note": who_may_use(links),
        "projector": projector and {"path": projector.path, "code": code_of(projector)},
        "replace": replace_action(links, shown.id),
    }


def _card(id: str, plan: Plan, state: TournamentState) -> TournamentCardJson:
    return {
        **terms(plan.terms),
        "id": id,
        "name": plan.name,
        "format": plan.format,
        "public": plan.public,
        "state": state,
    }


def _encoded(shown: TournamentView) -> bytes:
    return _WHOLE.dump_json(_WHOLE.validate_python(_whole(shown)))


def _whole(shown: TournamentView) -> TournamentJson:
    plan, names = shown.plan, shown.names
    return {
        **_card(shown.id, plan, shown.state),
        "organiser": person(shown.organiser),
        "chat": plan.chat,
        "pause": plan.pause,
        "paused": shown.paused,
        "over": shown.over,
        "ending": words.ending(shown) or None,
        "planned_rounds": shown.planned_rounds,
        "game_minutes": plan.terms.usual_minutes,
        "round_began": shown.round_began,
        "next_round": shown.next_round,
        "rounds": [
            [
                {
                    "table": m.table,
                    "players": list(m.players),
                    "winner": m.winner,
                    "how": m.how,
                }
                for m in matches
            ]
            for matches in shown.rounds
        ],
        "tie_breaks": words.tie_breaks(plan.format),
        "standings": [
            {
                "place": one.place,
                "player": {"id": one.entrant, "name": names[one.entrant]},
                "level": shown.levels.get(one.entrant, 0),
                "points": one.points,
                "tie_breaks": list(one.tie_breaks),
                "games": one.games,
                "out": one.out,
            }
            for one in shown.standings
        ],
        "removed": [{"id": id, "name": names[id]} for id in shown.removed],
    }
