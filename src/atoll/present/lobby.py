"""The Atoms lobby: the viewer's games, the tables to join or watch, and the ladder of bots."""

from dataclasses import dataclass

from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card
from atoll.hall.actors import Viewer
from atoll.hall.pairing.service import LobbyView
from atoll.hall.ratings.service import Ladder
from atoll.hall.tables.queries import ListedTable
from atoll.language import gettext, listing, ngettext
from atoll.present.atoms.words import headline, seat_names
from atoll.present.opponents import why_not_start
from atoll.present.parts import Action
from atoll.present.terms import bot_manners, describe_terms


@dataclass(frozen=True, slots=True)
class ListedSeat:
    seat: int
    name: str
    player: int | None


@dataclass(frozen=True, slots=True)
class TableRow:
    id: str
    title: str
    """Its players, on one line."""
    seats: list[ListedSeat]
    """Those that are taken."""
    state: str
    terms: str
    calls: bool
    """Whether it waits for the viewer's move or answer."""
    action: Action


@dataclass(frozen=True, slots=True)
class LadderStep:
    level: int
    label: str
    manner: str
    beaten: bool


@dataclass(frozen=True, slots=True)
class LobbyPage:
    mine: list[TableRow]
    older: list[TableRow]
    """The viewer's games that keep nobody waiting, but for the newest."""
    waiting: list[TableRow]
    playing: list[TableRow]
    own_turn: bool
    """In any of `mine`."""
    ladder: list[LadderStep]
    ladder_note: str


def lobby_page(shown: LobbyView, viewer: Viewer, ladder: Ladder) -> LobbyPage:
    lobby, me = shown.lobby, viewer.id or 0
    older = [one for one in lobby.mine if one.card.state == "playing" and one.card.solo][1:]
    mine = [one for one in lobby.mine if one not in older]
    own = {one.card.id for one in lobby.mine}
    return LobbyPage(
        sorted((_own_row(one, shown, me) for one in mine), key=lambda row: not row.calls),
        [_own_row(one, shown, me) for one in older],
        [
            _open_row(one, shown, viewer)
            for one in lobby.waiting
            if one.card.id not in own and shown.avoided.isdisjoint(one.card.players)
        ],
        [
            _row(one, "", _visit(one.card, gettext("Watch")))
            for one in lobby.playing
            if one.card.id not in own
        ],
        any(shown.turns.get(one.card.id) in one.card.seats_of(me) for one in mine),
        [
            LadderStep(level, gettext("Level {level}", level=level), manner, level in ladder.beaten)
            for level, manner in enumerate(bot_manners(), 1)
        ],
        _ladder_note(ladder),
    )


def _row(table: ListedTable, state: str, action: Action, me: int = 0) -> TableRow:
    card, names = table.card, seat_names(table.labels)
    seats = [ListedSeat(n, names[n - 1], one.player) for n, one in enumerate(card.seats, 1) if one]
    others = [one.name for one in seats if one.player != me]
    if not me:
        title = ", ".join(others)
    else:
        title = gettext("with {names}", names=listing(others)) if others else gettext("Your table")
    calls = action.tone == "main"
    return TableRow(card.id, title, seats, state, describe_terms(card.terms), calls, action)


def _visit(card: Card, label: str, calls: bool = False) -> Action:
    return Action("open", label, link=f"t/{card.id}", tone="main" if calls else "plain")


def _own_row(table: ListedTable, shown: LobbyView, me: int) -> TableRow:
    card, turn = table.card, shown.turns.get(table.card.id)
    action = _visit(card, gettext("Open"))
    if turn in card.seats_of(me):
        state = gettext("Your turn")
        action = _visit(card, state, calls=True)
    elif Seat(me, reserved=True) in card.seats:
        state = gettext("A challenge") if card.challenge else gettext("A rematch is offered")
        action = _visit(card, gettext("Answer"), calls=True)
    elif card.state == "waiting" and card.challenge:
        state = gettext("Waiting for their answer")
    elif card.state == "waiting":
        missing = sum(not seat or seat.reserved for seat in card.seats)
        state = ngettext("Waiting for {count} player", "Waiting for {count} players", missing)
    elif turn and len(card.seats) == 2:
        state = str(headline(turn, table.labels[turn - 1], won=False))
    else:  # The list is not redrawn as the turn passes from one of them to the next.
        state = gettext("Others to move")
    return _row(table, state, action, me)


def _open_row(table: ListedTable, shown: LobbyView, viewer: Viewer) -> TableRow:
    card, free = table.card, table.card.seats.count(None)
    if not free:
        return _row(table, "", _visit(card, gettext("Watch")))
    join = Action(
        "join",
        gettext("Join"),
        {"do": "sit", "table": card.id},
        unavailable=why_not_start(viewer, shown.busy, card.terms),
    )
    return _row(table, ngettext("{count} open seat", "{count} open seats", free), join)


def _ladder_note(ladder: Ladder) -> str:
    if ladder.next in ladder.beaten:
        return gettext("You have beaten the top level.")
    if ladder.beaten:
        return gettext("Next on your ladder: level {level}.", level=ladder.next)
    return gettext("Beat a level with no hints or take-backs to earn its tick.")
