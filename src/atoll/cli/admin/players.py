"""`atoll admin player` and `message`."""

import json
import sys
from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall, with_hall_or_new
from atoll.games.refusal import Refusal, quote

if TYPE_CHECKING:
    from atoll.hall.accounts.admin import NamedSecret
    from atoll.hall.actors import Operator, Role
    from atoll.hall.hall import Hall


@click.group()
@options.db
def player() -> None:
    """Manage players' accounts."""


@player.command("list")
@with_hall
async def list_players(hall: "Hall", operator: "Operator") -> str:
    """Show every player, and how they came in."""
    from atoll.terminal.ui.encodings import as_printed
    from atoll.terminal.ui.text import width

    lines, everyone = [], await hall.accounts.admin.players(operator)
    names = {one.id: one.name for one in everyone}
    for one in everyone:
        name = as_printed(one.name, sys.stdout.encoding)
        origin = f"{one.origin} of {names[one.owner]}" if one.owner else one.origin
        about = origin + ", password" * one.has_password + ", banned" * one.banned
        lines.append(f"{name}{' ' * (30 - width(name))}  {about}")
    return "\n".join(lines) or "There are no players yet."


@player.command()
@click.argument("name")
@with_hall_or_new
async def add(hall: "Hall", operator: "Operator", name: str) -> str:
    """Make an account, even while registration is closed."""
    return await _link(hall, await hall.accounts.admin.add(operator, name))


@player.command()
@click.argument("name")
@with_hall
async def recover(hall: "Hall", operator: "Operator", name: str) -> str:
    """Make a link that signs a player back in."""
    return await _link(hall, await hall.accounts.admin.recover(operator, name))


@player.command("hand-over")
@click.argument("name")
@with_hall
async def hand_over(hall: "Hall", operator: "Operator", name: str) -> str:
    """Turn a player of this computer's terminal into an account, and make a link to it."""
    return await _link(hall, await hall.accounts.admin.hand_over(operator, name))


@player.command("reset-password")
@click.argument("name")
@with_hall
async def reset_password(hall: "Hall", operator: "Operator", name: str) -> str:
    """Give a player a new password, and end their sessions, tokens and SSH keys."""
    name, password = await hall.accounts.admin.reset_password(operator, name)
    return f"{name}'s password is now {password}\nThey can change it on their account page."


@player.command()
@click.argument("name")
@with_hall
async def show(hall: "Hall", operator: "Operator", name: str) -> str:
    """Print what a player holds in each part of the hall, as JSON."""
    return json.dumps(await hall.accounts.admin.export(operator, name), indent=2)


@player.command()
@click.argument("name")
@with_hall
async def export(hall: "Hall", operator: "Operator", name: str) -> str:
    """Print a player's data as JSON, to give to them."""
    return json.dumps(await hall.personal_data.export_for(operator, name), indent=2)


@player.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Go ahead. It can't be undone.")
@with_hall
async def delete(hall: "Hall", operator: "Operator", name: str, yes: bool) -> str:
    """Erase a player's name, words and sign-ins, and their bots'. Finished games stay."""
    if not yes:
        why = f"Deleting {quote(name)} can't be undone, even by a restore. Add --yes to go ahead."
        raise Refusal("bad_usage", why)
    return f"Deleted {await hall.personal_data.delete_for(operator, name)}."


@player.command()
@click.argument("name")
@click.argument("new_name")
@with_hall
async def rename(hall: "Hall", operator: "Operator", name: str, new_name: str) -> str:
    """Change a player's name. Their seats, fleets and ratings stay theirs."""
    old, new = await hall.accounts.admin.rename(operator, name, new_name)
    return f"{old} is now {new}."


@player.command()
@click.argument("name")
@click.argument("role", type=options.one_of("operator", "moderator", "player"))
@with_hall
async def role(hall: "Hall", operator: "Operator", name: str, role: "Role") -> str:
    """Make a player an operator or a moderator, who works from the page /operator, or neither."""
    name = await hall.roles.give(operator, name, role)
    if role != "player":
        link = await hall.settings.link() or "http://127.0.0.1:8080/"
        return f"{name} is now {'an' if role == 'operator' else 'a'} {role}, at {link}operator"
    left = "" if await hall.roles.has_operator() else " The hall has no operator."
    return f"{name} is now a player.{left}"


@player.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Also remove all their messages.")
@with_hall
async def ban(hall: "Hall", operator: "Operator", name: str, purge: bool) -> str:
    """Shut a player and their bots out. Their fleets stay until 'league remove-fleet'."""
    return f"Banned {await hall.accounts.admin.ban(operator, name, purge)}."


@player.command()
@click.argument("name")
@with_hall
async def unban(hall: "Hall", operator: "Operator", name: str) -> str:
    """Let a banned player back in, with their bots."""
    return f"{await hall.accounts.admin.unban(operator, name)} may play again."


@player.command()
@click.argument("name")
@with_hall
async def mute(hall: "Hall", operator: "Operator", name: str) -> str:
    """Stop a player and their bots from chatting. They can still play."""
    return f"Muted {await hall.moderation.mute(operator, name, True)}."


@player.command()
@click.argument("name")
@with_hall
async def unmute(hall: "Hall", operator: "Operator", name: str) -> str:
    """Let a muted player chat again."""
    return f"{await hall.moderation.mute(operator, name, False)} may chat again."


@click.group()
@options.db
def message() -> None:
    """Moderate table chat and league walls."""


@message.command("list")
@click.option("--last", type=click.IntRange(1, 10**6), default=30, help="How many. Default: 30.")
@with_hall
async def list_messages(hall: "Hall", operator: "Operator", last: int) -> str:
    """Show the latest messages, with their numbers."""
    said = await hall.chat.latest_anywhere(operator, last)
    lines = [f"{one.id}  {one.place}  {one.name or '(the hall)'}: {one.text}" for one in said]
    return "\n".join(lines) or "There are no messages."


@message.command()
@click.argument("number", type=click.IntRange(1, 2**31 - 1))
@with_hall
async def remove(hall: "Hall", operator: "Operator", number: int) -> str:
    """Remove a message, by its number."""
    return f"Removed {quote((await hall.chat.remove(operator, number)).text)}."


async def _link(hall: "Hall", given: "NamedSecret") -> str:
    link = await hall.settings.link() or "http://127.0.0.1:8080/"
    advice = f"Give this to {given.name} alone. It works once, within a week."
    return f"{advice}\n{link}recover#{given.secret}"
