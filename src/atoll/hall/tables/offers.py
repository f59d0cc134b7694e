"""Ending what players have offered or been offered: seeks, challenges, rematches and seats.

All of it happens in the transaction that gives the cause, under the hall's write lock.
"""

from collections.abc import Collection
from functools import partial

from atoll.games.atoms.online import commands, events
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Event
from atoll.games.atoms.online.table import Card, Table
from atoll.games.sinkem import battle
from atoll.games.sinkem.events import Left
from atoll.hall.chat import notices
from atoll.hall.leagues.effects import topics_of
from atoll.hall.tables import stored
from atoll.store import battles, blocks, leagues, players, seeks, tables
from atoll.store.database import Connection, announce


def lapse(connection: Connection, who: Collection[int], now: float) -> None:
    """End these players' other short-clock offers, now that a short-clock game has begun."""
    sought = seeks.sought_among(connection, who)
    seeks.remove(connection, sorted(player for player, terms in sought.items() if terms.live))
    for league, player in battles.among(connection, who, playing=False):
        _leave_battle(connection, league, player, now)
    waiting = {player for card in _waiting(connection, *who) for player in card.players}
    for player in sorted(waiting.intersection(who)):
        for card in _waiting(connection, player):
            if card.terms.live and not _stays_open(card, player):
                _leave(connection, card, player, now)
                notices.post(
                    connection, tables.topic(card.id), now, notices.PlayingElsewhere(player)
                )


def end_with_blocked(connection: Connection, blocker: int, now: float) -> None:
    """Part a player from those whom they have blocked, at every table that has not begun."""
    unwanted = blocks.kept_away(connection, blocker)
    for card in _waiting(connection, blocker):
        if here := card.players & unwanted:
            # Only a host may turn others away. At anybody else's table, the blocker leaves.
            for player in sorted(here) if card.host == blocker else [blocker]:
                _leave(connection, card, player, now)


def _leave_battle(connection: Connection, league: int, player: int, now: float) -> None:
    """One that is gathering. The player's own seek or challenge ends, and any other goes on."""
    row, (log, season) = leagues.get(connection, league), leagues.running(connection, league)
    is_offer = season.number == 1 and (season.rounds.seeking or player in season.rounds.awaited)
    if is_offer and row and row.organiser == player and len(battle.gathered(season) | {player}) < 3:
        announce(connection, *map(players.feed_topic, battle.gathered(season)))
        battles.call_off(connection, league)
    elif player in battle.gathered(season):
        leagues.append(connection, log, season.length, [left := Left(now, player)])
        battles.put(connection, league, now + battle.GATHERING_SECONDS, False, False)
        announce(connection, *topics_of(league, season, [left]))


def _waiting(connection: Connection, *who: int) -> list[Card]:
    return [card for card, _ in tables.unfinished(connection, *who) if card.state == "waiting"]


def _stays_open(card: Card, player: int) -> bool:
    """Whether it is the player's own table, whose link they have sent to friends.

    Nobody can sit down there until the host is free again.
    """
    return card.host == player and not card.public and not _is_offer(card)


def _is_offer(card: Card) -> bool:
    return any(seat and seat.reserved for seat in card.seats)


def _leave(connection: Connection, card: Card, player: int, now: float) -> None:
    stored.change(connection, card.id, partial(_without, player=player, now=now))


def _without(table: Table, player: int, now: float) -> Event | None:
    """Close a challenge, a rematch of two, or the player's own table. Otherwise free the seat."""
    card = table.card
    if card.state != "waiting":
        return None
    if _is_offer(card) and len(card.players) == 2:
        return events.Closed(now, "")
    return commands.stand(table, Act(player, now))
