"""Each target takes any bytes. A refusal is a right answer, and any other exception is a fault."""

import asyncio
import io
import json
import time
import zlib
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from atoll.bots import protocol
from atoll.commands.leagues import EndDay
from atoll.commands.tables import CreateTable
from atoll.games.atoms.history import History
from atoll.games.atoms.record import format_record, parse_record
from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.hall.runtime.limits import Limits
from atoll.local.games import LocalGames
from atoll.local.shared_table import SharedTable
from atoll.store.records import read_record
from atoll.store.shared_file import HEADER
from atoll.store.sqlite import SQLite
from atoll.terminal.door.drop_file import read_drop_file
from atoll.terminal.door.telnet import Telnet
from atoll.terminal.line_mode.atoms_local import at_keyboard
from atoll.terminal.line_mode.dialogue import LONGEST_LINE, converse, read_lines
from atoll.terminal.line_mode.sinkem import in_league
from atoll.terminal.ui.keys import KeyDecoder
from atoll.web.api.commands import carry_out
from atoll.web.api.socket.shapes import Ping, SocketRequest, Watch
from atoll.web.api.socket.watches import Watches
from atoll.web.problems import malformed, problem
from atoll.web.site import Site
from tests.support import drop_files
from tests.support.accounts import new_accounts
from tests.support.leagues import league_of, local_player

_TESTS = Path(drop_files.__file__).parents[1]


def records(folder):
    def one(data):
        (folder / "record").write_bytes(data)
        with suppress(Refusal):
            history = read_record(folder / "record")
            assert _again(history) == history

    seeds = [path.read_bytes() for path in _TESTS.glob("records/*.txt")]
    return one, [*seeds, b"atoll-record: 1\nseat1: A%23\natoll-bots: 0 3\nA0 resign2"]


def _again(history):
    try:
        return parse_record(format_record(history))
    except Refusal as refusal:
        raise AssertionError("A record that we wrote was refused.") from refusal


def shared_file(folder):
    """Lines of bare JSON are given their number and checksum, or none would get past those."""

    def one(data):
        if not data.startswith(HEADER[:5]):
            lines = (b"%d %s" % pair for pair in enumerate(data.splitlines(), 1))
            data = HEADER + b"".join(b"%08x %s\n" % (zlib.crc32(line), line) for line in lines)
        (folder / "shared").write_bytes(data)
        with suppress(Refusal):
            SharedTable(folder / "shared").look()

    sample = (_TESTS / "stored" / "shared-1.atoms").read_bytes()
    return one, [sample, b"\n".join(line.split(b" ", 2)[2] for line in sample.splitlines()[1:])]


def drops(folder):
    forms = {
        "DOOR32.SYS": drop_files.door32(),
        "DOOR.SYS": drop_files.door_sys(),
        "DORINFO1.DEF": drop_files.dorinfo(),
        "CHAIN.TXT": drop_files.chain(),
        "BBSDEV.DRP": drop_files.bbsdev(logoff="2030-01-01T00:00:00Z"),
    }

    def one(data):
        path = folder / list(forms)[sum(data[:1]) % len(forms)]
        path.write_bytes(data[1:])
        with suppress(Refusal):
            read_drop_file(path)

    files = (drop_files.write(folder, *form).read_bytes() for form in forms.items())
    return one, [bytes([number]) + file for number, file in enumerate(files)]


def line_mode(folder):
    database = SQLite(folder / "db")
    league, _ = league_of(database, time.time, "Bob", shots=100, day_minutes=1)
    ann = local_player(database, "Ann")

    def one(data):
        text = data[1:].decode(errors="replace")
        if sum(data[:1]) % 2:
            opening = in_league(league.hall, ann, league.name)
        elif "hint" in text.lower() or "review" in text.lower():
            return  # They take seconds, and no arguments.
        else:
            game = LocalGames(folder / "games").begin(History.new())
            opening = at_keyboard(game, lambda name, _: name, lambda _: None)
        lines, said = read_lines(io.StringIO(text), LONGEST_LINE), []

        async def next_line():
            return next(lines, None)

        asyncio.run(converse(opening, next_line, said.append, as_json=True))
        assert all("ok" in json.loads(line) for line in said)

    return one, [
        b"0A0\nlook\nundo\nresign\nsave x\nnew\nhelp\ndrop 1\nwait",
        b"1place 1 A0 E\nremove A0\nrandom\nready\nfire C4 Bob\nlook Bob\nlog Bob\nnews",
        b"1scores 1\nfleets 1\nhelp\nlog\nrules",
    ]


def sockets(folder):
    """What a socket does with each message, short of the network."""
    loop, request = asyncio.new_event_loop(), TypeAdapter(SocketRequest)
    database, stack = SQLite(folder / "db"), AsyncExitStack()
    hall = loop.run_until_complete(stack.enter_async_context(Hall.open(database)))
    ((player, _),) = new_accounts(database, ["Ann"])

    async def answer(asked):
        if isinstance(asked, Watch):
            async with Watches(hall, Site.at(None), player, bytes.decode).follow(asked):
                await asyncio.sleep(0)
        elif not isinstance(asked, Ping | EndDay):
            asked.id = str(hall.clock())
            return await carry_out(hall, player, asked)
        return None

    def one(data, _keep_open=stack):
        vars(hall.limits).update(vars(Limits()))
        try:
            reply = loop.run_until_complete(answer(request.validate_json(data)))
        except ValidationError as error:
            reply = problem(malformed(error.errors()))
        except Refusal as refusal:
            reply = problem(refusal)
        json.dumps(reply, ensure_ascii=False).encode()

    opening = CreateTable(id="1", do="create_table", seats=["me", "me"])
    table = {"table": loop.run_until_complete(answer(opening))["table"]}
    options = {"timezone": "Europe/Oslo", "start": "2030-01-01", "weekdays": [1], "zone_cap": 3}
    seeds = {
        "create_table": {"seats": ["me", "open", 1], "board": "9x6", "clock": 9, "opening": ["A0"]},
        "place": {**table, "square": "A0", "moves": 0},
        "set_seat": {**table, "seat": 2, "level": 1},
        "say": {**table, "text": "Hello"},
        "watch": {**table, "since": 1},
        "create_league": {"name": "Crew", "options": options},
        "change": {"league": 2, "options": options},
        "join": {"league": 1, "berths": [{"ship": 1, "square": "A0", "heading": "E"}]},
        "fire": {"league": 1, "target": 2, "square": "A0"},
        "mark_read": {"league": 1, "season": 1, "shots": 0},
        "recover": {"league": 2, "player": 1},
    }
    return one, [json.dumps({"id": "1", "do": do, **seed}).encode() for do, seed in seeds.items()]


def keys(_):
    def one(data):
        decoder = KeyDecoder()
        decoder.feed(Telnet().keys(data).decode(errors="replace"))
        decoder.flush()

    return one, [b"a\r\0\x1b[A\x1b[<0;3;4M\x1b[200~x\x1b[201~\xff\xfa\x1f\xff\xf0\x1bOP"]


def bot_protocol(_):
    choosers = protocol.atoms_chooser(2), protocol.sinkem_chooser(2)

    def one(data):
        for chooser in choosers:
            protocol.answer(data.decode(errors="replace"), chooser)

    rows = [[0, 1, 0], [2, 0, 0], [0, 0, 0]]
    position = {"owner": rows, "mass": rows, "turn": 1, "out": [], "players": 2, "ms": 5}
    shots = {"shots": [["C4", "miss"], ["D4", "hit"], ["D5", "sunk", "Destroyer"]]}
    return one, [json.dumps(seed).encode() for seed in (position, shots)]


TARGETS = {
    target.__name__: target
    for target in (records, shared_file, drops, line_mode, sockets, keys, bot_protocol)
}
