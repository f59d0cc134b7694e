"""Who may start a game with whom, now. Every way to start a game comes through here.

A table gets its players when it is opened (`opening.open_table`) and while it is waiting
(`store_while_waiting`). Both call `admit` under the hall's write lock, in the transaction that
stores the seats, so two processes can't each start a game for the same player. A tournament's round
(`opening.open_round`) calls `admit_to_round` in the same way. A Sink'em battle gathers under the
same lock, and asks here through `leagues.battle_places`.
"""

from collections.abc import Collection, Iterable

from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import Terms
from atoll.games.refusal import Refusal
from atoll.games.sinkem import battle
from atoll.hall.tables import offers, stored
from atoll.language import gettext
from atoll.store import battles, blocks, leagues, players, tables
from atoll.store.database import Connection
from atoll.store.tables import PendingEvent


def why_not(
    connection: Connection,
    asker: int | None,
    others: Collection[int],
    terms: Terms,
    table: str = "",
) -> Refusal | None:
    """Why these players can't have a game on these terms now, in words for the `asker`.

    `table` is where they would play. With no asker, a tournament has paired them. Blocks don't
    count then, or a block would be a way to avoid a rival.
    """
    everybody = list(dict.fromkeys([asker, *others] if asker else others))
    accounts = players.some(connection, everybody)
    for account in accounts.values():
        if account.banned:
            why = gettext("{name} can't play in this hall any more.", name=account.name)
            return Refusal("unknown_player", why)
    for one in everybody if asker else ():
        for other in sorted(blocks.kept_away(connection, one) & accounts.keys()):
            return Refusal("blocked", _tell_block(asker, accounts[one], accounts[other]))
    busy = occupied(connection, everybody, terms, table)
    if asker in busy:
        why = gettext("You are already in a game with a short clock. Finish it first.")
        return Refusal("already_playing", why)
    if busy:
        why = gettext(
            "{name} is in a game with a short clock. Try when it is over.",
            name=accounts[min(busy)].name,
        )
        return Refusal("already_playing", why)
    return None


def check(
    connection: Connection,
    asker: int | None,
    others: Collection[int],
    terms: Terms,
    table: str = "",
) -> None:
    """Raise the refusal that `why_not` gives."""
    if refusal := why_not(connection, asker, others, terms, table):
        raise refusal


def occupied(
    connection: Connection, who: Iterable[int], terms: Terms, besides: str = ""
) -> set[int]:
    """Those whom another short-clock game keeps from starting one on these terms."""
    if not terms.live:
        return set()
    people = _people(connection, who)
    # Whoever is sunk or out of a battle is free to go while the others fight on.
    return {
        player
        for league, player in battles.among(connection, people, playing=True)
        if battle.is_fighting(leagues.running(connection, league)[1], player)
    } | {
        player
        for card, _ in tables.unfinished(connection, *people)
        for player in card.players & people
        if card.id != besides and _is_on_short_clock(connection, card, player)
    }


def admit(connection: Connection, card: Card, asker: int, now: float) -> None:
    """Check a table whose seats were just stored. If its game has begun, other offers lapse."""
    check(connection, None if card.tournament else asker, card.players, card.terms, card.id)
    if card.state == "playing" and card.terms.live:
        offers.lapse(connection, _people(connection, card.players), now)


def admit_to_round(connection: Connection, who: Collection[int], terms: Terms, now: float) -> None:
    """As `admit`, for all whom a tournament has paired, just before their seats are stored."""
    check(connection, None, who, terms)
    if terms.live:
        offers.lapse(connection, _people(connection, who), now)


def store_while_waiting(connection: Connection, entry: PendingEvent) -> bool:
    """Store an event of a table that has not begun. False if another process got in first."""
    if tables.append(connection, [entry]) != [True]:
        return False
    before, after = entry.before.card, entry.after.card
    newcomers = _seated(after) - _seated(before)
    if newcomers or after.state == "playing":
        # With no newcomer, it was the host who started the game or gave a bot the last seat.
        admit(connection, after, min(newcomers, default=after.host), entry.event.at)
    return True


def _people(connection: Connection, who: Iterable[int]) -> set[int]:
    """Without the bot accounts, which may play as many games as they can keep up with."""
    everybody = set(who)
    return everybody - players.owners(connection, everybody).keys()


def _seated(card: Card) -> set[int]:
    return {seat.player for seat in card.seats if seat and seat.player and not seat.reserved}


def _is_on_short_clock(connection: Connection, card: Card, player: int) -> bool:
    if card.state != "playing" or not card.terms.live:
        return False
    if len(card.seats) == 2:
        return True
    # Whoever is out is free to go while the others play on, unless a take-back could undo that.
    table = stored.load(connection, card.id)
    return table.earlier is not None or not set(card.seats_of(player)) <= set(table.game.out)


def _tell_block(asker: int | None, blocker: players.Player, blocked: players.Player) -> str:
    if asker == blocker.id:
        if blocked.owner:
            return gettext(
                "You have blocked {name} or its owner. Unblock them to play.", name=blocked.name
            )
        return gettext("You have blocked {name}. Unblock them to play.", name=blocked.name)
    if asker == blocked.id:
        return gettext("{name} is not taking games with you.", name=blocker.name)
    return gettext("Two of the players at this table can't play each other.")
