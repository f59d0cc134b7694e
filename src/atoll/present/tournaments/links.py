"""What is said beside a tournament's links, which in a private hall differ by who is asking."""

from atoll.hall.admission.service import TournamentLinks
from atoll.language import gettext
from atoll.present.parts import Action, Question


def who_may_use(links: TournamentLinks) -> str:
    if links.registration == "open":
        return ""
    if links.invitation:
        return gettext("The link and the QR code let newcomers into the hall by themselves.")
    return gettext("This hall is private, so the link works only for its players.")


def replace_action(links: TournamentLinks, tournament: str) -> Action | None:
    if not links.projector:
        return None
    question = Question(
        gettext("Make new links?"),
        gettext("The old link to join and the projector's stop working. Those who are in stay in."),
        gettext("Make new links"),
    )
    return Action(
        "new_links",
        gettext("Make new links"),
        {"do": "new_tournament_links", "tournament": tournament},
        question=question,
    )
