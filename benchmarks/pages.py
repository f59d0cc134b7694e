"""Clients that ask for what the hall's pages ask for, and are sent what those are sent.

Each is a browser that has been here before, so its scripts and styles are in its cache.
`tests/browser/test_benchmark_clients.py` holds them to what Chromium does.
"""

import asyncio
import gzip
import re
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

import h11
from msgspec import json
from picows import ws_connect

from atoll.local.data import LocalData
from atoll.store import hall_settings
from atoll.web.static_files import FOLDER
from benchmarks.traffic import Player, Traffic

_QUIET_SECONDS = 10
_DEMO = re.findall(r"RECORD = `(.*?)`", (FOLDER / "js/atoms/demo.js").read_text("utf-8"), re.S)[0]


def cookies(tokens: Sequence[str]) -> list[str]:
    """The hall must have been served, which gives it the id that its cookie is named by."""
    with closing(LocalData().database()) as database, database.read() as connection:
        hall = hall_settings.get(connection, "id")
    return [f"atoll-{hall}={token}" for token in tokens]


@dataclass
class Browser:
    """One person's. It uses h11 alone, since httpx would cost more than the hall does."""

    port: int
    cookie: str
    _idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = field(default_factory=list)

    @property
    def root(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    async def api(self, path: str, body: object = None) -> Any:
        return json.decode(await self.fetch(f"api/v1/{path}", json.encode(body) if body else b""))

    async def fetch(self, path: str, body: bytes = b"") -> bytes:
        while self._idle:
            with suppress(ConnectionError):  # The hall closes a connection that has been idle.
                return await self._exchange(*self._idle.pop(), path, body)
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._exchange(reader, writer, path, body)

    async def _exchange(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, path: str, body: bytes
    ) -> bytes:
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": self.cookie,
            "Accept-Encoding": "gzip",
            "Accept-Language": "en-GB,en",
            "Content-Type": "application/json",
            "Content-Length": str(len(body)),
        }
        http, method = h11.Connection(h11.CLIENT), "POST" if body else "GET"
        request = h11.Request(method=method, target=f"/{path}", headers=list(headers.items()))
        answer: list[Any] = []
        try:
            writer.write(http.send(request) + body)
            while not isinstance(event := http.next_event(), h11.EndOfMessage):
                if event is not h11.NEED_DATA:
                    answer.append(event)
                elif data := await reader.read(2**16):
                    http.receive_data(data)
                else:
                    raise ConnectionResetError
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        text = b"".join(part.data for part in answer[1:])
        if answer[0].status_code != 200:
            raise RuntimeError(f"{path}: {text!r}")
        return (
            gzip.decompress(text) if (b"content-encoding", b"gzip") in answer[0].headers else text
        )

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()


class Tab(Player):
    """One open page, with its socket. Get one from the methods that are named after pages."""

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self.browser = browser
        self.me = 0
        self.inbox: list[Any] = []
        self.page: dict[str, Any] = {}
        """A tournament's, as its frames have left it."""
        self._news = asyncio.Event()
        self._handlers: dict[str, Callable[[Any], None]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._heard = time.monotonic()

    @classmethod
    async def front(cls, browser: Browser) -> "Tab":
        tab = await cls._open(browser, "")
        await browser.api("atoms/replay", {"record": _DEMO})
        return tab

    @classmethod
    async def table(cls, browser: Browser, table: str) -> "Tab":
        tab, state = await cls._open(browser, f"t/{table}"), None

        def hear(frame: Any) -> None:
            nonlocal state
            shown = frame["table"]
            if not state and (code := shown["tournament"]):
                tab._start(browser.api(f"tournaments/{code}/page?rows=1&table={table}"))
            if state != shown["state"] or frame["did"] == "seated":
                parts = frame["page"]["parts"]
                own = next((part for part in parts if part.get("player") == tab.me), parts[0])
                offers = (one["name"] for one in own.get("actions", ()) if one.get("command"))
                if not {"sit", "rematch"}.isdisjoint(offers):
                    tab._start(browser.api(f"tables/{table}/obstacle"))
            state = shown["state"]

        tab._handlers["table"] = hear
        await tab.send(do="watch", table=table, page=True)
        return tab

    @classmethod
    async def tournament(cls, browser: Browser, code: str) -> "Tab":
        tab = await cls._open(browser, f"c/{code}")
        tab._handlers["tournament"] = tab._update_page
        await tab._follow_tournament(code, 0)
        return tab

    @classmethod
    async def projector(cls, browser: Browser, code: str) -> "Tab":
        """It follows two boards, and goes on to others as their games end."""
        tab, boards = await cls._open(browser, f"c/{code}/projector"), list[str]()

        def hear(frame: Any) -> None:
            tab._update_page(frame)
            games = tab.page["round"]["games"] if tab.page["round"] else ()
            live = [game["table"] for game in games if game["live"]][:2]
            for table in set(boards) - set(live):
                tab.send(do="unwatch", table=table, present=False)
            for table in set(live) - set(boards):
                tab.send(do="watch", table=table, present=False)
            boards[:] = live

        tab._handlers["tournament"] = hear
        await tab._follow_tournament(code, 1000)
        return tab

    @classmethod
    async def league(cls, browser: Browser, league: int) -> "Tab":
        tab, path = await cls._open(browser, f"l/{league}"), f"leagues/{league}"
        known, changed = (await browser.api(f"{path}/page"))["league"], asyncio.Event()
        season, rest = known["season"], len(known["zones"]) / 100
        await browser.api(f"{path}/news?at_me=true")

        async def keep_up(known: Any) -> None:
            read = None
            while True:
                if read != (read := known["shots"]):
                    await tab.send(do="mark_read", league=league, season=season, shots=read)
                await changed.wait()
                changed.clear()
                query = f"season={season}&known={known['version']}"
                known = (await browser.api(f"{path}/page?{query}"))["league"]
                await asyncio.sleep(rest)

        tab._handlers["changed"] = tab._handlers["shot"] = lambda _: changed.set()
        await tab.send(do="watch", league=league, season=season, since=known["shots"])
        tab._start(keep_up(known))
        return tab

    async def until(self, wanted: Callable[[], Any]) -> Any:
        """What `wanted` gives, once a frame has made it true."""
        while not (found := wanted()):
            self._news.clear()
            await self._news.wait()
        return found

    def send(self, **request: Any) -> asyncio.Future[Any]:
        if request["do"] == "place":
            request["moves"] = self._table["moves"]
        return super().send(**request)

    def leave(self) -> None:
        self._handlers.clear()
        for task in self._tasks:
            task.cancel()
        super().leave()

    def hear(self, told: Any) -> None:
        self._heard = time.monotonic()
        super().hear(told)
        if told["type"] == "inbox":
            self.inbox = told["entries"]
        elif handler := self._handlers.get(told["type"]):
            handler(told)
        self._news.set()

    @classmethod
    async def _open(cls, browser: Browser, path: str) -> "Tab":
        """What every page does."""
        tab = cls(browser)
        await browser.fetch(path)
        tab.me = (await browser.api("session"))["me"]["id"]
        tab.transport, _ = await ws_connect(
            lambda: tab,
            f"ws://127.0.0.1:{browser.port}/api/v1/socket",
            extra_headers={"Cookie": browser.cookie, "Origin": browser.root.rstrip("/")},
            websocket_handshake_timeout=60,
        )
        for subject in "feed", "inbox", "hall":
            tab.send(do="watch", **{subject: True})
        tab._start(tab._ping())
        return tab

    async def _follow_tournament(self, code: str, rows: int) -> None:
        path, browser = f"tournaments/{code}", self.browser
        await asyncio.gather(
            browser.api(f"{path}/page?rows={rows}" if rows else f"{path}/page"),
            browser.api(f"{path}/link?root={browser.root}"),
        )
        await self.send(do="watch", tournament=code, page=True, round=0, rows=rows)

    def _update_page(self, frame: Any) -> None:
        for part, name in ("round", "games"), ("standings", "rows"):
            for at, row in enumerate(rows := (frame["changes"].get(part) or {}).get(name, [])):
                rows[at] = self.page[part][name][row] if isinstance(row, int) else row
        self.page.update(frame["changes"])

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(self._heard + _QUIET_SECONDS - time.monotonic())
            if time.monotonic() - self._heard >= _QUIET_SECONDS:
                await self.send(do="ping")

    def _start(self, work: Coroutine[Any, Any, Any]) -> None:
        """Until the page is left. asyncio prints the error of one that fails."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)


@dataclass
class PageTraffic(Traffic):
    """Pairs who play on a table's page. They are given `cookies` in place of tokens."""

    openings: list[float] = field(default_factory=list)
    """For each page, milliseconds from asking for it until it had its board."""

    async def measure(self, seconds: float) -> dict[str, float]:
        self.openings.clear()
        figures, times = await super().measure(seconds), sorted(self.openings)
        slow = times[int(len(times) * 0.99)]
        return {**figures, "page_p50_ms": times[len(times) // 2], "page_p99_ms": slow}

    async def pair(self, tokens: list[str], opening: Sequence[str] = ()) -> None:
        browsers = [Browser(self.server.port, cookie) for cookie in tokens]
        while True:
            command = {"do": "create_table", "id": f"{self.rng.random()}", "opening": opening}
            table, tabs = (await browsers[0].api("commands", command))["table"], list[Player]()
            try:
                for browser in browsers:
                    began = time.perf_counter()
                    tabs.append(await Tab.table(browser, table))
                    self.openings.append((time.perf_counter() - began) * 1000)
                await tabs[1].send(do="sit", table=table)
                self.seated += 1
                if self.ready:
                    await self.ready.wait()
                await self._play(tabs, await tabs[0].sees(2))
            finally:
                for tab in tabs:
                    tab.leave()
                for browser in browsers:
                    browser.close()
            self.games, browsers, opening = self.games + 1, browsers[::-1], ()
