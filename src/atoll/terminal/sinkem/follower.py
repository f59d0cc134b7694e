"""Keeping a player's screens up to date with the league, and what those screens share."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from atoll.bots.sinkem.captain import preparing
from atoll.games.refusal import Refusal
from atoll.games.sinkem.fleet import SHIPS, Fleet
from atoll.games.sinkem.views import Shot, Shots, Standing, Zone
from atoll.hall.leagues.views import LeagueName
from atoll.language import date_words, gettext, pgettext
from atoll.present.parts import Action
from atoll.present.sinkem import play, today
from atoll.present.sinkem.words import describe_shot
from atoll.tasks import until_one_ends
from atoll.terminal.rules_pages import sinkem_rules, sinkem_screen
from atoll.terminal.sinkem.practice import PracticeControls
from atoll.terminal.sinkem.roster import Roster
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.sinkem.zone_art import ZoneArt
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import Keys, frame, key_hint
from atoll.terminal.ui.reader import Line, Reader, read_page
from atoll.terminal.ui.session import Result, Screen, Session
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, HULL, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad, width
from atoll.terminal.ui.timer import running

_RETRY_SECONDS = 0.5
_LONGEST_WAIT = 600
_SHUT_OUT = "banned", "signed_out", "not_invited", "unknown_league", "restored"

ShowWall = Callable[[LeagueName], Awaitable[None]]


class LeagueFollower:
    """Follows one season. When that ends it stays on its last state, until `move_on`."""

    def __init__(self, session: Session, visit: LeagueVisit, wall: ShowWall | None) -> None:
        """There is a `wall` only for a player who came by the hall's own screens."""
        self.session, self.visit, self.view, self.wall = session, visit, visit.first_view, wall
        self.enemy: int | None = None
        self.choosing = False
        """Whether the list of players is open, which needs the state of every zone."""
        self.roster = Roster()
        self.roster.update(self.view.scoreboard)
        self.draft = Fleet()
        """The ships placed so far. They outlast a look around, and a season's end."""
        self.practice: PracticeControls | None = None
        """Only in practice."""
        self.trouble = ""
        self._season: int | None = self.view.scoreboard.season
        self._turn = asyncio.Lock()
        self._looked = visit.hall.clock()

    @property
    def over(self) -> bool:
        return self.view.scoreboard.ending is not None

    @property
    def season(self) -> int:
        """The one on the screen, which is the only one that a key may act on."""
        return self.view.scoreboard.season

    @property
    def practice_part(self) -> play.PracticePart | None:
        return play.practice_part(self.visit.league.id, self.view.day, self.view.scoreboard)

    @property
    def enter_action(self) -> Action | None:
        return play.enter_action(self.view.day, self.view.scoreboard, self.visit.actor)

    @property
    def next_day(self) -> float:
        """Seconds until fresh shots, counted down between looks."""
        return self.view.day.next_day - (self.visit.hall.clock() - self._looked)

    async def refresh(self) -> None:
        async with self._turn:
            try:
                self.view, self._looked = (
                    await self.visit.view(self.enemy, self._season, self.choosing),
                    self.visit.hall.clock(),
                )
                self.trouble, self._season = "", self.view.scoreboard.season
                self.roster.update(self.view.scoreboard)
            except Refusal as refusal:
                if refusal.code in _SHUT_OUT:
                    raise
                self.trouble = f"{self.session.explain(refusal)} " + gettext("Still retrying...")
                if refusal.code == "unknown_season":  # The operator withdrew it.
                    self._season = None
        self.session.refresh()

    async def move_on(self) -> None:
        async with self._turn:
            self._season = self.enemy = None
        if self.practice:
            self.practice.news = None
        await self.refresh()

    async def follow(self) -> None:
        async def look() -> float:
            await self.refresh()
            if self.trouble:
                return _RETRY_SECONDS
            season_left = self.view.day.season_ends - self.visit.hall.clock()
            return min(wait for wait in (self.next_day, season_left, _LONGEST_WAIT) if wait > 0)

        await until_one_ends(self.visit.follow(look), self._count_down())

    async def _count_down(self) -> None:
        while True:
            timer = today.league_today(self.view.day).countdown
            await asyncio.sleep(
                1 if timer and 0 < timer.at - self.visit.hall.clock() < 3660 else 20
            )
            self.session.refresh()


class LeagueScreen(Screen[Result]):
    """A screen of the running season. Once that is over, any key closes it."""

    def __init__(self, follower: LeagueFollower) -> None:
        super().__init__(follower.session)
        self.follower = follower
        self._art: ZoneArt | None = None

    async def live(self) -> None:
        await self.follower.follow()

    async def press(self, key: str) -> None:
        if self.follower.over:
            self.close()
        elif key == "?":
            await read_page(
                self.session, gettext("Sink'em rules"), sinkem_rules() + sinkem_screen()
            )
        else:
            await self.act(key)

    async def act(self, key: str) -> None:
        raise NotImplementedError

    def lay_out(self, canvas: Canvas, kept: int = 0) -> tuple[ZoneArt, int, int, int, int]:
        """The zone's art and corner, then the left edge and width of the panel beside it.

        So many columns are `kept` free to the left of the zone.
        """
        across = canvas.width - kept
        room = across - 37, canvas.height - 3
        if self._art is None or self._art.room != room:
            self._art = ZoneArt(room)
        art = self._art
        gap = 2 if across < 90 else 4
        wide = min(44, across - art.width - gap - 2)
        x = kept + (across - art.width - gap - wide) // 2
        return art, x, 1 + (room[1] - art.height) // 2, x + art.width + gap, wide

    def draw_frame(self, canvas: Canvas, title: str, keys: Keys) -> None:
        follower, said = self.follower, (self.message, self.message_style)
        visit, season, practice = follower.visit, follower.view.scoreboard.season, follower.practice
        if follower.over and not follower.view.day.battle:
            keys = [("Enter", gettext("see the results"))]
        elif trouble := follower.trouble or (
            not self.message
            and (practice.trouble if practice else today.clock_warning(follower.view.day))
        ):
            self.say(trouble, ALERT)
        elif preparing() and not self.message:
            self.say(play.warming_up(), DIM)
        league = gettext("practice") if practice else visit.league.name
        corner = f"{clip(visit.actor.name, 14)} · {clip(league, 10)} · "
        corner += gettext("season {number}", number=season)
        if follower.view.day.battle:
            corner = clip(visit.actor.name, 24)
        frame(canvas, self, f"Sink'em · {title}", keys, corner)  # untranslated
        self.say(*said)

    def draw_day(self, canvas: Canvas, x: int, y: int, wide: int) -> None:
        """Two rows: the shots left, and when more come. Around them, the season's days."""
        day = self.follower.view.day
        if day.battle:
            canvas.put(x, y, clip(str(day.no_joining or ""), wide), ALERT)
            return
        if self.follower.over:
            canvas.put(x, y, pad(" " + gettext("The season is over!"), wide), filled(SAND))
            key_hint(canvas, x + 1, y + 1, "Enter", gettext("shows the results"))
            return
        told = today.league_today(day)
        canvas.put(x, y - 1, today.season_day(day), DIM)
        if (last := day.last_day) and not day.may_refit:  # That row then has the key for it.
            canvas.put(
                x, y + 2, clip(last.text if width(last.text) <= wide else last.brief, wide), DIM
            )
        end = canvas.put(x, y, clip(told.brief, wide), (BRIGHT if told.armed else ALERT) | BOLD)
        if told.armed and day.options.shots <= 8:
            end = canvas.put(end + 2, y, "● " * day.shots_left, SAND)
            canvas.put(end, y, "· " * (day.options.shots - day.shots_left), DIM)
        practice, part = self.follower.practice, self.follower.practice_part
        if practice and practice.ending_day:
            canvas.put(x, y + 1, gettext("The bots are firing..."), SAND)
        elif part and part.end_day:
            end = draw_action(canvas, x, y + 1, part.end_day)
            canvas.put(end + 1, y + 1, "" if day.shots_left else gettext("« to go on"), SAND | BOLD)
        elif day.may_refit:
            canvas.put(x, y + 1, gettext("You can hide a new one now"), SAND)
        else:
            now = self.follower.visit.hall.clock()
            wait = running(told.countdown, now) if told.countdown else told.note
            canvas.put(x, y + 1, clip(wait, wide), DIM)

    async def end_day(self) -> None:
        follower = self.follower

        async def end(_: Action) -> None:
            if follower.practice:
                await follower.practice.end_day(follower.season)

        await perform(self, lambda: part.end_day if (part := follower.practice_part) else None, end)

    async def show_shots(self, title: str, shots: Shots | Sequence[Shot]) -> None:
        """A log, latest first."""
        visit, day = self.follower.visit, self.follower.view.day

        def line(number: int) -> Line:
            if not shots:
                return gettext("No shots."), DIM
            shot = shots[-1 - number]
            at = day.now.fromtimestamp(shot.at, day.now.tzinfo)
            told = describe_shot(shot, visit.actor.id, short_name)
            when = f"{date_words(at, 'MMMd'):>7} {at:%H:%M}"
            return f"{when}  {told}", shot_style(shot, visit.actor.id)

        await self.session.show(Reader(self.session, title, max(1, len(shots)), line))


def draw_action(canvas: Canvas, x: int, y: int, action: Action) -> int:
    return key_hint(canvas, x, y, action.key.upper(), action.label)


def short_name(name: str) -> str:
    """So that a shot's sentence fits on one row."""
    return clip(name, 16)


def outcome(shot: Shot) -> str:
    """One word, for a narrow column."""
    if shot.ship:
        return gettext("sunk")
    return gettext("hit") if shot.result == "hit" else gettext("miss")


def player_label(standing: Standing, viewer: int, room: int) -> str:
    """A player in a list. A bot's level is left out where it would cut the name short."""
    if standing.level and width(standing.title) <= room:
        return standing.title
    tag = gettext("you") if standing.player == viewer else gettext("bot") if standing.level else ""
    tag = tag and f" ({tag})"
    return clip(standing.name, room - width(tag)) + tag


def shot_style(shot: Shot, player: int) -> int:
    if shot.result == "miss":
        return DIM
    return (ALERT if shot.target_id == player else SAND) | (BOLD if shot.ship else 0)


def ship_name_width() -> int:
    """The columns that the longest ship's name takes in the reader's language."""
    return max(len(ship.label) for ship in SHIPS.values())


def draw_ships(canvas: Canvas, x: int, y: int, zone: Zone) -> None:
    """Five rows. Which ship a hit fell on shows only where the chart is known."""
    hulls, sunk = x + ship_name_width() + 4, gettext("sunk")
    if hulls + 7 + width(sunk) > canvas.width:
        sunk = pgettext("short", "sunk")
    for row, ship in enumerate(SHIPS.values(), y):
        afloat = ship.number in zone.afloat
        canvas.put(x, row, f"{ship.number} {ship.label}", TEXT if afloat else DIM)
        whole = zone.marks.count(str(ship.number)) if zone.chart else ship.length * afloat
        end = canvas.put(hulls, row, "■" * whole, HULL)
        canvas.put(end, row, "x" * (ship.length - whole), ALERT)
        canvas.put(hulls + 7, row, "" if afloat else sunk, ALERT)
