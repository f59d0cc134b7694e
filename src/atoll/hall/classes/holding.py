"""What a player holds in classes. A ban ends the cards that an organiser made, and may hold."""

from collections.abc import Collection, Iterator

from atoll.hall.accounts import cards, let_in
from atoll.hall.runtime.holdings import Holding, Leaving, PlayerRows, Stake
from atoll.hall.runtime.runtime import Runtime
from atoll.store import classes, credentials
from atoll.store.database import Connection

_ROWS = (
    PlayerRows("organised", "classes", "organiser_id", "id, name"),
    PlayerRows("pupil_in", "pupils", "player_id", "class_id"),
    PlayerRows("requests_to_come_back", "return_requests", "player_id", "expires"),
    PlayerRows("requests_put_to_them", "return_requests", "organiser_id"),
    PlayerRows("requests_allowed", "return_requests", "allowed_by"),
)


def classes_holding(runtime: Runtime) -> Holding:
    def stakes(players: Collection[int]) -> Iterator[Stake]:
        with runtime.database.read() as connection:
            organisers = [one for one in players if classes.organised_by(connection, one)]
            pupils = {one: classes.of_pupil(connection, one) for one in players}
        yield from (Stake(one, one) for one in organisers)
        yield from (Stake(one, row.organiser) for one, row in pupils.items() if row)

    def holders(connection: Connection, organiser: int) -> set[int]:
        """Those who have a card of this organiser's."""
        return {
            held.player.id
            for held in credentials.let_in_by(connection, organiser)
            if let_in.card_maker(connection, held.player.id) == organiser
        }

    def end_cards(connection: Connection, organiser: int) -> None:
        for pupil in holders(connection, organiser):
            cards.end(connection, pupil, runtime.clock())

    async def end(player: int, why: Leaving) -> None:
        held = await runtime.read(holders, player)
        if held and why == "banned":
            await runtime.write(end_cards, player)

    return Holding("classes", _ROWS, stakes, end)
