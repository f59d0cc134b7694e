import asyncio

from atoll.games.atoms.online.events import Seat
from atoll.games.square import Square
from atoll.hall.hall import Hall
from atoll.store import credentials
from tests.support.accounts import new_accounts
from tests.support.refusals import refused


def test_the_service_takes_no_move_from_a_sign_in_that_has_ended(database):
    (ann, _), (bob, _) = new_accounts(database, ["Ann", "Bob"])

    async def play():
        tables = Hall(database).tables
        table = await tables.create(ann, (Seat(ann.id), None))
        await tables.sit(bob, table)
        with database.write() as connection:
            credentials.revoke(connection, ann.id, "token")
        with refused("signed_out"):
            await tables.place(ann, table, Square(0, 0))

    asyncio.run(play())
