"""The posts to a league's channel. Their links open pages, and never carry an invitation."""

from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.leagues.digest import PlayedDay
from atoll.hall.notifications.channel_post import ChannelPost
from atoll.hall.notifications.league_news import LeagueReport
from atoll.language import gettext, ngettext
from atoll.present.sinkem.digest import day_name, day_news
from atoll.present.sinkem.words import count_points, describe_result

_LEADERS = 10

_Links = list[tuple[str, str]]
"""Each is a label, and a path from the league's page."""


def word_post(report: LeagueReport) -> ChannelPost:
    if report.result:
        lines, links = _season(*report.result, report.day)
    elif report.day:
        lines, links = _day(report.day), [(gettext("Fire your shots"), "")]
    else:
        lines = [gettext("this is a test. The league's news will come here.")]
        links = [(gettext("Open the league"), "")]
    heading = gettext("Sink'em, league {league}", league=report.league)
    urls = tuple((label, report.page + path) for label, path in links if report.page)
    return ChannelPost(f"{heading}: " + "\n".join(lines), urls)


def _day(day: PlayedDay) -> list[str]:
    season = day.scoreboard.season
    after = gettext("Season {number}, after that day", number=season)
    if day.number:
        after = gettext(
            "Season {number}, after day {day} of {days}",
            number=season,
            day=day.number,
            days=day.season_days,
        )
    return [day_name(day.when), *day_news(day), "", after, *_leaders(day.scoreboard)]


def _season(
    board: Scoreboard, options: Options, last: PlayedDay | None
) -> tuple[list[str], _Links]:
    """With the news of its `last` day, so that nothing about the season comes after this."""
    following = board.season + 1
    invitation = gettext(
        "Season {number} is open, and everybody starts level. Hide a fleet to play.",
        number=following,
    )
    if options.invite_only:
        invitation += " " + gettext("Newcomers need the organiser's invitation.")
    lines = [describe_result(board), invitation]
    if board.ranking:
        lines += ["", gettext("Final scores"), *_leaders(board)]
    if last:
        lines += ["", day_name(last.when), *day_news(last)]
    return lines, [
        (gettext("Recap of season {number}", number=board.season), f"/seasons/{board.season}"),
        (gettext("Enter season {number}", number=following), ""),
    ]


def _leaders(board: Scoreboard) -> list[str]:
    lines = []
    for one in board.ranking[:_LEADERS]:
        left = ngettext("{count} ship left", "{count} ships left", one.ships_left)
        fleet = left if one.ships_left else gettext("sunk")
        lines.append(f"{one.place}. {one.title}: {count_points(one.score)}, {fleet}")
    if (rest := len(board.ranking) - _LEADERS) > 0:
        lines.append(ngettext("And {count} more player.", "And {count} more players.", rest))
    return lines
