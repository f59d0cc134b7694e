"""Routes for going over a table's game."""

from fastapi import APIRouter

from atoll.games.square import Square
from atoll.present.atoms import replay
from atoll.present.atoms.replay import ReplayPage, ReviewPage
from atoll.present.atoms.review import reader_seat, tell_line, tell_reason, tell_trial
from atoll.web.api.caller import TheHall, TheViewer
from atoll.web.api.reviews.shapes import CommentJson, TrialJson
from atoll.web.api.tables import encode

router = APIRouter(tags=["Atoms"])


@router.get("/tables/{table}/replay/page")
async def replay_page(hall: TheHall, viewer: TheViewer, table: str) -> ReplayPage:
    """What the caller is told and offered at each step of the replay."""
    now = await hall.tables.queries.get(viewer, table)
    seats, ended = now.table.card.seats_of(viewer.id) if viewer.id else (), encode.outcome(now)
    ending = (ended["how"], ended["text"]) if ended else None
    return await hall.tables.queries.replay(
        viewer, table, lambda game: replay.replay_page(game, seats, ending)
    )


@router.get("/tables/{table}/review")
async def review(hall: TheHall, viewer: TheViewer, table: str) -> list[CommentJson]:
    game, comments = await hall.tables.queries.review(viewer, table)
    return [
        {
            "number": one.number,
            "seat": one.seat,
            "played": encode.square(one.played),
            "best": encode.square(one.best),
            "before": list(one.before),
            "after": list(one.after),
            "turning_point": one.turning_point,
            "reason": tell_reason(one.reason, one.seat, reader_seat(*game, one.number))
            if one.reason
            else None,
        }
        for one in comments
    ]


@router.get("/tables/{table}/review/page")
async def review_page(hall: TheHall, viewer: TheViewer, table: str) -> ReviewPage:
    """The review, as the caller is told it."""
    game, comments = await hall.tables.queries.review(viewer, table)
    return replay.review_page(game.history, game.own_seats, comments)


@router.get("/tables/{table}/review/{number}/{square}")
async def try_move(
    hall: TheHall, viewer: TheViewer, table: str, number: int, square: str
) -> TrialJson:
    """The answer to a move in place of the step of this number. Nothing is stored."""
    game, trial = await hall.tables.queries.try_move(viewer, table, number, Square.parse(square))
    return {
        "verdict": trial.verdict,
        "text": tell_trial(trial, reader_seat(*game, number)),
        "best": str(trial.best),
        "chances": list(trial.chances),
        "steps": [encode.step(step) for step in trial.steps],
        "headline": replay.trial_headline(trial),
        "commentary": tell_line(trial),
        "notes": replay.chance_notes(trial.chances),
    }
