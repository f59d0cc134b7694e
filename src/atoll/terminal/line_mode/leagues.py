"""Replies about leagues that need no visit to one."""

from typing import Any

from atoll.games.sinkem.views import Day, Scoreboard
from atoll.games.words import count
from atoll.hall.leagues.views import ListedLeague
from atoll.terminal.line_mode.dialogue import Reply
from atoll.terminal.sinkem import words


def scores_reply(board: Scoreboard, today: Day) -> Reply:
    day = words.season_day(today).lower()
    running = f"Season {board.season}, {day}." if day else f"Season {board.season}."
    running += f" {words.last_day(today)}." if today.last_day else ""
    lines = [words.tell_result(board) if board.ending else running]
    lines += [
        f"{s.place}. {s.title}, {count(s.score, 'point')}, {count(s.ships_left, 'ship')} afloat."
        for s in board.ranking
    ] or ["Nobody has entered a fleet."]
    scores = [
        {"name": s.name, "score": s.score, "ships_left": s.ships_left, **bot_fields(s.level)}
        for s in board.ranking
    ]
    winners = [standing.name for standing in board.winners] if board.ending else None
    fields = {"season": board.season, "scores": scores, "winners": winners}
    return Reply(fields | season_day_fields(today), "\n".join(lines))


def leagues_reply(listed: list[ListedLeague]) -> Reply:
    fields = [
        {
            "name": one.summary.name,
            "season": one.summary.season,
            "state": one.summary.state,
            "fleets": one.summary.fleets,
            "has_fleet": one.has_fleet,
            "shots_left": one.shots_left,
        }
        for one in listed
    ]
    lines = [f"{one.summary.name}: {words.tell_listed(one)}." for one in listed]
    advice = "To play in one, quit, and add --league NAME to your command."
    return Reply({"leagues": fields}, "\n".join([*lines, advice]))


def season_day_fields(day: Day) -> dict[str, Any]:
    told = {"season_day": day.season_day, "season_days": day.options.season_days}
    last = {"last_day": day.last_day.day.isoformat()} if day.last_day else {}
    return (told if day.season_day else {}) | last


def bot_fields(level: int) -> dict[str, Any]:
    return {"bot": True, "level": level} if level else {}
