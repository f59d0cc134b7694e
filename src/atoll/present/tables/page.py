"""A whole table: what is said to everybody, and each player's own part.

All watchers share one part, and nothing here depends on the time of reading. So one `TablePage`
does for everybody who follows the table in one language, however many they are.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from atoll.games.atoms.online import events
from atoll.games.atoms.online.table import Table
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext, listing, ngettext
from atoll.present.atoms import words
from atoll.present.atoms.words import Headline
from atoll.present.parts import Action
from atoll.present.tables import game, waiting_room
from atoll.present.tables.game import Claim
from atoll.present.tables.waiting_room import WaitingRoom
from atoll.present.terms import describe_terms

WATCHER = 0
"""In place of a player's id, for anybody with no seat."""


@dataclass(frozen=True, slots=True)
class TablePart:
    player: int
    """0 for the watchers' part."""
    headline: Headline
    actions: tuple[Action, ...] = ()
    notice: str = ""
    """What stands for now: a first move that is awaited, a level beaten, a rematch's fate."""
    why_no_move: str = ""
    claim: Claim | None = None
    room: WaitingRoom | None = None


@dataclass(frozen=True, slots=True)
class TablePage:
    title: str
    terms: str
    short_clock: bool
    names: list[str]
    notes: list[str]
    """For beside each seat's name."""
    commentary: str
    news: str
    """Of this event, to show for a moment."""
    parts: list[TablePart]
    """The watchers' first, then each player's."""


def table_page(update: TableUpdate) -> TablePage:
    table, card, names = update.table, update.table.card, words.seat_names(update.labels)
    if card.state == "waiting":
        title = gettext("Atoms table")
    elif len(names) == 2:
        title = gettext("{name} v {other}", name=names[0], other=names[1])
    else:
        title = listing(names)
    left = {one.seat: words.leaving_note(one.why) for one in table.left}
    return TablePage(
        title=title,
        terms=describe_terms(card.terms),
        short_clock=card.terms.live,
        names=names,
        notes=[
            gettext("invited") if seat and seat.reserved else left.get(number, "")
            for number, seat in enumerate(card.seats, 1)
        ],
        commentary=commentary(update),
        news=news(update),
        parts=[_part(update, names, player) for player in (WATCHER, *sorted(card.players))],
    )


def situation(update: TableUpdate) -> Hashable:
    """A table's pages differ only in `commentary` and `news` while its card, its names and this are
    the same. So a game of two has two situations, for all but its first moves.
    """
    table, game = update.table, update.table.game
    moved = table.movers, table.earlier is None, update.claimable_at is None
    offers = table.closes, table.rematch, update.rematch_state
    return game.turn, game.out, table.left, *moved, *offers


def table_part(update: TableUpdate, player: int) -> TablePart:
    return _part(update, words.seat_names(update.labels), player)


def _part(update: TableUpdate, names: list[str], player: int) -> TablePart:
    table, card = update.table, update.table.card
    if card.state == "closed":
        off, closed = gettext("This challenge is off"), gettext("This table has closed")
        return TablePart(player, Headline(None, off if card.challenge else closed))
    if card.state == "waiting":
        gone = (gettext("{name} won't be playing the rematch.", name=one) for one in update.gone)
        return TablePart(
            player,
            Headline(None, waiting_room.title(card, names, player)),
            waiting_room.while_waiting(table, player),
            " ".join(gone),
            room=waiting_room.waiting_room(update, names, player),
        )
    outcome, seat = card.outcome, table.game.turn or table.game.winner or 1
    headline = words.headline(seat, names[seat - 1], bool(outcome), card.seats_of(player) == [seat])
    why_no_move = game.why_no_move(table, names, player)
    if not outcome:
        actions, claim = game.while_playing(table, names, player), game.claim(update, names, player)
        awaited = _first_move(table, names[seat - 1], own=not why_no_move)
        return TablePart(player, headline, actions, awaited, why_no_move, claim)
    if not outcome.has_result:
        headline = words.no_result_headline(outcome.how)
    notice = _rematch_news(update)
    if card.level_beaten and player in card.players and not notice:
        notice = gettext("You beat level {level} with no help.", level=card.level_beaten)
    return TablePart(player, headline, game.afterwards(update, player), notice, why_no_move)


def ending(update: TableUpdate) -> str:
    """The outcome in words. Empty until there is one."""
    table, outcome = update.table, update.table.card.outcome
    if not outcome:
        return ""
    return words.tell_outcome(outcome, words.seat_names(update.labels), table.left, update.stop)


def commentary(update: TableUpdate) -> str:
    """What this event did, or else how things stand."""
    table, card, event = update.table, update.table.card, update.event
    names, left = words.seat_names(update.labels), {one.seat: one.why for one in table.left}
    if card.state == "closed":
        if card.challenge:
            return gettext("It was withdrawn, or not accepted in time.")
        return gettext("Its game never started.")
    if card.outcome and not card.outcome.has_result:
        return ending(update)
    if isinstance(event, events.TookBack):
        return gettext("The move was taken back.")
    if update.seat and (move := event.move if isinstance(event, events.Left) else table.last):
        had_atoms = set(update.waves[0].before.owners) - left.keys() if update.waves else set()
        out = [names[seat - 1] for seat in table.game.out if seat in had_atoms]
        return words.tell_move(names[update.seat - 1], move, update.waves, out)
    if card.outcome:
        moves, last_out = table.moves - len(left), table.game.out[-1]
        took = ngettext("The game took {count} move.", "The game took {count} moves.", moves)
        why = left.get(last_out)
        return f"{words.tell_leaving(names[last_out - 1], why)} {took}" if why else took
    if table.last:
        return gettext("The last move was {square}.", square=table.last)
    if table.opened.opening:
        return gettext("Playing on from a position of an earlier game.")
    if table.opened.first_move:
        return ""
    return gettext("Add atoms to a square until it bursts. The last colour left wins.")


def news(update: TableUpdate) -> str:
    if isinstance(update.event, events.Delayed) and update.table.mover:
        return gettext("The hall was out of reach, so this move has more time.")
    return _rematch_news(update) if isinstance(update.event, events.Rematched) else ""


def _rematch_news(update: TableUpdate) -> str:
    return {
        None: "",
        "offered": gettext("A rematch is on offer."),
        "begun": gettext("The rematch has begun."),
        "declined": gettext("The rematch was declined."),
        "closed": gettext("The offer of a rematch has ended."),
    }[update.rematch_state]


def _first_move(table: Table, name: str, own: bool) -> str:
    """What the clock is counting, while a player has yet to turn up."""
    if not table.awaits_arrival(table.game.turn or 0):
        return ""
    if table.card.tournament:
        if own:
            return gettext("Make your first move in time, or the game is forfeited.")
        return gettext("The game is forfeited unless {name} makes a first move in time.", name=name)
    if own:
        return gettext("Make your first move in time, or the game is called off.")
    return gettext("The game is called off unless {name} makes a first move in time.", name=name)
