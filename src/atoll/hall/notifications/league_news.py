"""What a league's channel is told.

The outbox holds which news is due, as JSON. It is put into words when it is sent, so a post that
had to wait gives no name that has been changed meanwhile.
"""

from typing import NamedTuple

from msgspec import Struct, json

from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.leagues import digest
from atoll.hall.leagues.digest import LogPart, PlayedDay
from atoll.hall.notifications.channel_post import ChannelPost
from atoll.store import hall_settings
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow


class LeagueReport(NamedTuple):
    """The facts of one post. With neither a `day` nor a `result`, it is a test."""

    league: str
    page: str | None
    """None if the hall has never been served on the web."""
    day: PlayedDay | None = None
    result: tuple[Scoreboard, Options] | None = None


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


def report(connection: Connection, league: LeagueRow, body: str) -> LeagueReport | ChannelPost:
    """What was queued, as it is now. A release before this one queued its posts in words."""
    match news := _DECODER.decode(body):
        case DayNews(log=log, day=day):
            return trial(connection, league)._replace(day=digest.read_day(connection, log, day))
        case SeasonNews(log=log, last_day=day):
            return trial(connection, league)._replace(
                day=digest.read_day(connection, log, day) if day else None,
                result=digest.read_result(connection, log),
            )
    return news


def trial(connection: Connection, league: LeagueRow) -> LeagueReport:
    site = hall_settings.get(connection, "link")
    return LeagueReport(league.name, f"{site}l/{league.id}" if site else None)
