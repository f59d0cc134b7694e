"""Sign-ins that came of an organiser's recovery link. Each function works inside a transaction.

The organiser could have opened the link as well as the guest. So its sign-in is marked with a
`LetIn`, and so is all that comes of it: codes, sessions, keys, tokens and a password. What is
marked can't end what the guest had before, and the guest's earlier sign-ins can end it.

Every sign-in of a player who has a card came of that card. None of them is ever trusted, and none
has a say over another, since the first may be the organiser's.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Anyone
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import credentials, players, roles
from atoll.store.credentials import LetIn
from atoll.store.credentials import card_maker as card_maker
from atoll.store.database import Connection

TRIAL_SECONDS = 7 * 86400
"""From when the link was opened. Until then, its sign-in can make nothing that lasts."""


class LaterSignIn(NamedTuple):
    """What an earlier sign-in is told of the links that were made since."""

    text: str
    opened: bool
    """Whether one of them has been opened."""
    may_keep: bool
    """Whether this sign-in can say that it was the guest who opened it."""


def beyond_reach(runtime: Runtime, organiser: int, guests: Collection[int]) -> dict[int, str]:
    """Those whom this organiser may not let back in, and why. A bot's stake is its owner's.

    A moderator's reach is the whole hall, since their link shows no fleet anywhere.

    Blocks, and is the one function here that needs the caller to hold no transaction.
    """
    with runtime.database.read() as connection:
        names = players.names(connection, guests)
        staff = roles.every(connection)
        owners = {one: guest for guest in guests for one in _with_bots(connection, guest)}
    why = {}
    for player, under in runtime.holdings.stakes(owners) if owners else ():
        guest = owners[player]
        if player in staff:
            why[guest] = gettext(
                "{name} helps to run the hall. Ask the hall's operator.", name=names[guest]
            )
        elif under == player:
            why[guest] = gettext(
                "{name} is an organiser too. Ask the hall's operator.", name=names[guest]
            )
        elif under != organiser and guest not in why and organiser not in staff:
            why[guest] = gettext(
                "{name} is also in somebody else's league or tournament. Ask the hall's operator.",
                name=names[guest],
            )
    return why


def mark_of(connection: Connection, who: Anyone) -> LetIn | None:
    held = isinstance(who, Actor) and who.credential and credentials.get(connection, who.credential)
    return held.let_in if held else None


def card_reaches(connection: Connection, maker: int, pupil: int, under: int | None) -> bool:
    """Whether a card may lead to a stake under this organiser: where its maker's link could."""
    role = roles.of(connection, maker)
    return under == maker or role == "operator" or (role == "moderator" and under != pupil)


def on_trial(mark: LetIn | None, now: float) -> bool:
    return mark is not None and now < mark.at + TRIAL_SECONDS


def check_trusted(connection: Connection, actor: Actor, now: float) -> None:
    """For setting a password, making a token, and making or deleting a bot."""
    if card_maker(connection, actor.id):
        raise Refusal("not_allowed", _what_a_card_lacks())
    if on_trial(mark_of(connection, actor), now):
        why = gettext(
            "An organiser's link let you in, so for a week you can't set a password, "
            "make a token or delete a bot here. The hall's operator can let you in "
            "fully."
        )
        raise Refusal("not_allowed", why)


def check_may_end(connection: Connection, actor: Actor, digest: str) -> None:
    own, held = mark_of(connection, actor), credentials.get(connection, digest)
    if own and held and not (held.let_in and held.let_in.at >= own.at):
        why = gettext("An organiser's link let you in, so you can't end a sign-in from before it.")
        raise Refusal("not_allowed", why)


def tell_of_own(connection: Connection, actor: Actor, now: float) -> str | None:
    """What this sign-in can't do yet."""
    if card_maker(connection, actor.id):
        return _what_a_card_lacks()
    if not (mark := mark_of(connection, actor)) or not on_trial(mark, now):
        return None
    organiser = _maker(connection, mark)
    if roles.of(connection, mark.by) != "player":
        return gettext(
            "{name} let you back in. For a week you can't set a password here. Ships that you hid"
            " elsewhere are not shown.",
            name=organiser,
        )
    return gettext(
        "{organiser} let you back in. For a week you can't set a password here. In "
        "a season that {organiser} plays in, ships that you hid elsewhere are not "
        "shown.",
        organiser=organiser,
    )


def tell_of_later(connection: Connection, actor: Actor, now: float) -> LaterSignIn | None:
    if actor.owner or not (marks := later(connection, actor, now)):
        return None
    opened = [mark for mark in marks if not _is_unopened(connection, actor.id, mark)]
    organiser = _maker(connection, (opened or marks)[-1])
    if opened:
        text = gettext(
            "Somebody has signed in as you, with a recovery link that {organiser} made.",
            organiser=organiser,
        )
    else:
        text = gettext(
            "{organiser} has made a recovery link, which signs whoever opens it in as you.",
            organiser=organiser,
        )
    return LaterSignIn(text, bool(opened), len(opened) == 1 and not mark_of(connection, actor))


def later(connection: Connection, actor: Actor, now: float) -> list[LetIn]:
    """The marks that came after this actor's sign-in, oldest first."""
    marks = credentials.let_ins(connection, actor.id, now)
    if not marks or card_maker(connection, actor.id):
        return []
    own = mark_of(connection, actor)
    return [mark for mark in marks if own is None or mark.at > own.at]


def keep_later(connection: Connection, actor: Actor, now: float) -> None:
    """The guest opened that link themselves, so its sign-in counts as this one does.

    Of two that were opened, one may be the organiser's. So may a sign-in that is marked itself.
    """
    if (told := tell_of_later(connection, actor, now)) and told.opened and not told.may_keep:
        why = gettext("The hall can't tell who opened which link. You can end them.")
        raise Refusal("not_allowed", why)
    for mark in later(connection, actor, now):
        if not _is_unopened(connection, actor.id, mark):
            for player in _with_bots(connection, actor.id):
                credentials.remove_mark(connection, player, mark)


def end(connection: Connection, player: int, marks: Iterable[LetIn]) -> None:
    for mark in marks:
        if credentials.of(connection, player, "password", let_in=mark):
            players.set_password(connection, player, None)
        for one in _with_bots(connection, player):
            credentials.revoke(connection, one, *credentials.KINDS, let_in=mark)


def note_stake(connection: Connection, actor: Actor, under: int | None, now: float) -> None:
    """The actor now has a stake under this organiser, who may be themselves.

    A link gives its maker nothing under anybody else, so the others' sign-ins end. The actor's
    own stays: it is all that a guest who really was locked out has. A card must go on working,
    so its pupil is refused the stake instead.
    """
    if maker := card_maker(connection, actor.id):
        _check_card_reaches(connection, maker, actor.id, under)
        return
    player, own = actor.owner or actor.id, mark_of(connection, actor)
    marks = credentials.let_ins(connection, player, now)
    end(connection, player, (mark for mark in marks if mark != own and mark.by != under))


def _check_card_reaches(connection: Connection, maker: int, pupil: int, under: int | None) -> None:
    if not card_reaches(connection, maker, pupil, under):
        why = gettext(
            "Your card is only for leagues and tournaments that {organiser} runs.",
            organiser=_maker(connection, LetIn(maker, 0)),
        )
        raise Refusal("not_allowed", why)


def note_gift(connection: Connection, player: int, under: int | None, now: float) -> None:
    """The operator has given a player a stake. A sign-in that has lasted its week is theirs."""
    marks = credentials.let_ins(connection, player, now)
    if not (maker := card_maker(connection, player)):
        beyond = (one for one in marks if not card_reaches(connection, one.by, player, under))
        end(connection, player, [one for one in beyond if on_trial(one, now)])
    elif not card_reaches(connection, maker, player, under):
        end(connection, player, marks)


def _what_a_card_lacks() -> str:
    return gettext(
        "You are signed in with a card, so you can't set a password or change this account."
    )


def _maker(connection: Connection, mark: LetIn) -> str:
    """A restore may have taken their account away."""
    return players.names(connection, [mark.by]).get(mark.by, gettext("An organiser"))


def _is_unopened(connection: Connection, player: int, mark: LetIn) -> bool:
    return bool(credentials.of(connection, player, "link", let_in=mark))


def _with_bots(connection: Connection, player: int) -> list[int]:
    return [player, *(bot.id for bot in players.bots_of(connection, player))]
