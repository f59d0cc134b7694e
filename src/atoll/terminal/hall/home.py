"""A player's visit to the hall, from its first screen."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from atoll.hall.hall import Hall
from atoll.store.players import Player
from atoll.terminal.atoms.board_screen import Desk
from atoll.terminal.hall.account import show_account
from atoll.terminal.hall.leaders import show_leaders
from atoll.terminal.hall.leagues import Leagues
from atoll.terminal.hall.lobby import Lobby
from atoll.terminal.hall.stay import Stay
from atoll.terminal.home import Home
from atoll.terminal.ink import SAND
from atoll.terminal.menu import Item, Menu
from atoll.terminal.session import Session
from atoll.terminal.together import until_one_ends


async def visit_hall(
    session: Session,
    hall: Hall,
    player: Player,
    game: Literal["atoms", "sinkem"] | None = None,
    *,
    notice: str = "",
    account_items: Sequence[Item] = (),
    desk: Desk | None = None,
    call: str = "",
) -> None:
    """Returns when the player leaves, and raises a refusal if the host bans them.

    With a `game`, its lobby is the first screen. `notice` is that screen's message. Only a player
    at this computer brings a `desk`, which may save files.
    """
    session.remote = desk is None
    stay, greeting = Stay(session, hall, player, desk or Desk(), call), f"Welcome, {player.name}!"
    account = partial(show_account, stay, account_items)
    mine = Item("a", "Your account", "password, code for the web", account)
    first: Menu
    if game:
        first = (Lobby if game == "atoms" else Leagues)(stay, greeting, [mine])
    else:
        items = [
            Item("1", "Atoms", "people and bots, live", lambda: session.show(Lobby(stay)), "Play"),
            Item("2", "Sink'em", "five shots a day", lambda: session.show(Leagues(stay))),
            Item("l", "Leaderboards", "ratings in both games", partial(show_leaders, stay), "Hall"),
            mine,
        ]
        first = Home(session, lambda: items, greeting)
    first.say(notice, SAND)
    await until_one_ends(session.show(first), hall.gate.guard(player))
