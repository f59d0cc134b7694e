"""Company login: on a player's account page, and on the operator's."""

from dataclasses import dataclass

from atoll.hall.accounts.company_login import MOST_DAYS, USUAL_DAYS, CompanyState, Offer
from atoll.language import amount, gettext, ngettext
from atoll.present.parts import Action, Question


@dataclass(frozen=True, slots=True)
class CompanyPart:
    lines: list[str]
    actions: list[Action]


def own_company_login(offer: Offer) -> CompanyPart:
    if not offer.linked:
        about = gettext("Link your company login, and it signs you in here on any device.")
        return CompanyPart([about], [Action("link", gettext("Link company login"))])
    lines = [gettext("Your company login signs you in here on any device.")]
    if offer.only:
        return CompanyPart(lines, [])
    label = gettext("Unlink")
    detail = gettext("Your company login will no longer lead to this account.")
    unlink = Action(
        "unlink",
        label,
        question=Question(gettext("Unlink your company login?"), detail, label),
        unavailable=str(offer.no_unlinking or ""),
        tone="danger",
    )
    return CompanyPart(lines, [unlink])


def describe_company(state: CompanyState) -> list[str]:
    rule = gettext("Company login is one way in among others.")
    if state.only_days:
        rule = ngettext(
            "Company login is the only way in. Whoever is removed at the provider loses access"
            " within {count} day.",
            "Company login is the only way in. Whoever is removed at the provider loses access"
            " within {count} days.",
            state.only_days,
        )
    counts = gettext(
        "Players with a company login: {linked}. Without: {unlinked}.",
        linked=state.linked,
        unlinked=state.unlinked,
    )
    return [rule, counts]


def company_section(state: CompanyState) -> CompanyPart:
    """An action's name is the number of days to send, or `optional`."""
    if state.issuer:
        lines = [gettext("The provider is {issuer}.", issuer=state.issuer)]
    else:
        lines = [gettext("This hall has no company login set up.")]
    if state.only_days:
        optional = Action("optional", gettext("Allow other ways in"))
        return CompanyPart([*lines, *describe_company(state)], [optional])
    if not state.issuer:
        return CompanyPart(lines, [])
    detail = gettext(
        "Players without a company login are shut out until they link one. Only operators keep"
        " their passwords. How often must everybody sign in at the provider, to keep their"
        " browsers, tokens and SSH keys working?"
    )
    only = Action(
        "only",
        gettext("Make it the only way in"),
        choices=tuple(Action(str(n), amount(n, "day")) for n in (1, USUAL_DAYS, MOST_DAYS)),
        question=Question(gettext("Make company login the only way in?"), detail),
        unavailable=str(state.no_requiring or ""),
    )
    return CompanyPart([*lines, *describe_company(state)], [only])
