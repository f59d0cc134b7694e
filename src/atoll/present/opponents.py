"""Finding an opponent: the viewer's seek, the seeks of others, and who is online."""

from dataclasses import dataclass, replace

from atoll.games.atoms.online.terms import Terms
from atoll.games.refusal import Refusal
from atoll.hall.actors import Person, Stranger, Viewer
from atoll.hall.pairing.service import OpenSeek, WhoIsHere
from atoll.language import gettext, listing, ngettext
from atoll.present.parts import Action
from atoll.present.people import game_choices
from atoll.present.terms import describe_pace, describe_terms, offered_terms, terms_fields

_MOST_SEEKS = 5


@dataclass(frozen=True, slots=True)
class OfferedGame:
    name: str
    pace: str
    terms: str
    sought: bool
    seek: Action


@dataclass(frozen=True, slots=True)
class SeekListing:
    title: str
    terms: str
    action: Action


@dataclass(frozen=True, slots=True)
class OnlinePlayer:
    id: int
    action: Action
    """`challenge` leads to the player's offers. One who can't be challenged has `profile`."""


@dataclass(frozen=True, slots=True)
class OpponentsPage:
    own_seek: SeekListing | None
    games: list[OfferedGame]
    seeks: list[SeekListing]
    """One for each kind of game, since it is the kind that is sought and not the person."""
    company: str
    online: list[OnlinePlayer]


def opponents_page(here: WhoIsHere, viewer: Viewer) -> OpponentsPage:
    def checked(seek: Action, terms: Terms) -> Action:
        return replace(seek, unavailable=why_not_start(viewer, here.busy, terms))

    kinds = {one.terms: one for one in here.seeks if one.terms != here.seeking}
    return OpponentsPage(
        own_seek(here.seeking) if here.seeking else None,
        [
            OfferedGame(
                name,
                describe_pace(terms),
                describe_terms(terms),
                terms == here.seeking,
                checked(seek, terms),
            )
            for (name, terms), seek in zip(
                offered_terms(), game_choices({"do": "seek"}), strict=True
            )
        ],
        [
            SeekListing(_seeker(one), _with_pace(one.terms), checked(_take_up(one), one.terms))
            for one in list(kinds.values())[:_MOST_SEEKS]
        ],
        _company(here),
        [_online(one, bool(_ban(viewer)) or one.id in here.avoided) for one in here.online],
    )


def own_seek(terms: Terms) -> SeekListing:
    cancel = Action("unseek", gettext("Cancel"), {"do": "unseek"}, key="x")
    return SeekListing(gettext("Looking for an opponent"), _with_pace(terms), cancel)


def why_not_start(viewer: Viewer, busy: Refusal | None, terms: Terms) -> str:
    """`busy` is what the viewer would meet at any game with a short clock."""
    return _ban(viewer) or (str(busy) if busy and terms.live else "")


def tell_who_is_here(here: WhoIsHere) -> str:
    """For a line of text that stands alone."""
    names = [one.name for one in here.online]
    if unlisted := here.online_count - len(names):
        names.append(gettext("{number} more", number=unlisted))
    online = gettext("Online: {names}.", names=listing(names))
    seeks = (f"{_seeker(one)}: {describe_terms(one.terms)}." for one in here.seeks)
    return "\n".join([online if names else gettext("Nobody else is online."), *seeks])


def _ban(viewer: Viewer) -> str:
    return viewer.banned or "" if isinstance(viewer, Stranger) else ""


def _with_pace(terms: Terms) -> str:
    return f"{describe_terms(terms)} · {describe_pace(terms)}"


def _seeker(seek: OpenSeek) -> str:
    if seek.player:
        return gettext("{name} wants a game", name=seek.player.name)
    return gettext("Somebody wants a game")


def _take_up(seek: OpenSeek) -> Action:
    terms = describe_terms(seek.terms)
    if seek.player:
        label = gettext("Play {name}: {terms}", name=seek.player.name, terms=terms)
    else:
        label = gettext("Play somebody: {terms}", terms=terms)
    command = {"do": "seek", **terms_fields(seek.terms)}
    return Action("seek", gettext("Play"), command, full_label=label)


def _company(here: WhoIsHere) -> str:
    if here.online_count:
        return ngettext("{count} other is online.", "{count} others are online.", here.online_count)
    return "" if here.seeks else gettext("Nobody else is online.")


def _online(player: Person, out_of_reach: bool) -> OnlinePlayer:
    if out_of_reach:
        return OnlinePlayer(
            player.id, Action("profile", player.name, link=f"p/{player.id}", tone="quiet")
        )
    label = gettext("Challenge {name}", name=player.name)
    return OnlinePlayer(player.id, Action("challenge", player.name, full_label=label))
