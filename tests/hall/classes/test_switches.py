"""Chat and the free choice of names, turned off for the whole hall."""

import asyncio
import re

import pytest

from atoll.games.refusal import Refusal
from atoll.hall.accounts.callers import Caller
from atoll.hall.hall import Hall
from tests.support.classes import class_of, operate
from tests.web.api.test_leagues import league_of
from tests.web.api.test_tables import game


def test_with_chat_off_nothing_is_said_or_shown_and_nothing_is_lost(hall, ann, bob):
    league, table, socket = league_of(ann, bob), game(ann, bob), bob.socket()
    ann.do("say", league=league, text="Hello")
    socket.do("watch", league=league)
    socket.next("messages")
    operate(hall, "settings", "set_switches", False)
    assert [one["id"] for one in socket.next("messages")["messages"]] == [0]
    assert ann.refusal("say", league=league, text="Psst") == "chat_off"
    assert ann.refusal("say", table=table, text="Psst") == "chat_off"
    operate(hall, "settings", "set_switches", True)
    socket.next("messages", lambda frame: [m["text"] for m in frame["messages"]] == ["Hello"])


def test_with_free_names_off_no_way_in_lets_a_newcomer_choose(hall, ann):
    path, _ = class_of(ann, "Cy")
    operate(hall, "settings", "set_switches", None, False)

    async def other_ways():
        accounts = Hall(hall.database).accounts
        with pytest.raises(Refusal, match="turned off"):
            await accounts.local_player("Rude")
        return [
            (await accounts.sign_up("", "call", "Rude")).actor.name,
            (await accounts.keys.sign_up("", "Rude", "SHA256:key")).name,
            (await accounts.callers.sign_in(Caller("Rude", "7"))).actor.name,
        ]

    names = [hall.client("Rude").get("/session")["me"]["name"], *asyncio.run(other_ways())]
    ann.ok("POST", "/me/bots", name="Rude")
    names += [bot["name"].removeprefix("BOT ") for bot in ann.get("/me/bots")]
    assert [bool(re.fullmatch(r"[A-Z][a-z]+ \d+", name)) for name in names] == [True] * 5
    assert ann.ask("POST", f"{path}/pupils", names=["Rude"])["error"] == "not_allowed"
