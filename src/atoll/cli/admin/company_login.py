"""`atoll admin company-login`."""

from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.command("company-login")
@click.argument("rule", type=options.one_of("only", "optional"), required=False)
@click.option(
    "--days", type=int, metavar="N", help="How long a sign-in at the provider counts. Default: 7."
)
@with_hall
async def company_login(
    hall: "Hall", operator: "Operator", rule: str | None, days: int | None
) -> str:
    """Make company login the only way in, or one among others. With no RULE, show which it is."""
    from atoll.hall.accounts.company_login import USUAL_DAYS
    from atoll.present.accounts.company_login import describe_company

    if days is not None and rule != "only":
        raise click.UsageError("'--days' goes with 'only'.")
    company = hall.accounts.company
    if rule == "only":
        await company.set_only(operator, USUAL_DAYS if days is None else days)
    elif rule:
        await company.set_only(operator, None)
    return "\n".join(describe_company(await company.state(operator)))
