"""A table before its game: an invitation, a challenge or a rematch."""

from dataclasses import dataclass

from atoll.games.atoms.online import commands
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card, Table
from atoll.games.refusal import refusal_of
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext, ngettext, pgettext
from atoll.present.parts import TIME, Action, Question, Timer, offered
from atoll.present.tables.game import command
from atoll.present.terms import describe_game_length


@dataclass(frozen=True, slots=True)
class WaitingRoom:
    about: str
    """Who can find the table, or how long a challenge's game takes."""
    advice: str
    expiry: Timer | None
    invites: bool
    """Whether to hand out the table's link."""
    seat_actions: tuple[Action | None, ...]
    """The host's, for each seat. The command of `add_bot` needs a `level`."""


def title(card: Card, names: list[str], player: int) -> str:
    host = names[card.seats_of(card.host)[0] - 1]
    if card.challenge:
        other = names[2 - card.seats_of(card.host)[0]]
        if player == card.host:
            return gettext("Waiting for {name} to answer", name=other)
        if player in card.players:
            return gettext("{name} challenges you", name=host)
        return gettext("{name} challenges {other}", name=host, other=other)
    if _may_sit(card, player):
        return gettext("{name} invites you to Atoms", name=host)
    missing = sum(not seat or seat.reserved for seat in card.seats)
    return ngettext("Waiting for {count} more player", "Waiting for {count} more players", missing)


def waiting_room(update: TableUpdate, names: list[str], player: int) -> WaitingRoom:
    table, card = update.table, update.table.card
    if card.challenge:
        advice = gettext("You needn't wait here.")
        if card.terms.live:
            advice = gettext("Stay anywhere in the hall, and you'll be called when they accept.")
        expiry = Timer.of(gettext("It expires in {time}.", time=TIME), table.due or 0)
        about = describe_game_length(card.terms)
        return WaitingRoom(about, advice if player == card.host else "", expiry, False, ())
    return WaitingRoom(
        about=gettext("It is in the lobby.") if card.public else gettext("It is by invitation."),
        advice="",
        expiry=None,
        invites=Seat(player) in card.seats,
        seat_actions=tuple(
            _for_seat(table, seat, name, player) for seat, name in enumerate(names, 1)
        ),
    )


def while_waiting(table: Table, player: int) -> tuple[Action, ...]:
    card = table.card
    label = gettext("Accept") if card.challenge else gettext("Take a seat")
    sit = Action("sit", label, command(table, "sit"), tone="main")
    refusal = refusal_of(commands.start, table, Act(player, 0))
    start = Action(
        "start",
        gettext("Start without the rest"),
        command(table, "start"),
        unavailable=str(refusal or ""),
        key="s",
        tone="main",
    )
    return offered(
        _may_sit(card, player) and sit,
        player == card.host and not card.challenge and start,
        player in card.players and _stand(table, player),
    )


def _may_sit(card: Card, player: int) -> bool:
    return Seat(player) not in card.seats and (player in card.players or None in card.seats)


def _stand(table: Table, player: int) -> Action:
    card, question = table.card, None
    if player != card.host:
        label = gettext("Leave the table") if Seat(player) in card.seats else gettext("Decline")
    elif card.challenge:
        label = pgettext("challenge", "Withdraw")
    else:
        label, detail = gettext("Close the table"), gettext("Its link will stop working.")
        question = Question(gettext("Close this table?"), detail, gettext("Close it"))
    return Action("stand", label, command(table, "stand"), question=question, key="x")


def _for_seat(table: Table, seat: int, name: str, player: int) -> Action | None:
    own = seat in table.card.seats_of(player)
    if own or refusal_of(commands.set_seat, table, Act(player, 0), seat, None):
        return None
    if not table.card.seats[seat - 1]:
        add = command(table, "set_seat", seat=seat, if_free=True)
        return Action("add_bot", gettext("Add bot"), add)
    free, whole = command(table, "set_seat", seat=seat), gettext("Remove {name}", name=name)
    return Action(f"remove_{seat}", gettext("Remove"), free, full_label=whole, key=str(seat))
