"""Making accounts, and finding them by name. Each function works inside a transaction."""

import secrets
from collections.abc import Container, Iterable
from itertools import count

from atoll.games.look_alikes import look_alike_refusal
from atoll.games.names import BOT_MARK, LONGEST_NAME, clean_name, name_key
from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts import idle_names
from atoll.hall.actors import unless_banned
from atoll.hall.admission import codes
from atoll.hall.runtime.runtime import log
from atoll.language import gettext
from atoll.store import admission, credentials, players, switches
from atoll.store.database import Connection
from atoll.store.players import BOT, BOT_ACCOUNT, DELETED, DELETED_BOT, LOCAL, Player

_BOT_NAMES = "Ahab Nemo Hook Flint Silver Sinbad Jason Queequeg"  # untranslated
_GIVEN_NAMES = (
    "Albatros Anemone Barracuda Beluga Coral Kelp Koi Krill Laguna Manta Marlin"  # untranslated
    " Narwal Nautilus Neptun Orca Pelikan Piranha Plankton Sardine Sepia Sonar Triton Tuna"
)


def check_may_come(connection: Connection, invitation: str | None, now: float) -> bool:
    """Refuse a newcomer whom the hall doesn't take. Return whether an organiser brings them in."""
    registration = admission.registration(connection)
    if registration == "open":
        return False
    if registration == "closed":
        raise Refusal(
            "registration_closed", gettext("This hall takes no new players. Ask its operator.")
        )
    if not invitation:
        why = gettext("This hall takes new players by invitation. Ask its operator for one.")
        raise Refusal("registration_closed", why)
    if (kind := codes.find(connection, invitation, now).kind) == "projector":
        raise codes.wrong_code()
    return kind != "hall"


def register(
    connection: Connection,
    name: str,
    origin: str,
    now: float,
    hashed: str | None = None,
    invitation: str | None = None,
) -> Player:
    brought_in = check_may_come(connection, invitation, now)
    player = add(connection, allowed_name(connection, name), origin, now, hashed)
    if brought_in:
        admission.note_brought_in(connection, player.id)
    return player


def allowed_name(connection: Connection, wanted: str) -> str:
    """What a newcomer who asks for this name is called. The operator may have the hall choose."""
    if switches.read(connection).free_names:
        return wanted
    words = _GIVEN_NAMES.split()
    # These digits make no number that a class would giggle at. More come as names run short.
    names = (
        f"{secrets.choice(words)} {''.join(secrets.choice('23579') for _ in range(2 + tries // 8))}"
        for tries in count()
    )
    return next(
        name
        for name in names
        if not (players.namesake(connection, name) or players.namesake(connection, BOT_MARK + name))
    )


def add(
    connection: Connection, name: str, origin: str, now: float, hashed: str | None = None
) -> Player:
    if holder := idle_holder(connection, name):
        idle_names.step_aside(connection, holder, now)
    player = players.add(connection, free_name(connection, name), origin, now=now)
    if hashed:
        players.set_password(connection, player.id, hashed)
    return player._replace(has_password=bool(hashed))


def idle_holder(connection: Connection, name: str) -> Player | None:
    """Who has this name or one like it, if they must give it up to a newcomer."""
    if not (holder := players.namesake(connection, clean_name(name))):
        return None
    is_guest = bool(guests(connection, [holder.id]))
    return holder if idle_names.gives_way(connection, holder, is_guest) else None


def find_or_add_local(connection: Connection, name: str, now: float) -> Player:
    return players.find(connection, name) or add(connection, name, LOCAL, now)


def enter_local(connection: Connection, name: str, now: float) -> Player:
    """At the hall's own computer a name is all that leads to a player, so none can be given."""
    if not (players.find(connection, name) or switches.read(connection).free_names):
        why = gettext("The operator has turned off choosing a name. Use one that this hall has.")
        raise Refusal("not_allowed", why)
    return find_or_add_local(connection, name, now)


def on_trust(player: Player, typed: str) -> Player:
    """A name that is merely typed reaches only a player who was made that way."""
    if player.origin != LOCAL:
        if player.origin == BOT or player.owner:
            why = gettext("The name {name} belongs to a bot. Pick another.", name=quote(typed))
        else:
            why = gettext("The name {name} belongs to an account. Pick another.", name=quote(typed))
        raise Refusal("name_taken", why)
    return unless_banned(player)


def bot_players(connection: Connection, wanted: int, taken: Container[int] = ()) -> list[Player]:
    """Bots that are not among `taken`, made if new. One bot can serve in many leagues."""
    names = (f"Robo-{name}{n if n > 1 else ''}" for n in count(1) for name in _BOT_NAMES.split())
    bots: list[Player] = []
    while len(bots) < wanted:
        name = next(names)
        player = players.namesake(connection, name) or players.add(connection, name, BOT)
        if player.origin == BOT and player.id not in taken:
            bots.append(player)
    return bots


def person_or_bot(connection: Connection, name: str) -> Player | None:
    """A bot account's mark may be left out, unless that makes another player's name."""
    if player := players.find(connection, name):
        return player
    marked = players.find(connection, BOT_MARK + name)
    return marked if marked and marked.owner else None


def named(connection: Connection, name: str | int, bots_too: bool = False) -> Player:
    """By a typed name, or by an id."""
    by_id = isinstance(name, int)
    player = players.get(connection, int(name)) if by_id else person_or_bot(connection, str(name))
    if player is None or player.origin in (BOT, DELETED_BOT, DELETED):
        raise Refusal("unknown_player", gettext("There is no player {name}.", name=quote(name)))
    if player.owner and not bots_too:
        why = gettext(
            "{name} is a bot account. Only its owner gives it a token.", name=quote(player.name)
        )
        raise Refusal("bad_usage", why)
    return player


def guests(connection: Connection, among: Iterable[int]) -> set[int]:
    """Those for whom losing a cookie would be losing the account."""
    origins = credentials.without(connection, among, "key", "door", "company", "card")
    others = LOCAL, BOT, BOT_ACCOUNT, DELETED_BOT, DELETED
    return {player for player, origin in origins.items() if origin not in others}


def free_name(connection: Connection, name: str, owner: int | None = None) -> str:
    name = clean_name(name)
    if holder := players.namesake(connection, name, besides=owner):
        if name_key(holder.name) != name_key(name):
            raise look_alike_refusal(name, holder.name, "name_taken")
        if holder.has_password:
            why = gettext(
                "The name {name} is taken. Sign in if it is yours, or pick another.",
                name=quote(name),
            )
        else:
            why = gettext(
                "The name {name} is taken. Ask to be let in if it is yours, or pick another.",
                name=quote(name),
            )
        raise Refusal("name_taken", why)
    return name


def numbered(connection: Connection, name: str) -> str:
    """The name, or if that is taken, the name with the lowest number that makes it free."""
    endings = (f" {n}" if n > 1 else "" for n in count(1))
    names = (name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in names if not players.namesake(connection, one))


def log_sign_up(player: int, name: str, origin: str, address: str) -> None:
    about = {"event": "sign_up", "player": player, "origin": origin, "address": address}
    log.info("%s is a new player.", quote(name), extra=about)
