"""Routes for company login."""

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Body, Number, Text
from atoll.present.accounts.company_login import CompanyPart, company_section, own_company_login
from atoll.web import company_login
from atoll.web.api.caller import TheActor, TheHall, TheOperator, secret_of

router = APIRouter(tags=["Players"])


class BeginCompanyLogin(Body):
    next: Text = ""
    """The page to come back to, from the hall's root."""
    keep_account: bool = False
    """Link the account that `Session.company_login.unlinked_name` names."""
    code: Text = ""
    """From the operator's recovery link, to link the account that it leads to."""


class CompanyRule(Body):
    only_days: Number | None
    """How long a sign-in at the provider counts, where it is to be the only way in."""


class ProviderPageJson(TypedDict):
    url: str


@router.post("/session/company")
async def begin_company_login(
    request: Request, response: Response, body: BeginCompanyLogin
) -> ProviderPageJson:
    """For a browser, which then goes to `url`. If it is signed in, that links its account."""
    url = await company_login.begin(request, response, body.next, body.keep_account, body.code)
    return {"url": url}


@router.get("/me/company-login")
async def own_company_part(request: Request, hall: TheHall, actor: TheActor) -> CompanyPart | None:
    """What the account page says of it. Null in a hall that has none."""
    offer = await hall.accounts.company.offer(secret_of(request))
    return own_company_login(offer) if offer else None


@router.delete("/me/company-login")
async def unlink_company_login(hall: TheHall, actor: TheActor) -> DoneJson:
    await hall.accounts.company.unlink(actor)
    return {"ok": True}


@router.get("/operator/company-login")
async def company_login_section(hall: TheHall, operator: TheOperator) -> CompanyPart:
    return company_section(await hall.accounts.company.state(operator))


@router.put("/operator/company-login")
async def set_company_rule(hall: TheHall, operator: TheOperator, body: CompanyRule) -> DoneJson:
    await hall.accounts.company.set_only(operator, body.only_days)
    return {"ok": True}
