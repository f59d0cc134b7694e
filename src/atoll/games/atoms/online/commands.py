"""What may be done at a table. Each command returns the event it causes, if any, or refuses."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from atoll.games.atoms.board import index
from atoll.games.atoms.game import Game
from atoll.games.atoms.history import WhyLeft, moved_on
from atoll.games.atoms.online import events
from atoll.games.atoms.online.absence import CLOCK_DRIFT, Downtime, abandoned_at, claimable_at
from atoll.games.atoms.online.events import Event, Opened, Seat, Seats
from atoll.games.atoms.online.table import Table
from atoll.games.atoms.online.terms import DAY, Terms
from atoll.games.atoms.record import parse_move
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import Unit, amount, gettext

_LONGEST_FRESH_START = 3600
_TO_RECONNECT = 15
"""The least that a bank is given after an outage. It keeps none of the extra."""
_SETTLING_SECONDS = 60
"""What looked like an outage may be a clock set wrongly ahead, so no table closes at once."""


class Act(NamedTuple):
    """Who gives a command, when, and under which id."""

    player: int
    at: float
    command: str = ""


class Uptime(NamedTuple):
    """Players could reach the hall from `since`, and as far as is known yet, until `until`."""

    since: float
    until: float
    downtime: Downtime = Downtime()
    """The outages before that."""


def open_table(
    act: Act, seats: Seats, terms: Terms, public: bool, opening: Sequence[str] = ()
) -> Opened:
    terms = terms.checked()
    if Seat(act.player) not in seats:
        raise Refusal("bad_seat", gettext("Take one of the table's seats yourself."))
    moves = tuple(str(parse_move(move)) for move in opening)
    opened = replace(_opened(act, seats, terms, public), opening=moves)
    if Table.open("", opened).game.winner:
        raise Refusal(
            "game_over", gettext("Those moves finish the game. Play on from an earlier one.")
        )
    return opened


def open_paired(
    act: Act, seats: Seats, terms: Terms, tournament: str | None = None, chat: bool = True
) -> Opened:
    """A game that the hall has paired. Whoever doesn't turn up for it is soon out."""
    opened = _opened(act, seats, terms, public=tournament is None)
    return replace(opened, first_move=terms.first_move, tournament=tournament, chat=chat)


def open_challenge(act: Act, other: int, terms: Terms, moves_first: bool) -> Opened:
    if other == act.player:
        raise Refusal("bad_player", gettext("You can't challenge yourself."))
    terms, seats = terms.checked(), (Seat(act.player), Seat(other, reserved=True))
    opened = _opened(act, seats if moves_first else seats[::-1], terms, public=False)
    return replace(opened, first_move=terms.first_move if terms.live else None, challenge=True)


def open_rematch(table: Table, act: Act) -> Opened:
    """The same table, with the second seat moving first, and people's seats kept for them."""
    _own_seats(table, act)
    if table.card.state != "over":
        raise Refusal("not_over", gettext("A rematch comes after the game."))
    if table.card.tournament:
        raise Refusal(
            "not_allowed", gettext("A tournament's game has no rematch. Challenge them instead.")
        )
    old = table.card.seats if table.opened.opening else table.card.seats[1:] + table.card.seats[:1]
    seats = tuple(s and replace(s, reserved=s.player not in (None, act.player)) for s in old)
    opened = replace(table.opened, first_move=None, challenge=False)
    return replace(opened, at=act.at, command="", host=act.player, seats=seats)


def link_rematch(table: Table, act: Act, rematch: str) -> Event | None:
    return None if table.rematch == rematch else events.Rematched(act.at, "", rematch)


def sit(table: Table, act: Act, seat: int | None = None) -> Event | None:
    """Take a free seat, or accept those that are kept for one."""
    seats, own = table.card.seats, table.card.seats_of(act.player)
    kept = [n for n in own if seats[n - 1] != Seat(act.player)]
    if own and not kept:
        return arrive(table, act)
    _waiting(table)
    free = [n for n, taken in enumerate(seats, 1) if not taken and seat in (None, n)]
    if not kept and not free:
        if seat is None:
            raise Refusal("seat_taken", gettext("The table is full. You can watch."))
        why = gettext("Seat {seat} is not free. You can watch.", seat=quote(seat))
        raise Refusal("seat_taken", why)
    return _seat(table, act, kept or free[:1], Seat(act.player))


def arrive(table: Table, act: Act) -> Event | None:
    """Note that a player has come to a tournament's game in which it is not yet their move."""
    awaited = [seat for seat in table.card.seats_of(act.player) if table.must_come(seat)]
    return events.CameToTable(act.at, act.command, awaited[0]) if awaited else None


def stand(table: Table, act: Act) -> Event:
    own = _own_seats(table, act)
    _waiting(table)
    if act.player == table.card.host or table.card.challenge:
        return events.Closed(act.at, act.command)
    return _seat(table, act, own, None)


def set_seat(table: Table, act: Act, seat: int, level: int | None, if_free: bool = False) -> Event:
    """The host gives a seat to a bot, or frees it. `if_free` spares whoever has just sat down."""
    _hosting(table, act)
    if not 1 <= seat <= len(table.card.seats):
        raise Refusal("bad_seat", gettext("There is no seat {seat}.", seat=quote(seat)))
    if if_free and table.card.seats[seat - 1]:
        raise Refusal("seat_taken", gettext("Somebody has just taken that seat."))
    if table.card.seats_of(act.player) == [seat]:
        raise Refusal("bad_seat", gettext("That is your own seat. Stand up to close the table."))
    return _seat(table, act, [seat], None if level is None else Seat(None, level))


def start(table: Table, act: Act) -> Event:
    """The host starts without the seats that are still empty."""
    _hosting(table, act)
    seats = tuple(seat for seat in table.card.seats if seat and not seat.reserved)
    if len(seats) < 2 or table.opened.opening:
        raise Refusal(
            "too_few", gettext("The game needs more players. Wait for them, or add a bot.")
        )
    return events.Seated(act.at, act.command, seats)


def place(table: Table, act: Act, square: Square, moves: int | None = None) -> Event:
    """`moves` is how many the player had seen, which stops a late one from landing a turn on."""
    mover = _playing(table)
    if mover.player != act.player:
        _own_seats(table, act)
        raise Refusal("not_your_turn", gettext("It is not your turn."))
    _check_seen(table, moves)
    if square not in table.game.board.size:
        table.game.place(square)
    return events.Placed(act.at, act.command, index(table.game.board.size, square))


def place_for_bot(table: Table, act: Act, square: Square, seen: Game) -> Event | None:
    if table.game != seen:
        return None
    return events.Placed(act.at, "", index(table.game.board.size, square))


def take_back(table: Table, act: Act) -> Event:
    """The player's latest move, and the bots' replies to it."""
    _own_seats(table, act)
    _playing(table)
    if not table.card.solo:
        raise Refusal(
            "not_allowed", gettext("Take-backs are for games against bots, or on one device.")
        )
    if not table.earlier:
        raise Refusal("nothing_to_undo", gettext("There is no move to take back."))
    return events.TookBack(act.at, act.command, table.earlier.moves)


def note_hint(table: Table, act: Act) -> Event | None:
    return events.Hinted(act.at, "") if table.mover and not table.card.helped else None


def resign(table: Table, act: Act, seat: int | None = None, moves: int | None = None) -> Event:
    """Of several seats on one device, the default is the one to move."""
    own, turn = _seats_still_in(table, act), table.game.turn
    _check_seen(table, moves)
    if seat is None:
        seat = turn if turn and turn in own else own[0]
    elif seat not in table.card.seats_of(act.player):
        raise Refusal("not_seated", gettext("Seat {seat} is not yours.", seat=quote(seat)))
    elif seat not in own:
        raise Refusal("already_out", gettext("Seat {seat} is already out.", seat=quote(seat)))
    return events.Left(act.at, act.command, seat)


def claim_win(table: Table, act: Act, downtime: Downtime) -> Event:
    """Take out the seat to move, whose player has stayed away."""
    own, turn = _seats_still_in(table, act), table.game.turn or 0
    if turn in own:
        raise Refusal(
            "not_claimable", gettext("It is your own turn, so there is nobody to claim against.")
        )
    if (at := claimable_at(table, downtime)) is None:
        why = gettext("A bot is to move. There is nothing to claim.")
        if table.deadline:
            why = gettext("This table's clock calls time. There is nothing to claim.")
        raise Refusal("not_claimable", why)
    if act.at < at:
        raise Refusal("too_soon", _tell_wait(at - act.at))
    return events.Left(act.at, act.command, turn, why="claimed")


def abandon(table: Table, act: Act, downtime: Downtime) -> Event | None:
    """Take out the seat to move at a table that everybody seems to have forgotten."""
    if table.deadline is not None or not table.mover or table.mover.level:
        return None
    if act.at < abandoned_at(table.card, table.latest, downtime):
        return None
    return events.Left(act.at, "", table.game.turn or 0, why="abandoned")


def forfeit(table: Table, act: Act, seat: int, why: WhyLeft = "resigned") -> Event | None:
    """Take out a seat whose player has left the tournament."""
    return events.Left(act.at, "", seat, why=why) if table.mover else None


def stop(table: Table, stopped: events.Stopped) -> Event | None:
    """A game that has ended by itself stays as it ended."""
    return stopped if table.mover or table.card.stopped else None


def remove_banned(table: Table, act: Act, player: int) -> Event | None:
    """Free their seats or close their table. Once it has begun, take one seat of theirs out."""
    seats = table.card.seats_of(player)
    if table.card.state == "waiting" and seats:
        return stand(table, Act(player, act.at))
    if still_in := table.seats_still_in(player):
        return events.Left(act.at, "", still_in[0], why="banned")
    return None


def lapse(table: Table, act: Act, up: Uptime) -> Event | None:
    """What time alone does.

    An outage is given back in full. The seat to move also starts its time afresh, up to an hour
    of it, since its player has to find out that the hall is back.
    """
    if table.card.state == "waiting":
        return _close_if_due(table, act, up)
    if table.deadline is None or table.game.turn is None:
        return None
    allowance = max(table.allowance or 0, _TO_RECONNECT if table.banks else 0)
    if table.deadline > (whole := act.at + allowance) + CLOCK_DRIFT:
        # The computer's clock was ahead when this deadline was set.
        return events.Delayed(act.at, "", whole)
    owed = up.downtime.postponed(table.delayed or table.latest, table.deadline)
    fair = max(owed, up.since + min(allowance, _LONGEST_FRESH_START))
    if fair > table.deadline and fair > act.at:
        return events.Delayed(act.at, "", fair)
    if up.until < table.deadline:
        return None
    neither_came = any(map(table.must_come, table.game.seats_in))
    return events.Left(act.at, "", table.game.turn, True, neither_came=neither_came)


def _close_if_due(table: Table, act: Act, up: Uptime) -> Event | None:
    due = table.due or 0
    if act.at < max(due, up.since + _SETTLING_SECONDS):
        return None
    owed = up.downtime.postponed(table.delayed or table.opened.at, due)
    return events.Delayed(act.at, "", owed) if owed > act.at else events.Closed(act.at, "")


def _opened(act: Act, seats: Seats, terms: Terms, public: bool) -> Opened:
    board, clock, bank, increment = terms.board, terms.clock, terms.bank, terms.increment
    return Opened(act.at, act.command, act.player, seats, board, clock, public, (), bank, increment)


def _seat(table: Table, act: Act, numbers: list[int], seat: Seat | None) -> Event:
    seats = tuple(seat if n in numbers else old for n, old in enumerate(table.card.seats, 1))
    return events.Seated(act.at, act.command, seats)


def _own_seats(table: Table, act: Act) -> list[int]:
    if own := table.card.seats_of(act.player):
        return own
    raise Refusal("not_seated", gettext("You have no seat at this table."))


def _check_seen(table: Table, moves: int | None) -> None:
    if moves not in (None, table.moves):
        raise moved_on()


def _seats_still_in(table: Table, act: Act) -> list[int]:
    _playing(table)
    _own_seats(table, act)
    if own := table.seats_still_in(act.player):
        return own
    raise Refusal("already_out", gettext("You are already out."))


def _tell_wait(seconds: float) -> str:
    lengths: dict[Unit, int] = {"day": DAY, "hour": 3600, "minute": 60}
    for unit, length in lengths.items():
        if seconds > 1.5 * length:
            return gettext(
                "The player to move has about {time} more before you can claim.",
                time=amount(round(seconds / length), unit),
            )
    return gettext("The player to move has a minute or so more before you can claim.")


def _waiting(table: Table) -> None:
    if table.card.state == "closed":
        raise Refusal("table_closed", gettext("This table was closed before its game began."))
    if table.card.state != "waiting":
        raise Refusal("already_started", gettext("The game has already started. You can watch."))


def _hosting(table: Table, act: Act) -> None:
    if act.player != table.card.host:
        raise Refusal("not_host", gettext("Only the table's host can do that."))
    _waiting(table)


def _playing(table: Table) -> Seat:
    if mover := table.mover:
        return mover
    if table.card.state == "over":
        raise Refusal("game_over", gettext("The game is over."))
    _waiting(table)
    raise Refusal("not_started", gettext("The game has not started."))
