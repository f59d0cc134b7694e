"""`atoll admin`: the operator's commands."""

import click

from atoll.cli import options
from atoll.cli.admin import (
    callers,
    company_login,
    data,
    language,
    leagues,
    moderation,
    nameplate,
    news,
    players,
    registration,
    reminders,
    tournaments,
)


@click.group()
@options.db
def admin() -> None:
    """Run the hall: its leagues, players and database. All of it works while the hall is open."""


admin.add_command(nameplate.nameplate)
admin.add_command(nameplate.switches)
admin.add_command(language.language)
admin.add_command(leagues.league)
admin.add_command(tournaments.tournament)
admin.add_command(players.player)
admin.add_command(players.message)
admin.add_command(registration.registration)
admin.add_command(moderation.reports)
admin.add_command(moderation.record)
admin.add_command(company_login.company_login)
admin.add_command(callers.caller)
admin.add_command(news.bulletin)
admin.add_command(news.webhook)
admin.add_command(reminders.ntfy)
admin.add_command(data.backup)
admin.add_command(data.restore)
admin.add_command(data.copy)
