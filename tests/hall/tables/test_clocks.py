"""What falls due at tables."""

import asyncio

import pytest

from atoll.games.atoms.online.events import Seat
from atoll.hall.hall import Hall
from tests.support.leagues import DAY, HOUR
from tests.support.servers import eventually
from tests.web.api.test_tables import event, game, play

pytestmark = pytest.mark.usefixtures("either_database")


def test_each_move_has_its_own_time_and_who_runs_out_is_out(hall, ann, bob):
    table, socket = game(ann, bob, clock=600), ann.socket()
    socket.do("watch", table=table)
    hall.wait(500)
    play(table, (ann, "A0"))
    hall.wait(500)
    assert ann.get(f"/tables/{table}")["state"] == "playing"
    hall.wait(101)
    seen = event(socket, "left")["table"]
    assert (seen["timed_out"], seen["position"]["winner"], seen["deadline"]) == ([2], 1, None)


def test_two_servers_call_time_once(hall, open_hall, ann, bob):
    other, table = open_hall(), game(ann, bob, clock=600, seats=["me", "open", "me"])
    hall.wait(601)
    eventually(lambda: other.client().get(f"/tables/{table}")["timed_out"])
    other.wait(1)
    assert ann.get(f"/tables/{table}")["timed_out"] == [1]


@pytest.mark.parametrize(
    ("clock", "used", "down", "grace"),
    [
        (60, 30, 4 * DAY, 60),
        (3 * DAY, 0, 4 * DAY, 3 * DAY),
        (DAY, 2 * HOUR, 20 * HOUR, 22 * HOUR),
        (DAY, DAY - 100, 20 * HOUR, HOUR),
        (DAY, 0, 50, DAY),
    ],
)
def test_nobody_loses_on_time_while_the_server_is_down(hall, ann, bob, clock, used, down, grace):
    table = game(ann, bob, clock=clock)
    hall.wait(used)
    hall.kill()
    hall.clock.ahead += down
    hall.start()
    socket = ann.socket()
    socket.do("watch", table=table, since=2)
    assert event(socket, "delayed")["table"]["deadline"] - hall.clock() == pytest.approx(
        grace, abs=30
    )
    hall.wait(grace + 1)
    assert event(socket, "left")["seat"] == 1


def test_nobody_loses_on_time_because_their_node_has_just_died(hall, open_hall, ann, bob):
    table, socket, other = game(ann, bob, clock=600), ann.socket(), open_hall()
    socket.do("watch", table=table)
    other.wait(0)
    other.kill()
    hall.wait(ann.get(f"/tables/{table}")["deadline"] - hall.clock() - 1)
    assert socket.next("table", lambda frame: frame["did"])["did"] == "delayed"


def test_a_door_calls_time_only_where_no_server_does(hall, ann, bob, database):
    table = game(ann, bob, clock=60)
    hall.kill()

    async def call_after(seconds):
        hall.clock.ahead += seconds
        async with Hall.open(database, hall.clock) as door, door.tables.live.current(table) as room:
            left = asyncio.Event()
            await room.watch(lambda update: update.table.timed_out and left.set())
            await door.scheduler.run_once()
            if seconds > DAY:
                await left.wait()
            await room.refresh()
            return room.table.timed_out

    assert [asyncio.run(call_after(seconds)) for seconds in (HOUR, 2 * DAY)] == [(), (1,)]


def test_a_bot_whose_process_died_moves_from_another(open_hall, database):
    async def begin():
        async with Hall.open(database) as door:
            player = await door.accounts.local_player("Ann")
            return await door.tables.create(player, (Seat(None, 1), Seat(player.id)))

    table, hall = asyncio.run(begin()), open_hall()
    hall.wait(4)
    assert eventually(lambda: hall.client().get(f"/tables/{table}")["moves"]) == 1


def test_a_table_that_never_fills_is_closed(hall, ann):
    tables = [ann.do("create_table", public=public)["table"] for public in (True, False)]
    hall.wait(DAY + 1)
    eventually(lambda: [card["id"] for card in ann.get("/lobby")["mine"]] == tables[1:])
    assert ann.get(f"/tables/{tables[0]}")["state"] == "closed"


def test_a_challenge_does_not_run_out_while_the_server_is_down(hall, ann, bob):
    table = ann.do("challenge", player=bob.id, clock=DAY)["table"]
    hall.wait(DAY)
    hall.kill()
    hall.clock.ahead += 3 * DAY
    hall.start()
    hall.wait(61)
    eventually(lambda: ann.get(f"/tables/{table}")["n"] == 2)
    assert ann.get(f"/tables/{table}")["closes"] - hall.clock() == pytest.approx(DAY, abs=120)
    hall.wait(DAY)
    eventually(lambda: ann.get(f"/tables/{table}")["state"] == "closed")


def test_a_clock_set_ahead_and_back_gives_no_time_and_ends_nothing(hall, ann, bob):
    timed, untimed, waiting = game(ann, bob, clock=600), game(ann, bob), ann.do("create_table")
    claimable = ann.get(f"/tables/{untimed}")["claimable_at"]

    def seconds_left(table):
        return ann.get(f"/tables/{table}")["deadline"] - hall.clock()

    hall.wait(0)
    hall.clock.ahead += 40 * DAY
    hall.wait(0)
    eventually(lambda: seconds_left(timed) > 0)
    hall.clock.ahead -= 40 * DAY
    hall.wait(0)
    eventually(lambda: 500 < seconds_left(timed) <= 600)
    assert ann.get(f"/tables/{untimed}")["claimable_at"] == claimable
    assert ann.get(f"/tables/{waiting['table']}")["state"] == "waiting"
    ann.do("resign", table=timed)
    new = game(ann, bob, clock=5)
    hall.wait(6)
    assert eventually(lambda: ann.get(f"/tables/{new}")["timed_out"]) == [1]
