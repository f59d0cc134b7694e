"""Posts that wait to leave the hall. A channel's sender knows what its addresses mean."""

from collections.abc import Sequence
from typing import NamedTuple

from atoll.store import receipts
from atoll.store.database import Connection, marks


class Post(NamedTuple):
    id: int
    channel: str
    address: str
    body: str
    tries: int
    due: float


def add(connection: Connection, channel: str, address: str, body: str, due: float) -> None:
    query = "INSERT INTO outbox (channel, address, body, tries, due) VALUES ($1, $2, $3, 0, $4)"
    connection.execute(query, (channel, address, body, due))


def due(
    connection: Connection, by: float, most: int, longest_wait: float, in_order: Sequence[str] = ()
) -> list[Post]:
    """In the channels that are `in_order`, only the oldest post to each address can be due.

    A time beyond the longest wait was set by a clock that was ahead, so it is due too.
    """
    query = f"SELECT {', '.join(Post._fields)} FROM outbox WHERE (due <= $1 OR due > $3)"
    if channels := marks(in_order, after=3):
        oldest = (
            f"SELECT min(id) FROM outbox WHERE channel IN ({channels}) GROUP BY channel, address"
        )
        query += f" AND (channel NOT IN ({channels}) OR id IN ({oldest}))"
    rows = connection.execute(
        f"{query} ORDER BY id LIMIT $2", (by, most, by + longest_wait, *in_order)
    )
    return [Post(*row) for row in rows]


def waiting(connection: Connection, channel: str, address: str) -> int:
    query = "SELECT count(*) FROM outbox WHERE channel = $1 AND address = $2"
    return int(connection.execute(query, (channel, address)).fetchone()[0])


def claim(connection: Connection, post: Post, until: float) -> bool:
    """Count a try, and put the next off. Of those who read the same post, one gets True."""
    query = (
        "UPDATE outbox SET tries = tries + 1, due = $1 WHERE id = $2 AND tries = $3 AND due = $4"
    )
    return bool(connection.execute(query, (until, post.id, post.tries, post.due)).rowcount)


def is_still_claimed(connection: Connection, post: Post) -> bool:
    """Not if it has been removed, or started over, since `claim`."""
    query = "SELECT 1 FROM outbox WHERE id = $1 AND tries = $2"
    return connection.execute(query, (post.id, post.tries + 1)).fetchone() is not None


def put_off(connection: Connection, post: Post, until: float, tries: int) -> None:
    query = "UPDATE outbox SET due = $1, tries = $2 WHERE id = $3"
    connection.execute(query, (until, tries, post.id))


def hold(connection: Connection, channel: str, address: str, until: float, now: float) -> None:
    """Note that nothing is to go to this address until then, even what is queued later."""
    receipts.put(connection, f"hold:{channel}:{address}", repr(until), now)


def held_until(connection: Connection, post: Post) -> float:
    found = receipts.find(connection, f"hold:{post.channel}:{post.address}")
    return float(found[0]) if found else 0


def wake(connection: Connection, channel: str, address: str, now: float) -> None:
    """Have the sender look again at the posts that wait for this address and have not failed."""
    query = "UPDATE outbox SET due = $1 WHERE channel = $2 AND address = $3 AND tries = 0"
    connection.execute(query, (now, channel, address))


def start_over(connection: Connection, channel: str, address: str, now: float) -> None:
    """Forget the failures of the posts to this address, which now leads somewhere else."""
    query = "UPDATE outbox SET due = $1, tries = 0 WHERE channel = $2 AND address = $3"
    connection.execute(query, (now, channel, address))
    hold(connection, channel, address, 0, now)


def remove(connection: Connection, post: Post) -> bool:
    return bool(connection.execute("DELETE FROM outbox WHERE id = $1", (post.id,)).rowcount)


def remove_all(connection: Connection, channel: str, address: str) -> None:
    connection.execute("DELETE FROM outbox WHERE channel = $1 AND address = $2", (channel, address))
