"""The Enemy menu: one zone's hits and misses, and firing at it."""

import asyncio
from functools import partial

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.fleet import SIDE, ship_label
from atoll.games.sinkem.views import Shot, Zone, title
from atoll.games.square import Square
from atoll.language import gettext, ngettext
from atoll.present.sinkem import play, words
from atoll.present.sinkem.news import describe_bots_turn
from atoll.present.sinkem.today import describe_day
from atoll.terminal.sinkem.entry import COLUMNS, ROWS
from atoll.terminal.sinkem.follower import (
    LeagueFollower,
    LeagueScreen,
    draw_ships,
    outcome,
    ship_name_width,
    short_name,
    shot_style,
)
from atoll.terminal.sinkem.scores import show_scores
from atoll.terminal.sinkem.zone_art import ZoneArt
from atoll.terminal.ui import styles
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import key_hint
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, SAND, filled
from atoll.terminal.ui.text import clip, pad

_SPLASH_SECONDS = 0.35
_OWN_ZONE_ROOM = (170, 34, 65), (124, 0, 45), (114, 0, 35)
"""From this many columns and rows, so many columns go to the player's own zone."""


class Enemy(LeagueScreen[str]):
    """Closes with `players` or `home`."""

    def __init__(self, follower: LeagueFollower, zone: Zone) -> None:
        super().__init__(follower)
        self._zone = zone
        # No sights until the player aims, so a double click or Enter in the list fires nothing.
        self._sights: Square | None = None
        self._typed: str | None = None
        """What has been typed of a square since `1`."""
        self._attacking = False
        """The last shot was typed, so a row's letter begins the next. Menu keys still work."""
        self._has_fired = self._just_fired = False
        self._own_art = ZoneArt((0, 0))
        self._splash: Shot | None = None
        self._told = follower.practice.news if follower.practice else None

    def draw(self, canvas: Canvas) -> None:
        zone = self._zone = self.follower.view.enemy or self._zone
        own = self.follower.view.own
        fits = (n for w, h, n in _OWN_ZONE_ROOM if canvas.width >= w and canvas.height >= h)
        kept = next(fits, 0) if own else 0
        art, x, y, left, wide = self.lay_out(canvas, kept)
        if own and kept:
            self._draw_own(canvas, own, x - kept, y, (kept - 3, canvas.height - y - 3))
        practice = self.follower.practice
        odds = practice.odds(zone) if practice and not zone.chart else None
        if practice and practice.news and practice.news is not self._told:
            self._told = practice.news
            self.say(describe_bots_turn(practice.news, self.follower.visit.actor.id), SAND)
        if zone.player in self.follower.roster.removed:
            self.say(
                f"{play.describe_removal(zone.name)} " + gettext("2 views another zone."),
                styles.ALERT,
            )
        art.draw(canvas, x, y, zone.marks, zone.chart, [s.square for s in zone.shots[-1:]], odds)
        canvas.pointers.append(partial(self._draw_sights, art))
        self.draw_day(canvas, left, y + 1, wide)
        asking = self._asks_again
        if self._typed is None:
            for row, item in enumerate(
                (gettext("Attack"), gettext("View another zone"), gettext("Return home")), 1
            ):
                key_hint(canvas, left, y + 3 + row, str(row), item)
            if asking:
                canvas.put(left, y + 4, pad(f" {_ask_square()} _", wide), filled(SAND))
        else:
            canvas.put(left, y + 4, pad(f" {_ask_square(self._typed)} _", wide), filled(SAND))
            key_hint(canvas, left, y + 6, "Esc", gettext("Hold fire"))
        if odds:
            canvas.centre(
                canvas.height - 2, gettext("Each number is the % chance of a hit there."), DIM
            )
        fleet = gettext("{name}'s fleet", name=clip(zone.name, wide - 8))
        canvas.put(left, y + 8, clip(fleet, wide), BRIGHT | BOLD)
        draw_ships(canvas, left, y + 9, zone)
        taken = ngettext("{count} shot here", "{count} shots here", len(zone.shots))
        if zone.room_left is not None:
            taken += ", " + gettext("room for {number} today", number=zone.room_left)
        canvas.put(left, y + 15, clip(taken, wide), DIM)
        for row, shot in zip(range(y + 16, y + art.height), reversed(zone.shots), strict=False):
            what = ship_label(shot.ship) if shot.ship else outcome(shot)
            text = f"{shot.square} {pad(what, ship_name_width())} {shot.shooter}"
            canvas.put(left, row, clip(text, wide), shot_style(shot, 0))
        keys = [
            (gettext("Arrows"), gettext("aim")),
            ("Enter", gettext("fire")),
            ("S", gettext("scoreboard")),
        ]
        keys += [("L" if asking else "H", gettext("history"))]
        if practice:
            keys[2:] = [
                ("O", gettext("hide odds") if practice.show_odds else gettext("show odds")),
                ("S", gettext("scoreboard")),
            ]
        name = title(zone.name, zone.level)
        self.draw_frame(
            canvas,
            gettext("Enemy: {name}", name=name),
            [*keys, ("?", gettext("rules")), ("Esc", gettext("home"))],
        )

    @property
    def _asks_again(self) -> bool:
        day, zone = self.follower.view.day, self._zone
        is_open = zone.afloat and zone.room_left != 0
        return bool(self._attacking and day.shots_left and not day.no_shooting and is_open)

    def _draw_own(self, canvas: Canvas, own: Zone, x: int, y: int, room: tuple[int, int]) -> None:
        if self._own_art.room != room:
            self._own_art = ZoneArt(room)
        art = self._own_art
        art.draw(canvas, x, y, own.marks, own.chart, [s.square for s in own.shots[-1:]])
        canvas.spots.pop()  # A click here must not fire at the same square over there.
        below = y + art.height
        if below + 7 <= y + room[1]:
            below += 1
            draw_ships(canvas, x + 2, below + 1, own)
        canvas.put(x + 2, below, gettext("Your fleet"), BRIGHT | BOLD)

    def _draw_sights(self, art: ZoneArt, canvas: Canvas) -> None:
        if self._splash:
            art.splash(
                canvas, self._splash.square, styles.SAND if self._splash.points else styles.FOAM
            )
        elif self._sights and not self._just_fired:
            art.aim(canvas, self._sights)

    async def act(self, key: str) -> None:
        just_fired, self._just_fired = self._just_fired, False
        if key in ("enter", " ") and (just_fired or self._typed is not None):
            return  # People end what they type with Enter; that must not fire as well.
        self.only_pointed = (
            key in ARROWS and self._typed is None and not (self.message or self._attacking)
        )
        self.say("")
        if key in ARROWS:
            self._typed, self._attacking = None, False
            self._sights = moved(self._sights, key, SIDE, SIDE) if self._sights else Square(4, 4)
        elif self._typed is not None:
            await self._type(key)
        elif self._has_fired and key.upper() in ROWS and (self._asks_again or key not in "hH"):
            self._typed = key.upper()  # Even with no shot left, or its column would be a menu key.
        elif key in ("enter", " ") and self._sights:
            await self._fire(self._sights)
        elif key in ("1", "enter", " "):
            self._attack()
        elif key.lower() in ("2", "3", "esc", "q"):
            self.close("players" if key == "2" else "home")
        elif key.lower() == "t":
            await self.end_day()
        elif key.lower() == "o" and (practice := self.follower.practice):
            practice.show_odds = not practice.show_odds
        elif key.lower() == "s":
            await show_scores(self.follower)
        elif key.lower() in ("h", "l"):
            await self.show_shots(
                gettext("Shots at {name}", name=self._zone.name), self._zone.shots
            )

    async def point(self, square: Square, click: bool) -> None:
        if square != self._sights:
            self._sights, self._just_fired, self.only_pointed = square, False, True
        elif click and not self._just_fired and not self.follower.over:
            await self._fire(square)

    def _attack(self) -> None:
        day = self.follower.view.day
        if self._zone.player in self.follower.roster.removed:
            return
        if day.number and not day.no_shooting and not day.shots_left:
            raise Refusal("no_shots", gettext("You have no shots left today. T ends the day."))
        if day.no_shooting or not day.shots_left:
            raise Refusal("no_shots", describe_day(day))
        self._typed = ""

    async def _type(self, key: str) -> None:
        typed, letter = self._typed, key.upper()
        if key in ("esc", "backspace"):
            self._typed = "" if typed and key == "backspace" else None
            self._attacking = False
        elif letter in ROWS:
            self._typed = letter
        elif typed and key in COLUMNS:
            self._attacking = True
            await self._fire(Square.parse(typed + key))
        elif len(key) == 1:
            if typed:
                raise Refusal(
                    "bad_square", gettext("{key} is not a column, 0 to 9.", key=quote(key))
                )
            raise Refusal("bad_square", gettext("{key} is not a row, A to J.", key=quote(key)))

    async def _fire(self, square: Square) -> None:
        self._sights, self._typed, self._just_fired = square, None, True
        self._has_fired = True
        visit, target = self.follower.visit, self._zone.player
        firing = await visit.fire(target, square, self.follower.season)
        await self.follower.refresh()
        self.say(
            words.describe_own_shot(firing.shot, short_name),
            styles.GOOD if firing.shot.points else styles.FOAM,
        )
        self._splash = firing.shot
        asyncio.get_running_loop().call_later(_SPLASH_SECONDS, self._settle, firing.shot)

    def _settle(self, shot: Shot) -> None:
        if self._splash is shot:
            self._splash = None
            self.session.refresh()


def _ask_square(row: str = "") -> str:
    return (
        gettext("Attack! Row {row}, column (0-9)?", row=row)
        if row
        else gettext("Attack! Row (A-J)?")
    )
