"""A table is presented once for all its watchers."""

from contextlib import ExitStack
from gettext import NullTranslations
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.hall.actors import OPERATOR
from atoll.hall.notifications.inbox import at_table
from atoll.hall.runtime.presented import Presented
from atoll.language import ENGLISH, Language, speaking
from atoll.web.api.tables import encode
from tests.terminal.hall.test_screens import evening as evening


def test_a_move_is_presented_once_however_many_watch(hall, monkeypatch):
    ann, presented, present = hall.client("Ann"), [], encode.table_page
    table = ann.do("create_table", seats=["me", "me"])["table"]
    pages, program = [hall.client(f"W{n}").socket() for n in range(3)], ann.socket()
    program.do("watch", table=table)
    for page in pages:
        page.do("watch", table=table, page=True)
    monkeypatch.setattr(encode, "table_page", lambda now: presented.append(now) or present(now))
    ann.do("place", table=table, square="A0")
    for page in pages:
        frame = page.next("table", lambda frame: frame["did"])
        assert frame["page"]["commentary"] == "Ann played A0."
    assert "page" not in program.next("table", lambda frame: frame["did"])
    assert len(presented) == 1


def test_each_watcher_reads_their_own_language_whoever_moves(evening):
    class Shouted(NullTranslations):
        def gettext(self, sentence):
            return sentence.replace("Bot level", "BOT LEVEL")

    hall, ann, told = evening.hall, evening.player("Ann"), {"own": [], "other": []}

    async def watch():
        table = await hall.tables.create(ann, (Seat(ann.id), Seat(None, 1)))
        with ExitStack() as stack:
            for who, language in ("other", Language("de", Shouted())), ("own", ENGLISH):
                with speaking(language):
                    stack.push(await hall.tables.queries.watch(ann, table, told[who].append))
            await hall.tables.resign(ann, table)

    evening.do(watch())
    assert [told[who][-1].labels[1] for who in told] == ["Bot level 1", "BOT LEVEL 1"]
    assert told["other"][-1].event


@pytest.mark.parametrize("seed", range(6))
def test_what_is_kept_from_move_to_move_is_what_would_be_worked_out_afresh(evening, seed):
    hall, rng, checked = evening.hall, Random(seed), []
    people = [evening.player(name) for name in ("Ann", "Bob", "Cy")][: 1 + seed % 3]
    by_id, kept = {one.id: one for one in people}, []

    def check(update):
        fresh = replace(update, presented=Presented())
        kept.append(json.decode(encode.frame(update, True)))
        checked.append(json.decode(encode.frame(fresh, True)))
        for player in by_id:
            kept.append(at_table(update, player))
            checked.append(at_table(fresh, player))

    async def play():
        host, *others = people
        seats = Seat(host.id), *([None] * len(others) or [Seat(host.id)])
        table = await hall.tables.create(host, seats, Terms("4x4", clock=600 if seed > 2 else None))
        with await hall.tables.queries.watch(host, table, check):
            for other in others:
                await hall.tables.sit(other, table)
            while (now := (await hall.tables.queries.get(host, table)).table).mover:
                mover = by_id[now.mover.player]
                if now.moves == 7 and len(people) == 3:
                    await hall.tables.resign(people[2], table)
                elif now.earlier and rng.random() < 0.2:
                    await hall.tables.take_back(host, table)
                else:
                    await hall.tables.place(mover, table, rng.choice(now.game.legal_squares()))
                if now.n == 6:
                    await hall.accounts.admin.rename(OPERATOR, "Ann", "Anna")
            await hall.tables.rematch(host, table)

    evening.do(play())
    assert kept == checked
    assert "Anna" in kept[-1 - len(people)]["page"]["title"]


def test_a_challenges_countdown_moves_with_an_outage(hall, ann, bob):
    table = ann.do("challenge", player=bob.id, clock=60)["table"]
    hall.wait(60)
    hall.kill()
    hall.clock.ahead += 300
    hall.start()
    hall.wait(0)
    (socket := ann.socket()).do("watch", table=table, page=True)
    hall.wait(250)
    frame = socket.next("table", lambda one: one["table"]["n"] > 1)
    assert frame["page"]["parts"][0]["room"]["expiry"]["at"] == frame["table"]["closes"]
