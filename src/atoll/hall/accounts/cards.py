"""A pupil's card, which signs them in on any device. Each function works inside a transaction.

The organiser who printed a card can use it as well as the pupil. So every sign-in by it has a
`LetIn` of its own, and `let_in` holds it to what an organiser's recovery link may do.

A card has two secrets. The QR code's is too long to guess, so nothing limits it. Wrong guesses at
the short code are counted apart for each pair of first characters: they add up to very few, yet
one person's wrong guesses shut nobody else out.
"""

from typing import NamedTuple

from atoll.games.refusal import Refusal
from atoll.hall.accounts import credentials, let_in
from atoll.hall.accounts.credentials import MOST_SECRETS, SIGN_IN, SignedIn, bare
from atoll.language import gettext
from atoll.store import credentials as stored
from atoll.store.credentials import Kind, OwnedCredential
from atoll.store.database import Connection
from atoll.store.players import Player

TYPED_LENGTH, SCANNED_LENGTH = 9, 20
COUNTED_BY = 2
"""How many of a short code's characters say whose count a wrong guess goes to."""


class NewCard(NamedTuple):
    """Only digests are stored, so it can be shown this once."""

    player: int
    name: str
    code: str
    scanned: str


def is_card_code(code: str) -> bool:
    return len(bare(code)) in (TYPED_LENGTH, SCANNED_LENGTH)


def give(connection: Connection, organiser: int, pupil: Player, now: float) -> NewCard:
    """The pupil's last card ends, and so does every sign-in that came of it."""
    end(connection, pupil.id, now)
    letters, scanned = bare(credentials.random_code(2)), bare(credentials.random_code(4))
    while stored.find(connection, letters[:TYPED_LENGTH], now, "card"):
        letters = bare(credentials.random_code(2))
    mark = credentials.next_mark(connection, organiser, pupil.id, now)
    for secret in letters[:TYPED_LENGTH], scanned:
        stored.add(connection, "card", secret, pupil.id, now, let_in=mark)
    code = "-".join(letters[at : at + 3] for at in range(0, TYPED_LENGTH, 3))
    return NewCard(pupil.id, pupil.name, code, scanned)


def end(connection: Connection, pupil: int, now: float) -> None:
    let_in.end(connection, pupil, stored.let_ins(connection, pupil, now))


def find(connection: Connection, code: str, now: float) -> OwnedCredential:
    if not (held := stored.find(connection, bare(code), now, "card")):
        why = gettext("No card has that code. Check each letter, or ask for a new card.")
        raise Refusal("bad_code", why)
    return held


def sign_in(connection: Connection, code: str, kind: Kind, now: float) -> SignedIn:
    """A new sign-in, which pushes out the pupil's oldest."""
    held = find(connection, code, now)
    pupil = held.player
    assert held.let_in
    earlier = stored.of(connection, pupil.id, kind)
    stored.remove(connection, pupil.id, *(one.digest for one in earlier[: 1 - MOST_SECRETS]))
    mark = credentials.next_mark(connection, held.let_in.by, pupil.id, now)
    return credentials.issue(connection, pupil, kind, now, SIGN_IN, mark=mark)
