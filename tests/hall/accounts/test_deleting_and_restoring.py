"""Where a deletion, a ban and the record of acts meet a restore, a class or a bot."""

import pytest

from tests.hall.test_moderation import PASSWORD
from tests.hall.test_moderation import olga as olga
from tests.support.accounts import as_operator, give_role
from tests.support.classes import class_of, operate, tablet
from tests.support.leagues import DAY
from tests.web.api.test_tables import game


def column(hall, table, name):
    with hall.database.read() as connection:
        return [value for (value,) in connection.execute(f"SELECT {name} FROM {table}")]


def record(operator):
    return [row["text"] for row in operator.get("/operator/record")]


def test_a_restore_can_be_undone_after_a_class_was_removed(hall, restores, ann):
    backup = restores.take()
    path, (card,) = class_of(ann, "Mia")
    undo = restores.restore(backup)
    ann.ok("DELETE", path)
    restores.restore(undo)
    assert column(hall, "pupils", "player_id") == []
    assert tablet(hall).ask("POST", "/session/code", code=card["code"])["error"] == "bad_code"


def test_a_bot_that_a_restore_brings_back_is_banned_with_its_owner(hall, restores, ann):
    backup = restores.take()
    token = ann.ok("POST", "/me/bots", name="Zip")["secret"]
    undo = restores.restore(backup)
    as_operator(hall.database, "ban", "Ann")
    restores.restore(undo)
    bot = hall.client()
    bot.http.headers["Authorization"] = f"Bearer {token}"
    assert bot.ask("GET", "/session")["error"] == "banned"


def test_a_restore_keeps_a_newer_bots_ban(hall, restores, ann):
    backup = restores.take()
    ann.ok("POST", "/me/bots", name="Zip")
    as_operator(hall.database, "ban", "Zip")
    restores.restore(backup)
    assert ann.ask("POST", "/me/bots", name="Zap")["error"] == "not_allowed"


@pytest.mark.parametrize("by", ["owner", "operator"])
def test_no_two_restores_bring_back_a_deleted_bot(hall, restores, ann, by):
    early = restores.take()
    bot = ann.ok("POST", "/me/bots", name="Gadabout")["bot"]["id"]
    late = restores.take()
    if by == "owner":
        ann.ok("DELETE", f"/me/bots/{bot}")
    else:
        operate(hall, "personal_data", "delete_for", bot)
    restores.restore(early)
    restores.restore(late)
    assert "Gadabout" not in str(column(hall, "players", "name"))
    assert bot not in column(hall, "credentials", "player_id")


def test_a_restore_puts_no_deleted_name_back_into_a_message(hall, restores, ann):
    her = hall.client("Zephyrine")
    ann.do("say", league=1, text="Zephyrine is a cheat")
    backup = restores.take()
    her.do("say", league=1, text="I am not")
    her.ok("DELETE", "/me")
    restores.restore(backup)
    assert column(hall, "messages", "text") == ["[…] is a cheat"]


def test_a_deletion_takes_out_a_name_that_went_to_a_newcomer(hall, ann):
    (her := hall.client("Zephyrine")).do("say", league=1, text="Hello")
    ann.do("say", league=1, text="Zephyrine is rude")
    as_operator(hall.database, "ban", "Zephyrine")
    hall.client("Zephyrine")
    operate(hall, "personal_data", "delete_for", her.id)
    assert column(hall, "messages", "text") == ["[…] is rude"]


@pytest.mark.parametrize(("name", "left"), [("Gadabout", "[…]"), ("Ann", "Ann")])
def test_deleting_a_bot_takes_out_its_name_but_not_its_owners(hall, ann, bob, name, left):
    made = ann.ok("POST", "/me/bots", name=name)
    bob.do("say", table=game(hall.client(token=made["secret"]), bob), text=f"{name} is strong")
    ann.ok("DELETE", f"/me/bots/{made['bot']['id']}")
    assert column(hall, "messages", "text") == [f"{left} is strong"]


def test_a_deleted_teachers_pupils_expire_if_they_never_played(hall, ann):
    class_of(ann, "Mia Novak")
    ann.ok("DELETE", "/me")
    for seconds in DAY, 40 * DAY:
        hall.wait(seconds)
    assert "Mia" not in str(column(hall, "players", "name"))


def test_the_record_loses_a_deleted_players_words_and_no_others(olga, ann):
    ann.do("create_tournament", name="main")
    league = ann.do("create_league", name="Marzipan")["league"]
    cup = ann.do("create_tournament", name="Tintinnab")["tournament"]
    for one in 1, league:
        olga.do("operate_league", act="pause", league=one)
    olga.do("operate_tournament", act="end", tournament=cup)
    assert record(olga)[:2] == ["Ended the tournament Tintinnab.", "Paused Marzipan."]
    olga.do("operate_tournament", act="remove", tournament=cup)
    ann.ok("DELETE", "/me")
    ended = f"Ended the tournament {cup.upper()}."
    assert record(olga)[1:4] == [ended, f"Paused League {league}.", "Paused main."]


def test_the_record_keeps_no_name_of_what_a_restore_took_away(hall, restores, olga, ann):
    backup = restores.take()
    olga.do("operate_league", act="pause", league=ann.do("create_league", name="Club")["league"])
    olga.do("rename", player=hall.client("Zephyrine").id, name="Zed")
    restores.restore(backup)
    assert record(olga)[:2] == ["Renamed a player, who was “…”.", "Paused …."]


def test_a_league_that_a_deletion_renames_is_not_reported_as_removed(hall, restores, ann, bob):
    league, backup = ann.do("create_league", name="Club")["league"], restores.take()
    operate(hall, "leagues.organising", "set_organiser", league, bob.id)
    ann.ok("DELETE", "/me")
    restores.restore(backup)
    assert restores.carried.removed_leagues == []


def test_an_operators_command_counts_once_and_its_id_is_theirs_alone(hall, olga, ann, bob):
    otto = hall.client("Otto", password=PASSWORD)
    give_role(hall.database, "Otto", "operator")
    before = len(record(olga))
    for operator in olga, otto, olga, otto:
        operator.do("operate_league", id="1", act="add_bot", league=1)
    for _ in range(2):
        olga.do("operate_league", id="2", act="set_organiser", league=1, text="Bob")
        olga.do("delete_player", id="3", player=ann.id)
    assert len(record(olga)) - before == 5
    assert len(olga.get("/operator/leagues/1")["fleets"]) == 2
