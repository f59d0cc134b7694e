"""`atoll admin bulletin` and `webhook`."""

import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall
from atoll.games.refusal import Refusal
from atoll.language import speaking

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall
    from atoll.hall.leagues.views import LeagueName
    from atoll.hall.notifications.webhooks import WebhookStatus


@click.command()
@click.argument("folder", type=options.PATH, default=".")
@click.option("--league", "name", default="main", metavar="NAME", help="Default: main.")
@with_hall
async def bulletin(hall: "Hall", operator: "Operator", folder: Path, name: str) -> str:
    """Write a league's scores and yesterday's news, for a BBS.

    The files are LEAGUE.ans and LEAGUE.txt, in FOLDER or else here. Posts that are due to any
    league's webhook are sent too.
    """
    from atoll.store import files
    from atoll.terminal.bulletin import ansi_bulletin, plain_bulletin

    league = await _league(hall, operator, name)
    digest = await hall.leagues.queries.digest(operator, league.id)
    language = await hall.languages.of_league(league.id)
    files.make_folder(folder)
    for ending, render in ("ans", ansi_bulletin), ("txt", plain_bulletin):
        path = folder / f"{_file_stem(league)}.{ending}"
        with speaking(language):
            files.write_bytes(path, render(digest))
        print(f"Wrote {path}", flush=True)
    for to, trouble, *_ in await hall.post_what_is_due():
        if trouble:
            print(f"atoll: Posting to {to} failed: {trouble}.", file=sys.stderr)
        else:
            print(f"Posted to {to}.")
    return ""


@click.group()
@options.db
def webhook() -> None:
    """Post a league's news to its team's channel."""


@webhook.command("set")
@click.argument("name", metavar="LEAGUE")
@click.argument("url")
@click.option(
    "--service",
    type=options.one_of("discord", "slack", "teams", "google-chat", "ntfy", "apprise"),
    help="Needed if the URL doesn't show which.",
)
@with_hall
async def set_url(
    hall: "Hall", operator: "Operator", name: str, url: str, service: str | None
) -> str:
    """Post each day's digest and each season's end to URL.

    URL is a webhook's at Discord, Slack, Teams, Google Chat or ntfy, or any of Apprise's, such as
    mmosts://HOST/TOKEN for Mattermost or tgram://TOKEN/CHAT for Telegram.

    With - for URL it is read from standard input, which keeps it out of the shell's history.
    """
    url = (sys.stdin.readline(4096) if url == "-" else url).strip()
    hook = await hall.webhooks.set(operator, (await _league(hall, operator, name)).id, url, service)
    said = f"The league {hook.league} posts to {hook.service} at {hook.public_url}"
    return f"{said}\n'atoll admin webhook test' tries it."


@webhook.command()
@click.argument("name", metavar="[LEAGUE]", required=False)
@with_hall
async def show(hall: "Hall", operator: "Operator", name: str | None) -> str:
    """Show each webhook, without its secret part, and how it is doing."""
    from atoll.hall.notifications.webhooks import no_webhook

    if name is not None:
        league = await _league(hall, operator, name)
        if not (hook := await hall.webhooks.status(operator, league.id)):
            raise no_webhook(operator, league.name)
        return _describe(hook)
    hooks = await hall.webhooks.every(operator)
    return "\n".join(map(_describe, hooks)) or "No league has a webhook."


@webhook.command()
@click.argument("name", metavar="LEAGUE")
@with_hall
async def test(hall: "Hall", operator: "Operator", name: str) -> str:
    """Send a test post now."""
    service = await hall.webhooks.test(operator, (await _league(hall, operator, name)).id)
    return f"Posted. Look for it in {'the channel' if service == 'apprise' else service}."


@webhook.command()
@click.argument("name", metavar="LEAGUE")
@with_hall
async def remove(hall: "Hall", operator: "Operator", name: str) -> str:
    """Stop posting, and forget the URL."""
    from atoll.hall.notifications.webhooks import no_webhook

    league = await _league(hall, operator, name)
    if not await hall.webhooks.remove(operator, league.id):
        raise no_webhook(operator, league.name)
    return f"The league {league.name} no longer has a webhook."


async def _league(hall: "Hall", operator: "Operator", name: str) -> "LeagueName":
    if "://" in name:  # An unknown league's name is quoted, and this must not be.
        raise Refusal("bad_usage", "The league's name comes first, and then the URL.")
    return await hall.leagues.queries.find(operator, name)


def _describe(hook: "WebhookStatus") -> str:
    from atoll.language import ngettext

    lines = [f"{hook.league}: {hook.service} at {hook.public_url}"]
    if not hook.by_operator:
        lines.append("  An organiser set it.")
    if hook.tried is not None:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(hook.tried))
        outcome = f"failed: {hook.trouble}" if hook.trouble else "went through"
        lines.append(f"  The last post, at {when}, {outcome}.")
    if hook.waiting:
        lines.append(
            f"  {ngettext('{count} post', '{count} posts', hook.waiting)} will be tried again."
        )
    return "\n".join(lines)


def _file_stem(league: "LeagueName") -> str:
    """Players name leagues, so a name may be no file name. Its id then keeps it from another's."""
    words = re.findall("[a-z0-9]+", league.name.lower())
    stem = "-".join(words)
    return stem if " ".join(words) == league.name.lower() else f"{stem or 'league'}_{league.id}"
