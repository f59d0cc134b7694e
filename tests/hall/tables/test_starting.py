"""Who may start a game with whom: bans, blocks, and one short-clock game at a time."""

import ast
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import atoll
from atoll.store import players
from tests.support.servers import eventually
from tests.web.api.test_pairing import inbox, messages
from tests.web.api.test_tables import game, play

SHORT = {"board": "3x3", "clock": 300}
SLOW = {"board": "3x3", "clock": 86400}
on_both = pytest.mark.usefixtures("either_database")


@pytest.fixture
def cy(hall):
    return hall.client("Cy")


def state(client, table):
    return client.get(f"/tables/{table}")["state"]


def seated(client, table):
    return [seat and seat["player"] for seat in client.get(f"/tables/{table}")["seats"]]


def playing(client):
    return [card["id"] for card in client.get("/lobby")["mine"] if card["state"] == "playing"]


def seeking(client):
    return client.get("/online")["seeking"]


def against_a_bot(client, **terms):
    return client.do("create_table", seats=["me", 1], **terms)["table"]


def finished(ann, bob, **terms):
    table = game(ann, bob, **terms)
    play(table, (ann, "A0"), (bob, "A1"), (ann, "A0"))
    return table


def ban(hall, client):
    """As in the moment before the ban's consequences have been carried out."""
    with hall.database.write() as connection:
        players.set_banned(connection, client.id, True)


def test_seats_are_stored_only_by_code_that_asks_whether_the_game_may_start():
    """A new caller of these must go through `starting.admit`, and then be listed here."""
    callers = {"tables.add": set(), "tables.append": set()}
    source = Path(atoll.__file__).parent
    for path in source.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and ast.unparse(node) in callers:
                callers[ast.unparse(node)].add(path.relative_to(source).as_posix())
            if isinstance(node, ast.ImportFrom) and node.module == "atoll.store.tables":
                assert not {"add", "append"} & {one.name for one in node.names}, path
    assert callers == {
        "tables.add": {"hall/tables/opening.py"},
        "tables.append": {
            "hall/tables/batch_writer.py",
            "hall/tables/starting.py",
            "hall/tables/stored.py",
        },
    }


@on_both
def test_when_a_short_game_begins_other_short_offers_lapse(hall, ann, bob, cy):
    rematch = ann.do("rematch", table=finished(ann, cy, **SHORT))["table"]
    made = ann.do("challenge", player=cy.id, **SHORT)["table"]
    received = cy.do("challenge", player=ann.id, **SHORT)["table"]
    listed = ann.do("create_table", **SHORT)["table"]
    shared = cy.do("create_table", seats=["me", "open", "open"], **SHORT)["table"]
    ann.do("sit", table=shared)
    slow = cy.do("challenge", player=bob.id, **SLOW)["table"]
    ann.do("seek", **SHORT)
    bob.do("seek", **SLOW)

    ann.do("sit", table=bob.do("challenge", player=ann.id, **SHORT)["table"])

    assert [state(cy, one) for one in (rematch, made, received, listed)] == ["closed"] * 4
    assert (seated(cy, shared), state(cy, slow)) == ([cy.id, None, None], "waiting")
    assert (seeking(ann), seeking(bob)["clock"], inbox(cy)) == (None, 86400, [])
    assert [one["text"] for one in messages(cy, table=received)] == [
        "Ann has begun another game with a short clock, and won't be playing here."
    ]
    assert cy.refusal("sit", table=made) == "table_closed"


def test_a_game_from_a_seek_makes_a_challenge_lapse(hall, ann, bob, cy):
    challenge = cy.do("challenge", player=ann.id, **SHORT)["table"]
    for seeker in ann, bob:
        seeker.do("seek", **SHORT)
    hall.wait(2)
    assert (len(eventually(lambda: playing(ann))), state(cy, challenge)) == (1, "closed")


def test_no_way_starts_a_second_short_game_and_any_starts_a_slow_one(ann, bob, cy):
    over = finished(ann, bob, **SHORT)
    by_link = ann.do("create_table", public=False, **SHORT)["table"]
    open_to_all = cy.do("create_table", **SHORT)["table"]
    first = against_a_bot(ann, **SHORT)
    refusals = [
        ann.refusal("seek", **SHORT),
        ann.refusal("challenge", player=bob.id, **SHORT),
        bob.refusal("challenge", player=ann.id, **SHORT),
        ann.refusal("rematch", table=over),
        bob.refusal("rematch", table=over),
        ann.refusal("sit", table=open_to_all),
        bob.refusal("sit", table=by_link),
        ann.refusal("set_seat", table=by_link, seat=2, level=1),
        ann.refusal("create_table", seats=["me", 1], **SHORT),
        ann.refusal("create_table", seats=["me", "me"], **SHORT),
    ]
    assert (set(refusals), playing(ann)) == ({"already_playing"}, [first])
    game(ann, bob, **SLOW)
    against_a_bot(ann)
    ann.do("resign", table=first)
    bob.do("sit", table=by_link)
    assert state(bob, by_link) == "playing"


def test_a_refused_challenge_leaves_the_earlier_one_standing(ann, bob):
    slow = ann.do("challenge", player=bob.id, **SLOW)["table"]
    against_a_bot(bob, **SHORT)
    assert ann.refusal("challenge", player=bob.id, **SHORT) == "already_playing"
    assert state(ann, slow) == "waiting"


def test_a_command_sent_again_is_answered_though_its_game_has_begun(ann, bob):
    made = [ann.do("challenge", id="once", player=bob.id, **SHORT)["table"]]
    numbers = [bob.do("sit", id="once", table=made[0])["n"] for _ in range(2)]
    made.append(ann.do("challenge", id="once", player=bob.id, **SHORT)["table"])
    assert (len(set(made)), numbers) == (1, [2, 2])


def test_whoever_is_out_is_free_and_a_rematch_goes_on_without_them(ann, bob, cy):
    table = ann.do("create_table", seats=["me", "open", "open"], **SHORT)["table"]
    for guest in bob, cy:
        guest.do("sit", table=table)
    cy.do("resign", table=table)
    against_a_bot(cy, **SHORT)
    bob.do("resign", table=table)
    assert seated(ann, ann.do("rematch", table=table)["table"]) == [bob.id, None, ann.id]


def test_a_bot_account_plays_many_short_games_but_its_opponent_only_one(hall, ann, bob):
    bot = hall.client(token=ann.ok("POST", "/me/bots", name="Nibbler")["secret"])
    for table in [one.do("challenge", player="Nibbler", **SHORT)["table"] for one in (ann, bob)]:
        bot.do("sit", table=table)
    assert len(playing(bot)) == 2
    assert bob.refusal("challenge", player="Nibbler", **SHORT) == "already_playing"


@on_both
def test_two_processes_accept_only_one_of_two_challenges(hall, open_hall, ann):
    other = open_hall()
    takers = hall.client("Bob"), other.client("Cy")
    for _ in range(6):
        offers = [ann.do("challenge", player=one.id, **SHORT)["table"] for one in takers]
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda one, table: one.attempt("sit", table=table), takers, offers)
            assert sorted(answer.get("error", "") for answer in answers) == ["", "table_closed"]
        (table,) = playing(ann)
        ann.do("resign", table=table)


@on_both
def test_a_block_ends_the_offers_between_two_and_stops_new_ones(ann, bob, cy):
    over = finished(ann, bob)
    rematch = bob.do("rematch", table=over)["table"]
    made = ann.do("challenge", player=bob.id)["table"]
    hers, theirs = (
        host.do("create_table", seats=["me", "open", "open", "open"])["table"] for host in (ann, cy)
    )
    for guest, table in (bob, hers), (bob, theirs), (ann, theirs):
        guest.do("sit", table=table)
    ann.do("seek", **SHORT)

    ann.do("block", player=bob.id)

    assert (inbox(ann), state(bob, rematch), state(bob, made)) == ([], "closed", "closed")
    assert (seated(ann, hers)[:2], seated(ann, theirs)[:3]) == (
        [ann.id, None],
        [cy.id, bob.id, None],
    )
    refusals = [
        bob.refusal("sit", table=hers),
        ann.refusal("sit", table=theirs),
        bob.refusal("rematch", table=over),
        ann.refusal("rematch", table=over),
        bob.refusal("challenge", player=ann.id),
        ann.refusal("challenge", player=bob.id),
    ]
    assert set(refusals) == {"blocked"}
    assert (bob.get("/online")["seeks"], len(cy.get("/online")["seeks"])) == ([], 1)
    ann.do("unblock", player=bob.id)
    bob.do("sit", table=hers)


def test_a_block_keeps_the_blocked_players_bots_from_the_table(hall, ann, bob):
    bot = hall.client(token=bob.ok("POST", "/me/bots", name="Nibbler")["secret"])
    ann.do("block", player=bob.id)
    assert bot.refusal("sit", table=ann.do("create_table")["table"]) == "blocked"


def test_no_game_starts_with_a_banned_player(hall, ann, bob):
    over = finished(ann, bob)
    challenge = bob.do("challenge", player=ann.id)["table"]
    shared = ann.do("create_table", seats=["me", "open", "open"])["table"]
    bob.do("sit", table=shared)
    ban(hall, bob)
    refusals = [
        ann.refusal("sit", table=challenge),
        ann.refusal("start", table=shared),
        ann.refusal("rematch", table=over),
    ]
    assert (set(refusals), playing(ann)) == ({"unknown_player"}, [])
