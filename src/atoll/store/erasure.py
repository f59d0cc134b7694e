"""Taking a player's name and words out of a database, as `deletion_rules` declares."""

import re
from collections.abc import Collection
from itertools import count

from msgspec import json
from msgspec.structs import replace

from atoll.games.names import BOT_MARK, name_key
from atoll.games.tournaments.events import Created, Plan
from atoll.language import ENGLISH, gettext, language_named, speaking
from atoll.store import (
    blocks,
    classes,
    credentials,
    hall_settings,
    languages,
    leagues,
    messages,
    outbox,
    players,
    reminders,
    seeks,
    tables,
    tournaments,
    webhooks,
)
from atoll.store.database import Connection, announce
from atoll.store.deletion_rules import TABLES, Emptied, Kept, Removed
from atoll.store.players import DELETED, Player

_SCRUB_DUE = "scrub due"
"""A setting: the latest player to be deleted, until the database's files have been scrubbed."""
IN_PLACE_OF_NAME = "[…]"
_RENAMING = "kind IN ('renamed', 'gave_way')"
"""The acts whose `detail` is a former name."""


def erase(connection: Connection, player: int) -> list[int]:
    """Leave only a nameless, banned row of the player and of each of their bots. Return their ids.

    Each is marked as `leaving`, until the hall has ended their games.
    """
    query = f"SELECT {players.COLUMNS} FROM players WHERE $1 IN (id, owner_id) AND origin != $2"
    accounts = [players.from_row(row) for row in connection.execute(query, (player, DELETED))]
    for account in sorted(accounts):  # An owner comes before their bots.
        _erase_account(connection, account)
    if accounts:
        hall_settings.put(connection, _SCRUB_DUE, str(player))
        announce(
            connection, players.NAMES, players.RESULTS, tables.LOBBY, blocks.CHANGED, seeks.CHANGED
        )
    return [account.id for account in accounts]


def leaving(connection: Connection) -> list[int]:
    """The deleted players whose games may not have been ended yet."""
    query = "SELECT id FROM players WHERE banned = 1 AND leaving = 1"
    return [player for (player,) in connection.execute(query)]


def finish(connection: Connection, player: int) -> None:
    """Also remove what a command that crossed with the deletion has stored since."""
    _apply_rules(connection, player)
    connection.execute("UPDATE players SET leaving = 0 WHERE id = $1", (player,))


def scrub_due(connection: Connection) -> str | None:
    """Something, if anybody has been deleted since the database's files were last scrubbed."""
    return hall_settings.get(connection, _SCRUB_DUE)


def note_scrubbed(connection: Connection, due: str) -> None:
    """Unless somebody else has been deleted since `scrub_due` gave this."""
    if scrub_due(connection) == due:
        hall_settings.put(connection, _SCRUB_DUE, "")


def _erase_account(connection: Connection, account: Player) -> None:
    player, name = account.id, _names_of(connection, account)
    _rename_leagues(connection, player, name)
    _rename_tournaments(connection, player)
    take_out_of_messages(connection, account)
    _blank_names_like_theirs(connection, player, name)
    _withdraw_posts(connection, player, name)
    _leave_leagues(connection, player)
    held = credentials.of(connection, player, *credentials.KINDS)
    credentials.remove(connection, player, *(one.digest for one in held))
    messages.remove_all_by(connection, player)
    _apply_rules(connection, player)
    connection.execute("DELETE FROM callers WHERE digest NOT IN (SELECT digest FROM credentials)")
    connection.execute(
        "DELETE FROM receipts WHERE command LIKE $1 OR command LIKE $2",
        (f"{player}:%", f"remind:{player}:%"),
    )
    nameless = f"{BOT_MARK}deleted" if account.owner else _in_place_of_a_name(connection)
    # A name's key has no capitals, so nobody can find this one, or take it first.
    connection.execute(
        "UPDATE players SET name = $2, name_key = $3, origin = $4, skeleton = NULL,"
        " password = NULL, pin = NULL, wrong_guesses_until = NULL, role = 'player', muted = 0,"
        " hidden = 0, banned = 1, banned_with_owner = 0, joined_at = NULL, seen_at = NULL,"
        " network = NULL, language = NULL, device_language = NULL, leaving = 1 WHERE id = $1",
        (player, f"{nameless} {player}", f"DELETED {player}", DELETED),
    )
    announce(connection, players.account_topic(player), players.feed_topic(account.owner or player))


def _in_place_of_a_name(connection: Connection) -> str:
    """A name is the same for every reader, so it is in the hall's language."""
    with speaking(language_named(languages.of_hall(connection)) or ENGLISH):
        return gettext("Deleted player")


def _apply_rules(connection: Connection, player: int) -> None:
    for row in classes.organised_by(connection, player):
        classes.remove(connection, row)  # With its list of pupils.
    for table, rules in TABLES.items():
        for rule in rules:
            match rule:
                case Removed(column):
                    query = f"DELETE FROM {table} WHERE {column} = $1"
                case Emptied(column):
                    query = f"UPDATE {table} SET {column} = NULL WHERE {column} = $1"
                case Kept(column, blanked) if blanked:
                    query = f"UPDATE {table} SET {blanked} = '' WHERE {column} = $1"
                case _:
                    continue
            connection.execute(query, (player,))


def _names_of(connection: Connection, account: Player) -> re.Pattern[str]:
    """It finds any name that they have had as whole words, so deleting Al leaves "all" alone."""
    query = f"SELECT detail FROM acts WHERE player_id = $1 AND {_RENAMING} AND detail != ''"
    former = (old for (old,) in connection.execute(query, (account.id,)))
    names = [account.name, *former]
    # People leave out a bot's mark, but that may make another's name, such as its owner's.
    bare = (one.removeprefix(BOT_MARK) for one in names if one.startswith(BOT_MARK))
    names += [one for one in bare if not players.find(connection, one)]
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)


def _blank_names_like_theirs(connection: Connection, player: int, name: re.Pattern[str]) -> None:
    """Another account's old name may hold theirs. Only renames since they signed up count."""
    query = (
        "SELECT acts.id, detail FROM acts, players"
        f" WHERE players.id = $1 AND {_RENAMING} AND at >= coalesce(joined_at, 0)"
    )
    alike = [(id,) for id, old in connection.execute(query, (player,)) if name.search(old)]
    connection.executemany("UPDATE acts SET detail = '' WHERE id = $1", alike)


def take_out_of_messages(connection: Connection, account: Player) -> None:
    """Take a name out of what others wrote, but only where and when the player was there.

    Otherwise anybody could strike a word from the whole hall, by taking it as a name.
    """
    query = "SELECT coalesce(joined_at, 0) FROM players WHERE id = $1"
    ((since,),), name = connection.execute(query, (account.id,)), _names_of(connection, account)
    for place in _places_of(connection, account.id):
        query = "SELECT id, text FROM messages WHERE place = $1 AND at >= $2"
        said = connection.execute(query, (place, since))
        changed = [(id, name.sub(IN_PLACE_OF_NAME, text)) for id, text in said if name.search(text)]
        if changed:
            connection.executemany("UPDATE messages SET text = $2 WHERE id = $1", changed)
            announce(connection, messages.topic(place))


def _places_of(connection: Connection, player: int) -> Collection[str]:
    def found(column: str, table: str) -> list[str]:
        query = f"SELECT {column} FROM {table} WHERE player_id = $1 AND {column} IS NOT NULL"
        return [one for (one,) in connection.execute(query, (player,))]

    return {
        *found("place", "messages"),
        *map(tables.topic, found("table_id", "results") + found("table_id", "seats")),
        *(leagues.topic(int(league)) for league in found("league_id", "members")),
    }


def _withdraw_posts(connection: Connection, player: int, name: re.Pattern[str]) -> None:
    """Their reminders, and any post that an earlier release queued in words."""
    for device in reminders.devices_of(connection, player):
        outbox.remove_all(connection, "reminder", str(device.id))
    query = "SELECT id, body FROM outbox WHERE channel = $1"
    for post, body in list(connection.execute(query, (webhooks.CHANNEL,))):
        news = json.decode(body)
        if news.get("kind") == "worded" and name.search(news["text"]):
            connection.execute("DELETE FROM outbox WHERE id = $1", (post,))


def _rename_leagues(connection: Connection, player: int, name: re.Pattern[str]) -> None:
    """A league that has another organiser now is theirs, with its name."""
    query = "SELECT id, name, host_id FROM leagues WHERE founder_id = $1"
    for league, old, organiser in list(connection.execute(query, (player,))):
        if organiser in (None, player) or name.search(old):
            names = (f"League {number}" for number in count(league))  # untranslated
            new = next(one for one in names if not leagues.find(connection, one))
            connection.execute(
                "UPDATE leagues SET name = $2,"
                " name_key = CASE WHEN name_key = $4 THEN $3 ELSE name_key END WHERE id = $1",
                (league, new, name_key(new), name_key(old)),
            )
            announce(connection, *leagues.all_topics(league))


def _leave_leagues(connection: Connection, player: int) -> None:
    """The channels and invitations that they made for their leagues end."""
    query = "SELECT id FROM leagues WHERE host_id = $1"
    for (league,) in list(connection.execute(query, (player,))):
        if (hook := webhooks.get(connection, league)) and not hook.by_operator:
            webhooks.remove(connection, league)
        connection.execute("UPDATE leagues SET invitation = NULL WHERE id = $1", (league,))
        announce(connection, *leagues.all_topics(league))


def _rename_tournaments(connection: Connection, player: int) -> None:
    """This is the one change that is ever made to a log's past."""
    query = "SELECT id, log_id, plan FROM tournaments WHERE organiser_id = $1"
    for id, log, stored in list(connection.execute(query, (player,))):
        old = json.decode(stored, type=Plan)
        plan = replace(old, name=f"Tournament {log}")  # untranslated
        query = "UPDATE tournaments SET plan = $2 WHERE id = $1"
        connection.execute(query, (id, json.encode(plan).decode()))
        query = "SELECT body FROM events WHERE log_id = $1 AND sequence = 0"
        ((body,),) = connection.execute(query, (log,))
        created = replace(json.decode(body, type=Created), plan=plan)
        query = "UPDATE events SET body = $2 WHERE log_id = $1 AND sequence = 0"
        connection.execute(query, (log, json.encode(created).decode()))
        announce(connection, tournaments.topic(id))
