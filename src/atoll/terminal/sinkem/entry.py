"""Ship Entry: the manual's four boxes, and the same by cursor or mouse."""

from random import Random

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.fleet import HEADINGS, SHIPS, SIDE, Berth, Fleet, in_zone
from atoll.games.square import Square, row_letter
from atoll.language import gettext
from atoll.terminal.sinkem.follower import LeagueFollower, LeagueScreen, ship_name_width
from atoll.terminal.sinkem.organiser.panel import run_league
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import key_hint, paragraph
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, GOOD, HULL, LINE, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad

ROWS = tuple(row_letter(row) for row in range(SIDE))
COLUMNS = tuple(str(column) for column in range(SIDE))

_SHIP, _ROW, _COLUMN, _HEADING = range(4)


def _boxes() -> tuple[str, ...]:
    return gettext("Ship"), gettext("Row"), gettext("Column"), gettext("Heading")


def _prompt(box: int) -> str:
    return (
        gettext("Type a ship number, 1 to 5, or move the ship with the arrow keys."),
        gettext("Type the row, A to J."),
        gettext("Type the column, 0 to 9."),
        gettext("Type the heading, N, S, E or W, or X to remove the ship there."),
    )[box]


class ShipEntry(LeagueScreen[str]):
    """Closes with `joined`, `watch` or `leave`."""

    def __init__(self, follower: LeagueFollower, rng: Random) -> None:
        super().__init__(follower)
        self._offering = follower.view.returning and follower.draft == Fleet()
        """A returning player is offered a random fleet, which one key accepts."""
        if self._offering:
            follower.draft = Fleet.random(rng)
        self._giving_way = set(SHIPS) if self._offering else set()
        """The offered ships, which make room for those that the player places."""
        self._rng, missing = rng, follower.draft.missing
        self._ship = missing[0].number if missing else None
        self._cursor, self._heading = Square(0, 0), "E"
        self._box, self._just_typed = _SHIP, False
        self._confirming = False

    @property
    def _fleet(self) -> Fleet:
        return self.follower.draft

    def draw(self, canvas: Canvas) -> None:
        art, x, y, left, wide = self.lay_out(canvas)
        art.draw(canvas, x, y, self._fleet.chart, self._fleet.chart)
        if self._ship:
            berth = Berth(self._ship, self._cursor, self._heading)
            fits = self._fits(berth)
            for square in filter(in_zone, berth.squares()):
                art.preview(canvas, square, self._ship, fits)
            art.label(canvas, self._cursor)
        else:
            art.aim(canvas, self._cursor)
        self._draw_boxes(canvas, left, y + 1)
        ready = self._ship is None and self._box == _SHIP
        if self._confirming:
            refits = self.follower.view.day.options.refit
            ask = (
                gettext("Fix this fleet until it is sunk?")
                if refits
                else gettext("Fix this fleet for the season?")
            )
            if self.follower.view.day.battle:
                ask = gettext("Sail with this fleet?")
            canvas.put(left, y + 5, pad(f" {ask}", wide), filled(GOOD))
            key_hint(
                canvas,
                key_hint(canvas, left + 1, y + 7, "Y", gettext("Yes")) + 3,
                y + 7,
                "N",
                gettext("No"),
            )
        elif self.follower.over:
            self.draw_day(canvas, left, y + 5, wide)
        elif self._offering:
            self._draw_offer(canvas, left, y + 5, wide)
        elif ready:
            ask = gettext("All five are placed. Enter confirms; a number moves a ship.")
            paragraph(canvas, left, y + 5, wide, ask, GOOD | BOLD)
        else:
            paragraph(canvas, left, y + 5, wide, _prompt(self._box))
        missing, hulls = self._fleet.missing, left + ship_name_width() + 6
        for row, ship in enumerate(SHIPS.values(), y + 9):
            chosen = ship.number == self._ship
            canvas.put(
                left,
                row,
                f"{'»' if chosen else ' '} {ship.number} {ship.label}",
                SAND | BOLD if chosen else TEXT,
            )
            canvas.put(hulls, row, "■" * ship.length, DIM if ship in missing else HULL)
            canvas.put(hulls + 7, row, "" if ship in missing else gettext("placed"), GOOD)
            canvas.spots.append(Spot(left, row, wide, 1, f"ship{ship.number}"))
        hints = (
            ("T", gettext("turn the ship")),
            ("R", gettext("place all at random")),
            ("X", gettext("remove at the cursor")),
        )
        ways_out = [("L", gettext("look around first"))]
        ways_out += [("O", gettext("run the league"))] * self.follower.view.organises
        for row, hint in enumerate((*hints, *ways_out), y + 17 - len(ways_out)):
            key_hint(canvas, left, row, *hint)
        keys = [
            ("Enter", gettext("confirm fleet") if ready else gettext("place")),
            ("Tab", gettext("next box")),
            ("?", gettext("rules")),
        ]
        self.draw_frame(
            canvas,
            gettext("Ship Entry"),
            [*keys, ("Esc", gettext("back") if self._box else gettext("leave"))],
        )

    async def act(self, key: str) -> None:
        typed, self._just_typed = self._just_typed, False
        if key == "enter" and typed and (self._box != _SHIP or self._ship):
            return  # People end a box with Enter, though the box has moved on by itself.
        self.say("")
        if self._confirming:
            self._confirming = False
            if key in ("y", "Y", "enter"):
                await self._join()
        elif self._offering and key in ("y", "Y"):
            await self._join()
        elif self._offering and key in ("n", "N"):
            self._settle(Fleet())
        elif key in ARROWS:
            self._cursor, self._box = moved(self._cursor, key, SIDE, SIDE), _SHIP
        elif key == "enter" and self._ship is None:
            self._confirming = True
        elif key in ("enter", " "):
            self._put_or_pick_up()
        elif key == "esc" and self._box == _SHIP:
            self.close("leave")
        elif key in ("esc", "tab", "backtab", "backspace"):
            self._box = {"esc": _SHIP, "tab": (self._box + 1) % 4}.get(key, max(0, self._box - 1))
        elif key in ("t", "T", "right-click", "wheel-up", "wheel-down"):
            self._heading = "NESWN"["NESW".index(self._heading) + 1]
        elif key in ("r", "R"):
            self._settle(Fleet.random(self._rng))
            self._offering = self.follower.view.returning
        elif key in ("o", "O") and self.follower.view.organises:
            await run_league(self.session, self.follower.visit)
        elif key in ("l", "L"):
            if self._offering:  # So that one is offered again on coming back.
                self.follower.draft = Fleet()
            self.close("watch")
        elif key == "delete" or (key in ("x", "X") and self._box == _SHIP):
            self._settle(self._fleet.remove(self._cursor))
        elif key.startswith("ship"):
            self._ship, self._box, self._offering = int(key[-1]), _SHIP, False
        elif len(key) == 1:
            self._just_typed = True
            self._type(key.upper())

    async def point(self, square: Square, click: bool) -> None:
        if click or self._box == _SHIP:  # A nudged mouse must not change what is being typed.
            self._cursor = square
        if click:
            self.say("")
            self._confirming = False
            self._put_or_pick_up()

    async def _join(self) -> None:
        visit, season = self.follower.visit, self.follower.season
        await visit.hall.leagues.join(visit.actor, visit.league.id, self._fleet, season=season)
        self.follower.draft = Fleet()
        self.close("joined")

    def _draw_offer(self, canvas: Canvas, x: int, y: int, wide: int) -> None:
        sunk, season = self.follower.view.day.has_fleet, self.follower.season
        ask = (
            gettext("Sunk! Hide this new fleet?")
            if sunk
            else gettext("Enter season {number} with this fleet?", number=season)
        )
        canvas.put(x, y, pad(f" {ask}", wide), filled(GOOD))
        key_hint(
            canvas,
            key_hint(canvas, x + 1, y + 1, "Y", gettext("Yes")) + 3,
            y + 1,
            "N",
            gettext("Place my own"),
        )
        canvas.put(x + 1, y + 2, gettext("Or a number moves that ship."), DIM)

    def _draw_boxes(self, canvas: Canvas, x: int, y: int) -> None:
        cursor = self._cursor
        values = str(self._ship or ""), ROWS[cursor.row], COLUMNS[cursor.column], self._heading
        for box, (name, value) in enumerate(zip(_boxes(), values, strict=True)):
            active, left = box == self._box, x + 8 * box
            canvas.put(left, y, clip(name, 7).center(7), SAND | BOLD if active else DIM)
            canvas.box(left, y + 1, 7, 3, SAND if active else LINE)
            canvas.put(left + 2, y + 2, value.center(3), filled(SAND) if active else BRIGHT | BOLD)

    def _type(self, key: str) -> None:
        box = self._box
        if box == _SHIP and key in map(str, SHIPS):
            self._ship, self._box = int(key), _ROW
        elif box in (_SHIP, _ROW) and key in ROWS:
            self._cursor, self._box = self._cursor._replace(row=ROWS.index(key)), _COLUMN
        elif box == _COLUMN and key in COLUMNS:
            self._cursor, self._box = self._cursor._replace(column=int(key)), _HEADING
        elif box == _HEADING and key == "X":
            self._box = _SHIP
            self._settle(self._fleet.remove(self._cursor))
        elif box == _HEADING and key in HEADINGS:
            self._heading, self._box = key, _SHIP
            if self._ship is None:
                raise Refusal("bad_ship", gettext("Type a ship number first."))
            self._put_or_pick_up()
        else:
            raise Refusal(
                "bad_command",
                gettext("{key} doesn't go in the {box} box.", key=quote(key), box=_boxes()[box]),
            )
        self._offering = False

    def _put_or_pick_up(self) -> None:
        if self._ship:
            berth = Berth(self._ship, self._cursor, self._heading)
            self._settle(self._with(berth))
            self._giving_way.discard(berth.ship)
        elif ship := self._fleet.ship_at(self._cursor):
            self.follower.draft, self._ship = self._fleet.remove(self._cursor), ship.number
            self._offering = False

    def _with(self, berth: Berth) -> Fleet:
        fleet = self._fleet
        for square in filter(in_zone, berth.squares()):
            if (other := fleet.ship_at(square)) and other.number in self._giving_way:
                fleet = fleet.remove(square)
        return fleet.place(berth)

    def _settle(self, fleet: Fleet) -> None:
        self.follower.draft, self._box, self._offering = fleet, _SHIP, False
        self._ship = fleet.missing[0].number if fleet.missing else None
        if self._ship:
            # Offer the next ship somewhere that it fits, not on top of the last one.
            row, column = self._cursor
            below = [Square((row + n) % SIDE, column) for n in range(SIDE)]
            beside = [Square(row, (column + n) % SIDE) for n in range(SIDE)]
            squares = below + beside if self._heading in "EW" else beside + below
            berths = (Berth(self._ship, square, self._heading) for square in squares)
            self._cursor = next((b.start for b in berths if self._fits(b)), self._cursor)

    def _fits(self, berth: Berth) -> bool:
        try:
            self._with(berth)
        except Refusal:
            return False
        return True
