"""A battle on one screen: gathering, the rounds with both zones in view, and the result."""

import asyncio
from random import SystemRandom
from typing import NoReturn

from atoll import commands
from atoll.games.sinkem.fleet import SHIPS, SIDE
from atoll.games.sinkem.views import Shot, Standing, Zone
from atoll.games.square import Square
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.present.sinkem import words
from atoll.present.sinkem.battle import BattlePage, battle_page
from atoll.tasks import until_one_ends
from atoll.terminal.hall.context import HallContext
from atoll.terminal.rules_pages import sinkem_rules
from atoll.terminal.sinkem.entry import COLUMNS, ROWS, ShipEntry
from atoll.terminal.sinkem.follower import (
    LeagueFollower,
    LeagueScreen,
    ShowWall,
    draw_action,
    player_label,
    short_name,
    shot_style,
)
from atoll.terminal.sinkem.seasons import show_recap
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.sinkem.zone_art import ZoneArt
from atoll.terminal.ui.actions import action_keys, press_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import paragraph
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, FOAM, GOOD, HULL, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad
from atoll.terminal.ui.timer import running

_WIDTH = 74
_GAP = 4
_BELOW = 5
"""Rows under the zones, for the scores and the latest shots."""
_SPLASH_SECONDS = 0.4
_TICK_SECONDS = 0.5


async def play_battle(context: HallContext, visit: LeagueVisit, wall: ShowWall) -> None:
    await context.session.show(BattleScreen(context, LeagueFollower(context.session, visit, wall)))


class BattleScreen(LeagueScreen[None]):
    def __init__(self, context: HallContext, follower: LeagueFollower) -> None:
        super().__init__(follower)
        self._context, self._me = context, follower.visit.actor.id
        self._arts = ZoneArt((0, 0)), ZoneArt((0, 0))
        self._sights: Square | None = None
        self._row = ""
        """The letter typed so far of a square."""
        self._just_fired = False
        self._seen = follower.view.latest[-1] if follower.view.latest else None
        self._splash: Shot | None = None
        self._round = 0

    @property
    def _page(self) -> BattlePage:
        visit, view = self.follower.visit, self.follower.view
        page = battle_page(visit.league.id, view.day, view.scoreboard, visit.actor, short_name)
        assert page, "only a battle is shown here"
        return page

    @property
    def _rivals(self) -> list[Standing]:
        """Those who joined after the viewer first, so that not everybody begins on the host."""
        players = self.follower.view.scoreboard.players
        at = next((n for n, one in enumerate(players) if one.player == self._me), -1)
        return [*players[at + 1 :], *players[: max(at, 0)]]

    async def live(self) -> None:
        await until_one_ends(self.follower.follow(), self._keep_up())

    async def _keep_up(self) -> NoReturn:
        """Run the round's time, and look again when time alone changes what is offered."""
        follower = self.follower
        while True:
            await self._find_rival()
            page = self._page
            if page.next_change and page.next_change <= follower.visit.hall.clock():
                await follower.refresh()
            elif page.countdown:
                self.session.refresh()
            await asyncio.sleep(_TICK_SECONDS)

    async def _find_rival(self) -> None:
        """Turn to one who is afloat, if the zone in view is not."""
        afloat = [one.player for one in self._rivals if one.ships_left and not self.follower.over]
        wanted = afloat or [one.player for one in self._rivals]
        if wanted and self.follower.enemy not in wanted:
            await self._turn_to(wanted[0])

    def draw(self, canvas: Canvas) -> None:
        page, keys = self._page, [("W", gettext("wall")), ("Esc", gettext("back"))]
        if page.stage == "gathering":
            self._draw_gathering(canvas, page)
            keys.insert(1, ("?", gettext("rules")))
        else:
            self._notice_changes()
            self._draw_sea(canvas, page)
            if len(self._rivals) > 1:
                keys.insert(0, ("Tab", gettext("next zone")))
            if page.armed:
                keys[:0] = [(gettext("Arrows"), gettext("aim")), ("Enter", gettext("fire"))]
            keys = list(action_keys(page.actions, keys, canvas.width))
        self.draw_frame(canvas, gettext("A battle"), keys)

    def _draw_gathering(self, canvas: Canvas, page: BattlePage) -> None:
        view, x = self.follower.view, (canvas.width - _WIDTH) // 2
        canvas.put(x, 2, page.title, SAND | BOLD)
        y = paragraph(canvas, x, 3, _WIDTH, page.notice, DIM) + 1
        y = paragraph(canvas, x, y, _WIDTH, page.status, BRIGHT | BOLD) + 1
        for row, action in enumerate(page.actions, y):
            draw_action(canvas, x, row, action)
        for row, one in enumerate(view.scoreboard.players, y):
            canvas.put(x + 40, row, f"■ {player_label(one, self._me, 32)}", GOOD)
        awaited = view.day.battle.waiting_for.values() if view.day.battle else ()
        for row, name in enumerate(awaited, y + len(view.scoreboard.players)):
            canvas.put(x + 40, row, f"· {clip(name, 32)}", DIM)

    def _draw_sea(self, canvas: Canvas, page: BattlePage) -> None:
        view, room = self.follower.view, ((canvas.width - _GAP) // 2, canvas.height - 8 - _BELOW)
        if self._arts[0].room != room:
            self._arts = ZoneArt(room), ZoneArt(room)
        theirs, own = self._arts
        wide = max(_WIDTH, 2 * theirs.width + _GAP)
        x = (canvas.width - wide) // 2
        right = x + wide // 2 + 1
        end = canvas.put(x, 1, clip(page.title, wide), SAND | BOLD)
        if page.armed:
            left = view.day.shots_left
            end = canvas.put(end + 3, 1, "● " * left, SAND)
            end = canvas.put(end, 1, "· " * (view.day.options.shots - left), DIM)
            if left:
                asked = gettext("Type a square: {row}_", row=self._row)
                canvas.put(end + 2, 1, f" {asked} ", filled(SAND))
        if page.countdown:
            now = self.follower.visit.hall.clock()
            style = ALERT if page.countdown.at - now <= 10 else BRIGHT
            canvas.right(x + wide, 1, running(page.countdown, now), style | BOLD)
        end = canvas.put(x, 2, clip(page.notice, wide), BRIGHT | BOLD) + bool(page.notice)
        canvas.put(end, 2, clip(page.status, max(1, x + wide - end)), TEXT)
        if view.own:
            self._draw_zone(canvas, own, right, view.own, gettext("Your zone"))
            canvas.spots.pop()  # A click here must not fire at the same square over there.
        if view.enemy:
            title = gettext("{name}'s zone", name=short_name(view.enemy.name))
            self._draw_zone(canvas, theirs, x, view.enemy, title)
        canvas.pointers.append(self._draw_sights)
        y = 6 + theirs.height
        self._draw_scores(canvas, x, y, right - x - 2)
        for row, back in zip(range(y, y + _BELOW), range(len(view.latest)), strict=False):
            shot = view.latest[-1 - back]
            told = words.describe_shot(shot, self._me, lambda name: clip(name, 10))
            canvas.put(right, row, clip(told, canvas.width - right), shot_style(shot, self._me))

    def _draw_zone(self, canvas: Canvas, art: ZoneArt, x: int, zone: Zone, title: str) -> None:
        canvas.put(x + 2, 3, title, BRIGHT | BOLD)
        art.draw(canvas, x, 4, zone.marks, zone.chart, [shot.square for shot in zone.shots[-1:]])
        x += 3
        for ship in SHIPS.values():
            mark, style = ("■", HULL) if ship.number in zone.afloat else ("x", ALERT)
            x = canvas.put(x, 4 + art.height, mark * ship.length, style) + 2

    def _draw_scores(self, canvas: Canvas, x: int, y: int, wide: int) -> None:
        ranking = self.follower.view.scoreboard.ranking
        wide //= 1 + (len(ranking) > _BELOW)
        for number, one in enumerate(ranking):
            name = pad(player_label(one, self._me, wide - 8), wide - 8)
            style = DIM if one.out or not one.ships_left else TEXT
            style |= BOLD if one.player == self._me else 0
            mark = "»" if one.player == self.follower.enemy else " "
            column, row = divmod(number, _BELOW)
            canvas.put(
                x + column * wide, y + row, f"{mark}{one.place:2} {name}{one.score:3}", style
            )

    def _draw_sights(self, canvas: Canvas) -> None:
        view, shot = self.follower.view, self._splash
        if view.enemy and self._sights and not (self._just_fired or self.follower.over):
            self._arts[0].aim(canvas, self._sights)
        for art, zone in zip(self._arts, (view.enemy, view.own), strict=True):
            if shot and zone and zone.player == shot.target_id:
                art.splash(canvas, shot.square, SAND if shot.points else FOAM)

    def _notice_changes(self) -> None:
        """Splash the latest shot, and ring for a new round or a ship lost."""
        view = self.follower.view
        if view.day.battle and view.day.battle.round != self._round:
            self._round = view.day.battle.round
            if view.day.shots_left:
                self.session.ring()
        if view.latest and view.latest[-1] != self._seen:
            self._seen = self._splash = shot = view.latest[-1]
            asyncio.get_running_loop().call_later(_SPLASH_SECONDS, self._settle, shot)
            if shot.target_id == self._me and shot.ship:
                self.say(words.describe_shot(shot, self._me, short_name), ALERT)
                self.session.ring()

    def _settle(self, shot: Shot) -> None:
        if self._splash is shot:
            self._splash = None
            self.session.refresh()

    async def press(self, key: str) -> None:
        just_fired, self._just_fired = self._just_fired, False
        row, self._row, page = self._row, "", self._page
        if key in ("enter", " ") and just_fired:
            return  # People end what they type with Enter; that must not fire as well.
        self.say("")
        if key in ARROWS:
            self._sights = moved(self._sights, key, SIDE, SIDE) if self._sights else Square(4, 4)
        elif page.stage == "playing" and key.upper() in ROWS:
            self._row = key.upper()
        elif row and key in COLUMNS:
            await self._fire(Square.parse(row + key))
        elif key in ("enter", " ") and self._sights and page.stage == "playing":
            await self._fire(self._sights)
        elif key in ("tab", "backtab") and self._rivals:
            await self._step(1 if key == "tab" else -1)
        elif key in ("esc", "q", "Q") and not row:
            self.close()
        elif key in ("w", "W") and self.follower.wall:
            await self.follower.wall(self.follower.visit.league)
        elif key == "?":
            await read_page(self.session, gettext("Sink'em rules"), sinkem_rules())
        else:
            await press_action(self, key.lower(), lambda: self._page.actions, self._run)

    async def point(self, square: Square, click: bool) -> None:
        if square != self._sights:
            self._sights, self._just_fired = square, False
        elif click and not self._just_fired and self._page.stage == "playing":
            await self._fire(square)

    async def _step(self, by: int) -> None:
        over, now = self.follower.over, self.follower.enemy
        ids = [one.player for one in self._rivals if over or one.ships_left or one.player == now]
        if ids:
            await self._turn_to(ids[(ids.index(now) + by) % len(ids) if now in ids else 0])

    async def _turn_to(self, rival: int) -> None:
        self.follower.enemy, self._sights, self._row = rival, None, ""
        await self.follower.refresh()

    async def _fire(self, square: Square) -> None:
        if not self.follower.view.enemy:
            await self._find_rival()
        follower, self._sights, self._just_fired = self.follower, square, True
        if zone := follower.view.enemy:
            shot = (await follower.visit.fire(zone.player, square, follower.season)).shot
            await follower.refresh()
            self.say(words.describe_own_shot(shot, short_name), GOOD if shot.points else FOAM)

    async def _run(self, action: Action) -> None:
        follower, hall, actor = self.follower, self._context.hall, self._context.actor
        gathering = self._page.stage == "gathering"
        if action.command:
            await commands.send(hall, actor, action.command)
        if action.name == "leave" and gathering:
            self.close()
            return
        if action.name in ("rematch", "onward", "enter") and follower.over:
            await follower.move_on()
        if action.name == "enter" and follower.enter_action:
            await self.session.show(ShipEntry(follower, SystemRandom()))
        elif action.name == "recap":
            await show_recap(self.session, follower.visit, follower.season)
        elif action.name == "invite":
            told = await tell_invitation(follower.visit)
            await read_page(self.session, gettext("Sink'em · Invitation"), told)
        await follower.refresh()


async def tell_invitation(visit: LeagueVisit) -> str:
    hall = visit.hall
    path = await hall.leagues.battles.link(visit.actor, visit.league.id)
    there = gettext("Choose Sink'em, then I, and type this code:")
    parts = [f"# {gettext('Over SSH or at a door')}\n{there}\n\n  {path.partition('#')[2]}"]
    if root := await hall.settings.link():
        parts.insert(0, f"# {gettext('In a browser')}\n{root}{path}")
    return "\n\n".join(parts)
