"""The list of players, each chosen by a letter."""

from string import ascii_uppercase

from atoll.games.names import name_key
from atoll.games.sinkem.fleet import SHIPS
from atoll.games.sinkem.views import Standing
from atoll.games.square import Square
from atoll.language import gettext, ngettext, pgettext
from atoll.present.sinkem.play import describe_removal
from atoll.terminal.sinkem.follower import LeagueFollower, LeagueScreen, player_label
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.field import ERASING, erased
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, HULL, LAGOON, SAND, filled
from atoll.terminal.ui.text import clip, pad

_PAGE = len(ascii_uppercase)
_ROWS = _PAGE // 2
_WOUNDED, _CAPPED = "x", "="
_STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "left": -_ROWS, "right": _ROWS}
_STEPS |= {"pgup": -_PAGE, "pgdn": _PAGE, " ": _PAGE}


class PlayerList(LeagueScreen[int]):
    """Closes with a player's id. Nobody's letter changes during a visit: see `Roster`."""

    def __init__(self, follower: LeagueFollower) -> None:
        super().__init__(follower)
        self._search, self.takes_text, self._chosen = "", False, 0
        self._keys: dict[str, str] = {}
        self._found: tuple[object, str, list[Standing]] = None, "", []
        no_rivals = {follower.visit.actor.id, *follower.roster.removed}
        no_rivals |= follower.view.states.capped
        rivals = (p.ships_left and p.player not in no_rivals for p in self._players())
        self._chosen = next((n for n, rival in enumerate(rivals) if rival and n < _PAGE), 0)

    def draw(self, canvas: Canvas) -> None:
        players = self._players()
        self._chosen = max(0, min(self._chosen, len(players) - 1))
        page = self._chosen // _PAGE
        shown = players[page * _PAGE : (page + 1) * _PAGE]
        columns = 2 if len(shown) > _ROWS else 1
        wide = min(53, (canvas.width - 3) // columns)
        x, y = (canvas.width - columns * wide) // 2, (canvas.height - _ROWS) // 2
        heading = gettext("Search: {text}", text=self._search + ("_" if self.takes_text else ""))
        searched = self.takes_text or self._search
        canvas.put(
            x + 1, y - 3, clip(heading, 45) if searched else gettext("Whose zone?"), SAND | BOLD
        )
        for column in range(columns):
            canvas.right(
                x + (column + 1) * wide - 2, y - 1, f"{gettext('Ships')} {gettext('Score')}", DIM
            )
        for number, standing in enumerate(shown):
            left, row = x + number // _ROWS * wide, y + number % _ROWS
            self._draw_player(canvas, left, row, wide - 1, number, standing)
        if not players:
            canvas.put(
                x + 1,
                y,
                gettext("Nobody by that name.") if self._search else gettext("No players yet."),
                DIM,
            )
        canvas.spots.append(Spot(x, y, columns * wide, _ROWS, cell_width=wide))
        pages = max(1, -(-len(players) // _PAGE))
        playing = sum(one.player not in self.follower.roster.removed for one in players)
        canvas.put(
            x + 1,
            y + _ROWS + 1,
            ngettext(
                "{count} player, page {page} of {pages}",
                "{count} players, page {page} of {pages}",
                playing,
                page=page + 1,
                pages=pages,
            ),
            DIM,
        )
        self._draw_legend(canvas, x + 1, y + _ROWS + 2)
        keys = [("↑↓", gettext("choose")), ("Enter", gettext("view"))]
        if not self.takes_text:
            keys = [("A-Z", gettext("view a zone")), ("/", gettext("search"))]
            keys += (
                [("PgDn", gettext("next page")), ("PgUp", gettext("previous"))] if pages > 1 else []
            )
        self.draw_frame(
            canvas,
            gettext("Players"),
            [*keys, ("Esc", gettext("end search") if searched else gettext("home"))],
        )

    def paste(self, text: str) -> None:
        if self.takes_text:
            self._search, self._chosen = (self._search + text)[:30], 0

    async def act(self, key: str) -> None:
        if self.takes_text and len(key) == 1:
            self.paste(key)
        elif key in ERASING:
            self._search = erased(self._search, key)
        elif key == "/":
            self.takes_text = True
        elif key == "esc" and (self.takes_text or self._search):
            self._search, self.takes_text = "", False
        elif key == "esc":
            self.close()
        elif key == "enter":
            self._pick(self._chosen % _PAGE)
        elif key in _STEPS:
            self._chosen = max(0, min(self._chosen + _STEPS[key], len(self._players()) - 1))
        elif key.upper() in list(ascii_uppercase):
            self._pick(ascii_uppercase.index(key.upper()))

    async def point(self, square: Square, click: bool) -> None:
        number = square.column * _ROWS + square.row
        if (at := self._chosen // _PAGE * _PAGE + number) < len(self._players()):
            self._chosen = at
            if click:
                self._pick(number)

    def _draw_legend(self, canvas: Canvas, x: int, y: int) -> None:
        states = self.follower.view.states
        for players, mark, style, meaning in (
            (states.wounded, _WOUNDED, ALERT, gettext("has a wounded ship")),
            (states.capped, _CAPPED, SAND, gettext("capped: no more shots today")),
        ):
            if players:
                x = canvas.put(canvas.put(x, y, mark, style | BOLD) + 1, y, meaning, DIM) + 3

    def _draw_player(
        self, canvas: Canvas, x: int, y: int, wide: int, number: int, standing: Standing
    ) -> None:
        me = self.follower.visit.actor.id
        letter, left = ascii_uppercase[number], standing.ships_left
        name = pad(player_label(standing, me, wide - 20), wide - 19)
        sunk = pad(pgettext("short", "sunk"), len(SHIPS))
        ships = "■" * left + "·" * (len(SHIPS) - left) if left else sunk
        states = self.follower.view.states
        wounded = _WOUNDED if standing.player in states.wounded else " "
        capped = _CAPPED if standing.player in states.capped else " "
        if standing.player in self.follower.roster.removed:
            style = filled(LAGOON) if number == self._chosen % _PAGE else DIM
            canvas.put(x, y, f" {letter}  {name}   {pad(gettext('removed'), 12)}", style)
        elif number == self._chosen % _PAGE:
            canvas.put(
                x,
                y,
                f" {letter}  {name}{wounded}{capped} {ships}{standing.score:6} ",
                filled(LAGOON),
            )
        else:
            canvas.put(x + 1, y, letter, LAGOON | BOLD)
            end = canvas.put(x + 4, y, name, BRIGHT if left and standing.player != me else DIM)
            end = canvas.put(canvas.put(end, y, wounded, ALERT | BOLD), y, capped, SAND | BOLD) + 1
            canvas.put(canvas.put(end, y, ships, HULL if left else ALERT), y, f"{standing.score:6}")

    def _players(self) -> list[Standing]:
        everyone = self.follower.roster.players
        if self._found[0] is not everyone or self._found[1] != self._search:
            found, wanted = list(everyone), name_key(self._search)
            if wanted:
                self._keys |= {p.name: name_key(p.name) for p in found if p.name not in self._keys}
                found = [p for p in found if wanted in self._keys[p.name]]
            self._found = everyone, self._search, found
        return self._found[2]

    def _pick(self, number: int) -> None:
        players, at = self._players(), self._chosen // _PAGE * _PAGE + number
        if at >= len(players):
            self.say(
                gettext("Nobody has the letter {letter}.", letter=ascii_uppercase[number]), ALERT
            )
        elif players[at].player in self.follower.roster.removed:
            self.say(describe_removal(players[at].name), ALERT)
        else:
            self.close(players[at].player)
