"""A player's profile: their ratings, their places in tournaments and their finished games."""

from dataclasses import dataclass

from atoll.hall.ratings.rivals import Unrated
from atoll.hall.ratings.service import PAGE, Game, PastGame, PastTournament, Profile, Rating
from atoll.language import gettext, listing, ordinal
from atoll.present.parts import Action
from atoll.present.people import PersonOffers
from atoll.present.ratings.leaders import game_name

_MOST_TOLD = 5


@dataclass(frozen=True, slots=True)
class RatingCard:
    game: str
    rating: int | None
    notes: list[str]


@dataclass(frozen=True, slots=True)
class PastRow:
    """A finished game or tournament."""

    title: str
    link: str
    """Empty if it is not for this viewer to see."""
    at: float
    place: int
    outcome: str
    game: str = ""
    rating: int | None = None
    unrated: str = ""
    """Why there is no rating, if that is known."""


@dataclass(frozen=True, slots=True)
class ProfilePage:
    id: int
    name: str
    own: bool
    notice: str
    actions: tuple[Action, ...]
    relation: str
    """What the `related` are to this player."""
    related: list[Action]
    ratings: list[RatingCard]
    tournaments: list[PastRow]
    history: list[PastRow]
    more: bool
    """Whether there are older games."""


def profile_page(profile: Profile, offers: PersonOffers, viewer: int | None) -> ProfilePage:
    """The `profile` should have one game more than a `PAGE`, if there is one."""
    ratings = {one.game: one for one in profile.ratings}
    games: list[Game] = ["atoms", "sinkem", *ratings.keys() - {"atoms", "sinkem"}]
    related = [profile.owner] if profile.owner else profile.bots
    return ProfilePage(
        id=profile.player.id,
        name=profile.player.name,
        own=profile.player.id == viewer,
        notice=_notice(profile) or offers.notice,
        actions=offers.actions,
        relation=gettext("A program, run by") if profile.owner else gettext("Their bots:"),
        related=[Action(f"player-{id}", name, link=f"p/{id}") for id, name in related],
        ratings=[_card(game_name(game), ratings.get(game)) for game in games],
        tournaments=[_tournament(one) for one in profile.tournaments],
        history=[_game(one) for one in profile.history[:PAGE]],
        more=len(profile.history) > PAGE,
    )


def tell_profile(page: ProfilePage) -> str:
    """For a reader of lines: the ratings, and the latest few results."""
    lines = [page.name, page.notice]
    if page.related:
        lines.append(f"{page.relation} {listing([one.label for one in page.related])}.")
    for card in page.ratings:
        facts = [str(card.rating), *card.notes] if card.rating else card.notes
        lines.append(f"{card.game}: {'. '.join(facts)}.")
    results = page.tournaments[:_MOST_TOLD] + page.history[:_MOST_TOLD]
    lines += [f"{one.title}: {one.outcome}." for one in results]
    return "\n".join(filter(None, lines))


def tournament_name(past: PastTournament) -> str:
    return past.row.plan.name if past.linked else gettext("A private tournament")


def tell_unrated(why: Unrated) -> str:
    return {
        "bot_played": gettext("Unrated, because a bot played."),
        "shared_device": gettext("Unrated, because players shared a device."),
        "played_on": gettext("Unrated, because it went on from another game's position."),
        "no_move": gettext("Unrated, because not every player had a move."),
        "no_rival": gettext("Unrated, because there was nobody to be rated against."),
        "all_tied": gettext("Unrated, because everybody tied."),
        "daily_limit": gettext(
            "Unrated, because the same players are rated at most three times a day."
        ),
    }[why]


def _notice(profile: Profile) -> str:
    if profile.deleted and profile.owner:
        return gettext("This bot was deleted. Its results stay.")
    if profile.deleted:
        return gettext("This account was deleted. Its results stay.")
    return gettext("This account is banned.") if profile.banned else ""


def _card(game: str, rating: Rating | None) -> RatingCard:
    if not rating:
        return RatingCard(game, None, [gettext("Not rated yet")])
    won = gettext("Won {wins} of {games} rated", wins=rating.wins, games=rating.games)
    notes = [gettext("Provisional"), won] if rating.provisional else [won]
    return RatingCard(game, rating.rating, notes)


def _place(place: int, players: int, shared: bool) -> str:
    if shared:
        return gettext("Joint {place} of {players}", place=ordinal(place), players=players)
    return gettext("{place} of {players}", place=ordinal(place), players=players)


def _tournament(past: PastTournament) -> PastRow:
    row, place = past.row, past.row.place or 0
    link = f"c/{row.id}" if past.linked else ""
    outcome = _place(place, row.players, row.shared)
    return PastRow(tournament_name(past), link, row.ended or 0, place, outcome)


def _game(past: PastGame) -> PastRow:
    result = past.result
    if not result.table_id:
        title, link = past.title, f"l/{result.league_id}/seasons/{result.season}"
    elif past.linked:
        title, link = gettext("Against {names}", names=past.title), f"t/{result.table_id}/review"
    else:
        title, link = gettext("Against friends"), ""
    if result.place == 1 and not past.shared:
        outcome = gettext("Won")
    elif result.place == result.players == 2:
        outcome = gettext("Lost")
    else:
        outcome = _place(result.place, result.players, past.shared)
    return PastRow(
        title,
        link if past.linked else "",
        result.at,
        result.place,
        outcome,
        game_name(result.game),
        result.rating,
        tell_unrated(past.unrated) if past.unrated else "",
    )
