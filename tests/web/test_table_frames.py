"""A table is presented once for all its watchers."""

from contextlib import AsyncExitStack
from gettext import NullTranslations

from atoll.games.atoms.online.events import Seat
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
        async with AsyncExitStack() as stack:
            for who, language in ("other", Language("de", Shouted())), ("own", ENGLISH):
                with speaking(language):
                    watching = hall.tables.queries.watch(ann, table, told[who].append)
                    await stack.enter_async_context(watching)
            await hall.tables.resign(ann, table)

    evening.do(watch())
    assert [told[who][-1].labels[1] for who in told] == ["Bot level 1", "BOT LEVEL 1"]
    assert told["other"][-1].event
