"""Opening Atoms tables, and playing at them."""

from atoll.games.atoms.online.events import Seat
from tests.sequences.steps.catalogue import (
    TERMS,
    NothingToChoose,
    anyone,
    command,
    one_of,
    pick,
    someone,
    yes_or_no,
)


def a_table(suits):
    def choose(world, dice, chosen):
        found = [id for id, table in world.unfinished.items() if suits(table)]
        return world.label_of(pick(dice, found))

    return choose


def chosen_table(world, chosen):
    return world.tables[world.games.tables[chosen["table"]]]


being_played = a_table(lambda table: table.mover)
waiting = a_table(lambda table: table.card.state == "waiting")
with_a_free_seat = a_table(lambda table: None in table.card.seats)
seated = someone(lambda w, person, chosen: person.id in chosen_table(w, chosen).card.players)
not_seated = someone(lambda w, p, chosen: p.id not in chosen_table(w, chosen).card.players)
the_host = someone(lambda w, person, chosen: person.id == chosen_table(w, chosen).card.host)


def the_mover(world, dice, chosen):
    return pick(dice, world.names([chosen_table(world, chosen).mover.player]))


@command(3, by=anyone, terms=one_of(*TERMS), others=one_of("-", "-", "-", "--", "b", "-b", "m"))
async def open_table(world, by, terms, others):
    """Each of the `others` is a free seat, a bot, or one more of the host's."""
    kinds = {"-": None, "b": Seat(None, 1), "m": Seat(by.id)}
    seats = (Seat(by.id), *(kinds[one] for one in others))
    await world.hall_of(by).tables.create(by.actor, seats, TERMS[terms])


@command(5, table=with_a_free_seat, by=not_seated)
async def sit(world, table, by):
    await world.hall_of(by).tables.sit(by.actor, table)


@command(1, table=waiting, by=seated)
async def stand(world, table, by):
    await world.hall_of(by).tables.stand(by.actor, table)


@command(0.7, table=with_a_free_seat, by=the_host)
async def seat_a_bot(world, table, by):
    seats = world.tables[table].card.seats
    await world.hall_of(by).tables.set_seat(by.actor, table, len(seats), 1)


@command(1, table=a_table(lambda t: None in t.card.seats and len(t.card.players) > 1), by=the_host)
async def start_short_handed(world, table, by):
    await world.hall_of(by).tables.start(by.actor, table)


@command(16, table=being_played, by=the_mover, choice=one_of(*range(9)))
async def place(world, table, by, choice):
    if not (legal := world.tables[table].game.legal_squares()):
        raise NothingToChoose
    await world.hall_of(by).tables.place(by.actor, table, legal[choice % len(legal)])


@command(7, table=being_played, late_win=yes_or_no)
async def play_out(world, table, late_win):
    await play_to_the_end(world, table, late_win)


async def play_to_the_end(world, table, late_win):
    """Each takes a win if there is one, so that games are short. Either seat may get it."""
    now = world.tables[table]
    while now.mover and now.mover.player and not (by := world.by_id[now.mover.player]).banned:
        game, hall = now.game, world.hall_of(by)
        legal = game.legal_squares()
        about_to_blow = (one for one in legal if game.board.about_to_blow(one))
        square = next(about_to_blow, legal[0])
        if late_win and not now.moves:
            square = legal[1]  # Beside the corner, which the second seat then takes.
        await hall.tables.place(by.actor, table, square)
        if _has_a_bot(now):
            await world.look()
        now = (await hall.tables.queries.get(by.actor, table)).table


def _has_a_bot(table):
    return any(seat.level for seat in table.card.seats)


@command(1, table=a_table(lambda table: table.must_come(2)), by=seated)
async def come_to_table(world, table, by):
    await world.hall_of(by).tables.sit(by.actor, table)


@command(1.5, table=being_played, by=seated)
async def resign(world, table, by):
    await world.hall_of(by).tables.resign(by.actor, table)


@command(0.5, table=a_table(lambda table: table.mover and table.earlier), by=seated)
async def take_back(world, table, by):
    await world.hall_of(by).tables.take_back(by.actor, table)


@command(0.3, table=a_table(lambda table: table.mover and not table.deadline), by=seated)
async def claim_win(world, table, by):
    await world.hall_of(by).tables.claim_win(by.actor, table)
