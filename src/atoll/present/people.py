"""What may be done about another player: a challenge, a block, or lifting one."""

from dataclasses import dataclass, replace

from atoll.hall.actors import Actor, Person, Viewer
from atoll.hall.pairing.service import Relation
from atoll.language import gettext
from atoll.present.parts import Action, Question, offered
from atoll.present.sinkem.battle import challenge_action
from atoll.present.terms import describe_terms, offered_terms, terms_fields

GAME_WORDS = "quick", "medium", "original", "days"
"""What line mode calls each of the offered games."""


@dataclass(frozen=True, slots=True)
class PersonOffers:
    notice: str = ""
    """Why there is no challenge among the actions, where that needs saying."""
    actions: tuple[Action, ...] = ()
    """Any of `challenge`, `block`, `unblock` and `report`."""


def person_offers(relation: Relation, viewer: Viewer) -> PersonOffers:
    offers = _about_playing(relation, viewer)
    if not offers.actions:
        return offers
    return replace(offers, actions=(*offers.actions, report_action(relation.player)))


def report_action(player: Person, message: int | None = None, label: str = "") -> Action:
    """Of one of their messages, or with none, of their name."""
    return Action(
        "report" if message is None else f"report-{message}",
        label or (gettext("Report the name") if message is None else gettext("Report")),
        {"do": "report", "player": player.id, "message": message},
        done=gettext("Reported to the hall's moderators."),
        key="r" if message is None else "",
    )


def _about_playing(relation: Relation, viewer: Viewer) -> PersonOffers:
    if relation.blocked:
        notice = gettext(
            "You have blocked this player. Their challenges and messages don't reach you."
        )
        return PersonOffers(notice, (unblock_action(relation.player),))
    if not relation.can_play or (not isinstance(viewer, Actor) and viewer.banned):
        return PersonOffers()
    challenge = _challenge(relation)
    block = isinstance(viewer, Actor) and _block(relation.player)
    if all(one.unavailable for one in challenge.choices):
        return PersonOffers(challenge.choices[0].unavailable, offered(block))
    return PersonOffers("", offered(challenge, block))


def unblock_action(player: Person) -> Action:
    return Action(
        "unblock",
        gettext("Unblock"),
        {"do": "unblock", "player": player.id},
        done=gettext("{name} is no longer blocked.", name=player.name),
        key="b",
    )


def game_choices(command: dict[str, object]) -> list[Action]:
    """A seek or a challenge for each of the offered games."""
    return [
        Action(word, f"{name}: {describe_terms(terms)}", {**command, **terms_fields(terms)})
        for word, (name, terms) in zip(GAME_WORDS, offered_terms(), strict=True)
    ]


def _challenge(relation: Relation) -> Action:
    games = game_choices({"do": "challenge", "player": relation.player.id})
    choices = tuple(
        replace(game, unavailable=str(refusal or ""))
        for game, refusal in zip(games, relation.refusals.values(), strict=True)
    )
    detail = choices[0].unavailable  # The first has a short clock, as a battle has.
    choices += (replace(challenge_action(relation.player.id), unavailable=detail),)
    if not (detail or relation.online):
        detail = gettext(
            "They don't seem to be here now."
            " A challenge to a game over days waits longest for them."
        )
    question = Question(gettext("Challenge {name}", name=relation.player.name), detail)
    return Action(
        "challenge", gettext("Challenge"), choices=choices, question=question, key="c", tone="main"
    )


def _block(player: Person) -> Action:
    detail = gettext(
        "You won't see their messages, and only a tournament will give the two of you a game."
    )
    return Action(
        "block",
        gettext("Block"),
        {"do": "block", "player": player.id},
        question=Question(gettext("Block {name}?", name=player.name), detail, gettext("Block")),
        done=gettext("{name} is blocked.", name=player.name),
        key="b",
    )
