"""Replies about scores, finished seasons and the list of leagues."""

from typing import Any

from atoll.games.sinkem.views import Day, Scoreboard
from atoll.hall.leagues.views import ListedLeague
from atoll.language import gettext, ngettext
from atoll.present.sinkem.listing import brief_facts
from atoll.present.sinkem.recap import explain_luck, luck_figures, recap_page
from atoll.present.sinkem.seasons import seasons_page
from atoll.present.sinkem.words import count_points, describe_result, describe_season
from atoll.terminal.line_mode.dialogue import Reply
from atoll.terminal.sinkem.visit import LeagueVisit


def scores_reply(board: Scoreboard, today: Day) -> Reply:
    running = describe_season(board.season, today.season_day, today.options.season_days) + "."
    running += f" {today.last_day.text}." if today.last_day else ""
    lines = [describe_result(board) if board.ending else running]
    lines += [
        f"{s.place}. {s.title}, {count_points(s.score)}, "
        + ngettext("{count} ship afloat.", "{count} ships afloat.", s.ships_left)
        for s in board.ranking
    ] or [gettext("Nobody has entered a fleet.")]
    scores = [
        {"name": s.name, "score": s.score, "ships_left": s.ships_left, **bot_fields(s.level)}
        for s in board.ranking
    ]
    winners = [s.name for s in board.winners if not board.no_result] if board.ending else None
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
    lines = [f"{one.summary.name}: {', '.join(brief_facts(one))}." for one in listed]
    advice = gettext("To play in one, quit, and add --league NAME to your command.")
    return Reply({"leagues": fields}, "\n".join([*lines, advice]))


async def recap_reply(visit: LeagueVisit, season: int) -> Reply:
    told = await visit.hall.recaps.season(visit.actor, visit.league.id, season)
    page, names = recap_page(told, visit.actor.id), told.names
    lines = [f"{page.title}. {page.winner}. {page.outcome}", f"{page.facts}."]
    lines += [f"{one.label}, {one.points}." for one in page.ranking]
    lines += [f"{h.title}: {feat.name}, {feat.text}." for h in page.honours for feat in h.feats]
    if page.has_shots:
        lines.append(gettext("Type luck {number} for each player's luck and aim.", number=season))
    honours = [
        {"kind": kind, "name": names[one.player], "amount": one.amount, "out_of": one.out_of}
        for kind, feats in told.recap.honours
        for one in feats
    ]
    winners = [names[one.player] for one in told.recap.result.winners]
    return Reply({"season": season, "winners": winners, "honours": honours}, "\n".join(lines))


async def luck_reply(visit: LeagueVisit, season: int) -> Reply:
    players = await visit.hall.recaps.luck(visit.actor, visit.league.id, season)
    lines, fields = [], []
    for one in players:
        (hits, aim, luck), of = luck_figures(one), one.shooting
        lines.append(
            gettext(
                "{name}: hits {hits}, aim {aim}, luck {luck}.",
                name=one.name,
                hits=hits,
                aim=aim,
                luck=luck,
            )
        )
        figures = {"aim": round(of.aim, 3), "luck": round(of.luck, 2)}
        fields.append({"name": one.name, "shots": of.shots, "hits": of.hits, **figures})
    text = "\n".join([*lines, explain_luck()]) if lines else gettext("Not a shot was fired.")
    return Reply({"season": season, "luck": fields}, text)


async def seasons_reply(visit: LeagueVisit) -> Reply:
    table = await visit.hall.recaps.table(visit.actor, visit.league.id)
    page, names = seasons_page(table, visit.actor.id), table.names
    lines = [page.running, page.none_yet]
    lines += [f"{one.title}, {one.dates}: {one.result}." for one in page.seasons]
    lines += [gettext("All-time standings") + ":"] * bool(page.standings)
    lines += [f"{one.place}. {one.label}: {one.summary}." for one in page.standings]
    seasons = [
        {"season": one.season, "winners": [names[winner.player] for winner in one.winners]}
        for one in table.seasons
    ]
    standings = [
        {"name": names[one.player], "wins": one.wins, "seasons": one.seasons, "points": one.points}
        for one in table.careers
    ]
    return Reply({"seasons": seasons, "standings": standings}, "\n".join(filter(None, lines)))


def season_day_fields(day: Day) -> dict[str, Any]:
    told = {"season_day": day.season_day, "season_days": day.options.season_days}
    last = {"last_day": day.last_day.day.isoformat()} if day.last_day else {}
    return (told if day.season_day else {}) | last


def bot_fields(level: int) -> dict[str, Any]:
    return {"bot": True, "level": level} if level else {}
