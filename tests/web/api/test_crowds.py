"""What many read at once is worked out once, and is never out of date."""

import asyncio
import threading
from functools import partial
from unittest.mock import patch

import pytest

from atoll.games.tournaments import matching, swiss
from atoll.hall.actors import OPERATOR
from atoll.hall.leagues import queries
from atoll.hall.runtime.shared_reads import SharedReads
from atoll.hall.runtime.signals import Signals
from atoll.hall.runtime.turns import Turns
from atoll.hall.tournaments import views
from tests.sequences.rig import InlineLoop
from tests.support.tournaments import Cup


def operate(hall, method, *arguments):
    asyncio.run_coroutine_threadsafe(method(OPERATOR, *arguments), hall.loop).result()


def test_those_who_ask_during_a_read_share_the_next_one():
    stored, reads = [1], []

    async def read(query):
        reads.append(query(None))
        answer = reads[-1]
        stored[0] = 2
        await asyncio.sleep(0)
        return answer

    async def ask():
        shared = SharedReads(read)
        return await asyncio.gather(*(shared.read("key", lambda _: stored[0]) for _ in range(50)))

    assert asyncio.run(ask()) == [1] + [2] * 49
    assert reads == [1, 2]


def test_a_signal_wakes_a_crowd_a_few_at_a_time_and_lets_others_in_between():
    async def order_of_looks():
        signals, looks = Signals(Turns()), asyncio.Queue()
        topics = ["names"] * 100 + ["ban"]
        following = (signals.follow([one], partial(looks.put, one), rest=0) for one in topics)
        tasks = [asyncio.create_task(one) for one in following]
        for _ in tasks:
            await looks.get()
        signals._tell(["names", "ban", "names"])
        for _ in range(3):
            await asyncio.sleep(0)
        looks.put_nowait("move")
        order = [await looks.get() for _ in range(len(tasks) + 1)]
        await asyncio.sleep(1)
        return order, looks.qsize()

    with asyncio.Runner(loop_factory=InlineLoop) as runner:
        order, more = runner.run(order_of_looks())
    assert (order.count("names"), more) == (100, 0)
    assert max(order.index("move"), order.index("ban")) < 5


@pytest.mark.parametrize("pause", [0, 5])
def test_a_round_is_paired_before_the_write_lock_is_taken(hall, pause):
    threads = []

    def cheapest(*arguments):
        threads.append(threading.current_thread().name.partition("_")[0])
        return matching.cheapest(*arguments)

    swiss._search.cache_clear()
    with patch.object(swiss, "cheapest", cheapest):
        cup = Cup(hall, "Ann", "Bob", "Cy", "Di", format="swiss", rounds=2, pause=pause)
        cup.run("start_tournament")
        for game in cup.round(1):
            cup.play(game)
        hall.wait(pause)
        cup.round(2)
    assert set(threads) == {"atoll-reads"} and len(threads) >= 2


def test_standings_are_worked_out_once_for_a_change_and_pages_get_only_what_changed(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di")
    cup.run("start_tournament")
    game, sockets = cup.round(1)[1], [one.socket() for one in cup.players.values()]
    for socket in sockets:
        socket.do("watch", tournament=cup.code, page=True)
    pages = [socket.next("tournament")["changes"] for socket in sockets]
    with patch.object(views, "standings", wraps=views.standings) as standings:
        cup.run("correct_result", table=game["table"], winner=game["players"][0])
        for player, socket, page in zip(cup.players.values(), sockets, pages, strict=True):
            changes = socket.next("tournament")["changes"]
            assert changes.keys() <= {"n", "progress", "own", "round", "standings"}
            # The other game has not changed, so it comes as its place in the list before.
            games = changes["round"]["games"]
            assert games[0] == 0
            for part, rows in ("round", "games"), ("standings", "rows"):
                old, new = page[part][rows], changes[part][rows]
                new[:] = [old[row] if isinstance(row, int) else row for row in new]
            assert page | changes == player.get(f"/tournaments/{cup.code}/page")
    assert standings.call_count == 1


def test_a_short_page_adds_its_readers_own_rows_and_nobody_elses(hall):
    cup = Cup(hall, "Ann", "Bob", "Cy", "Di")
    cup.run("start_tournament")
    first = cup.round(1)
    for game in first:
        cup.play(game)
    cup.round(2)
    for player in cup.players.values():
        page = player.get(f"/tournaments/{cup.code}/page?rows=1&table={first[1]['table']}")
        assert page["round"]["number"] == 1
        assert [row["id"] for row in page["standings"]["rows"] if row["own"]] == [player.id]
        assert [row["own"] for row in page["round"]["games"]] in ([True], [False, True])


def test_a_rename_shows_at_once_in_a_tournament_and_on_a_watchers_own_page(hall):
    cup, eve = Cup(hall, "Ann"), hall.client("Eve")
    socket = eve.socket()
    socket.do("watch", tournament=cup.code, page=True)
    socket.next("tournament")
    operate(hall, hall.hall.accounts.admin.rename, "Ann", "Anna")
    assert cup.points() == {"Anna": 0}
    operate(hall, hall.hall.accounts.admin.rename, "Eve", "Eva")
    told = socket.next("tournament", lambda frame: "own" in frame["changes"])
    assert told["changes"]["own"]["detail"] == "You'll play as Eva."


def test_the_list_of_leagues_opens_only_the_readers_own_and_those_that_changed(hall):
    ann, bob = hall.client("Ann"), hall.client("Bob")
    first, second = (ann.do("create_league", name=name)["league"] for name in ("One", "Two"))
    before = bob.get("/leagues")
    with patch.object(queries, "_listed", wraps=queries._listed) as listed:
        assert bob.get("/leagues") == before
        assert not listed.called
        ann.do("join", league=second, berths=ann.get("/sinkem/random-fleet")["berths"])
        assert bob.get("/leagues")[-1]["fleets"] == 1
        assert {call.args[0].id for call in listed.call_args_list} == {second}
    assert [one["id"] for one in bob.get(f"/leagues?after={first - 1}&most=1")] == [first]
    assert bob.get("/league-list?rows=1")["more"]


def test_a_block_makes_only_the_blockers_chat_be_read_again(hall, ann, bob):
    table, sockets = ann.do("create_table")["table"], [ann.socket(), bob.socket()]
    sockets[0].do("watch", table=table)
    sockets[0].next("messages")
    bob.do("say", table=table, text="Boo")
    sockets[0].next("messages", lambda frame: frame["messages"])  # No signal is on its way now.
    sockets[1].do("watch", table=table)
    sockets[1].next("messages")
    with patch.object(hall.hall.chat, "latest", wraps=hall.hall.chat.latest) as latest:
        ann.do("block", player=bob.id)
        sockets[0].next("messages", lambda frame: not frame["messages"])
        sockets[1].do("watch", hall=True)  # It waits its turn behind whatever the block woke.
    assert {call.args[0].id for call in latest.call_args_list} == {ann.id}
