"""What a player who is somewhere else is told of this computer's troubles."""

from atoll.games.refusal import Refusal
from atoll.language import gettext


def without_details(refusal: Refusal) -> Refusal:
    """The same, without the paths and addresses that only the operator should see."""
    vague = {
        "unavailable": gettext("The hall can't reach its database just now."),
        "restored": gettext("The hall was restored from a backup. Please come in again."),
        "damaged": gettext("The hall's record of that is damaged. Tell its operator."),
    }
    return Refusal(refusal.code, vague.get(refusal.code, refusal.message))
