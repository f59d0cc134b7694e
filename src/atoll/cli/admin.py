"""`atoll admin`: the host's commands."""

import click

from atoll.cli import admin_callers, admin_data, admin_leagues, admin_news, admin_players, options


@click.group()
@options.db
def admin() -> None:
    """Run the hall: its leagues, players and database. All of it works while the hall is open."""


admin.add_command(admin_leagues.league)
admin.add_command(admin_players.player)
admin.add_command(admin_players.message)
admin.add_command(admin_players.registration)
admin.add_command(admin_callers.caller)
admin.add_command(admin_news.bulletin)
admin.add_command(admin_news.webhook)
admin.add_command(admin_data.backup)
admin.add_command(admin_data.restore)
admin.add_command(admin_data.copy)
