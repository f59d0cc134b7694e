"""Whom a league's new events concern. `season` is as it was before them."""

from collections.abc import Iterator

from atoll.games.sinkem import events
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.season import Season
from atoll.hall.chat import notices
from atoll.store import leagues, members, players
from atoll.store.database import Connection
from atoll.store.members import Membership


def note_members(connection: Connection, league: int, season: Season, caused: list[Event]) -> None:
    for event in caused if not season.options.practice else ():
        if isinstance(event, events.Invited | events.Awaited) or (
            isinstance(event, events.Joined) and not event.bot
        ):
            played = isinstance(event, events.Joined)
            members.note(connection, event.player, Membership(league, season.number, played))


def post_notices(connection: Connection, league: int, season: Season, caused: list[Event]) -> None:
    for event in caused:
        if notice := _notice(season, event):
            notices.post(connection, leagues.topic(league), event.at, notice)


def _notice(season: Season, event: Event) -> notices.Notice | None:
    match event:
        case events.Removed(player=player, void_points=void_points):
            has_fleet = player in season.captains or player in season.banned
            return notices.RemovedFromSeason(player, season.number, void_points and has_fleet)
        case events.Banned(player=player):
            return notices.OutByBan(player, season.number)
        case events.Unbanned(player=player):
            return notices.BackAfterBan(player, season.number)
    return None


def topics_of(league: int, season: Season, caused: list[Event]) -> set[str]:
    return {leagues.topic(league), *(t for event in caused for t in _topics(league, season, event))}


def _topics(league: int, season: Season, event: Event) -> Iterator[str]:
    """An ordinary shot, or one more fleet among many, changes only an inbox or two."""
    if isinstance(event, events.Awaited | events.Left):
        yield players.feed_topic(event.player)
    if season.options.battle and isinstance(event, events.Joined):
        yield from map(players.inbox_topic, season.rounds.awaited)
    if isinstance(event, events.Joined | events.Refitted | events.Invited | events.Removed):
        yield players.feed_topic(event.player)
    if isinstance(event, events.Removed | events.Changed):
        yield leagues.members_topic(league)
    if isinstance(event, events.Fired):
        yield players.inbox_topic(event.shooter)
        if event.sunk or season.room_left(event.target, event.at) == 1:
            yield players.inbox_topic(event.target)
            yield from _if_few_targets(league, season, event.at)
    elif isinstance(event, events.Joined | events.Refitted):
        yield from _if_few_targets(league, season, event.at)
    elif not isinstance(event, events.Invited):
        yield leagues.state_topic(league)


def _if_few_targets(league: int, season: Season, now: float) -> Iterator[str]:
    targets = (
        c for c in season.captains.values() if c.afloat and season.room_left(c.player, now) != 0
    )
    if sum(1 for _ in targets) <= 2:
        yield leagues.state_topic(league)
