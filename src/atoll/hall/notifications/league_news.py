"""What a league's channel is told. Its links open pages, and never carry an invitation.

The outbox holds which news is due, as JSON. It is put into words when it is sent, so a post that
had to wait gives no name that has been changed meanwhile.
"""

from msgspec import Struct, json

from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.leagues import digest
from atoll.hall.leagues.digest import LogPart, PlayedDay, tell_end, tell_leaders
from atoll.hall.notifications.channel_post import ChannelPost
from atoll.store import hall_settings
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

_LEADERS = 10


class DayNews(Struct, frozen=True, tag_field="kind", tag="day"):
    log: int
    day: LogPart


class SeasonNews(Struct, frozen=True, tag_field="kind", tag="season"):
    log: int
    last_day: LogPart | None
    """If its news has not been told."""


QueuedNews = DayNews | SeasonNews | ChannelPost

_DECODER: json.Decoder[QueuedNews] = json.Decoder(QueuedNews)


def stored(news: QueuedNews) -> str:
    return json.encode(news).decode()


def worded(connection: Connection, league: LeagueRow, body: str) -> ChannelPost:
    news, page = _DECODER.decode(body), league_page(connection, league.id)
    match news:
        case DayNews(log=log, day=day):
            return _day_post(league.name, page, digest.read_day(connection, log, day))
        case SeasonNews(log=log, last_day=day):
            last = digest.read_day(connection, log, day) if day else None
            return _season_post(league.name, page, *digest.read_result(connection, log), last)
    return news


def league_page(connection: Connection, league: int) -> str | None:
    """None if the hall has never been served on the web."""
    site = hall_settings.get(connection, "link")
    return f"{site}l/{league}" if site else None


def trial_post(league: str, page: str | None) -> ChannelPost:
    text = f"Sink'em, league {league}: this is a test. The league's news will come here."
    return ChannelPost(text, (("Open the league", page),) if page else ())


def _day_post(league: str, page: str | None, day: PlayedDay) -> ChannelPost:
    lines = [
        f"Sink'em, league {league}: {day.name}",
        *day.news,
        "",
        f"Season {day.scoreboard.season}, after {day.of_season or 'that day'}",
        *tell_leaders(day.scoreboard, _LEADERS),
    ]
    return ChannelPost("\n".join(lines), (("Fire your shots", page),) if page else ())


def _season_post(
    league: str, page: str | None, board: Scoreboard, options: Options, last: PlayedDay | None
) -> ChannelPost:
    """With the news of its `last` day, so that nothing about the season comes after this."""
    following = board.season + 1
    invitation = f"Season {following} is open, and everybody starts level. Hide a fleet to play."
    if options.invite_only:
        invitation += " Newcomers need the organiser's invitation."
    lines = [f"Sink'em, league {league}: {tell_end(board)}", invitation]
    if board.ranking:
        lines += ["", "Final scores", *tell_leaders(board, _LEADERS)]
    if last:
        lines += ["", last.name, *last.news]
    links = (
        (f"Recap of season {board.season}", f"{page}/seasons/{board.season}"),
        (f"Enter season {following}", f"{page}"),
    )
    return ChannelPost("\n".join(lines), links if page else ())
