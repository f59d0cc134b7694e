"""What a player or a watcher may do during a table's game, and after it."""

from dataclasses import dataclass, replace
from typing import Any

from atoll.bots.atoms.bot import TOP
from atoll.games.atoms.online import commands, events
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.table import Table
from atoll.games.refusal import refusal_of
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext
from atoll.present.parts import TIME, Action, Question, Timer, offered
from atoll.present.terms import terms_fields


@dataclass(frozen=True, slots=True)
class Claim:
    """How long a game with no clock waits for a move, and what follows."""

    until: Timer
    """What to say until its time, which is shown as a date."""
    afterwards: str
    action: Action | None = None
    """On offer from that time."""


def command(table: Table, do: str, **fields: object) -> dict[str, Any]:
    return {"do": do, "table": table.card.id, **fields}


def why_no_move(table: Table, names: list[str], player: int) -> str:
    """Empty if it is the player's turn."""
    if not (table.mover and table.game.turn):
        return gettext("This game is over.")
    if table.mover.player == player:
        return ""
    if not table.card.seats_of(player):
        return gettext("You are watching this game.")
    if not table.seats_still_in(player):
        return gettext("You are out of this game.")
    return gettext("It is {name}'s turn.", name=names[table.game.turn - 1])


def while_playing(table: Table, names: list[str], player: int) -> tuple[Action, ...]:
    still_in, hint = table.seats_still_in(player), None
    if still_in and table.card.solo:
        waiting = why_no_move(table, names, player)
        hint = Action("hint", gettext("Hint"), unavailable=waiting, key="h")
    resign = _resign(table, names, player) if still_in else None
    return offered(hint, _take_back(table, player), resign)


def _take_back(table: Table, player: int) -> Action | None:
    refusal = refusal_of(commands.take_back, table, Act(player, 0))
    if refusal and refusal.code != "nothing_to_undo":
        return None
    label, why_not = gettext("Take back"), str(refusal or "")
    return Action("take_back", label, command(table, "take_back"), unavailable=why_not, key="u")


def _resign(table: Table, names: list[str], player: int) -> Action:
    label, seats = gettext("Resign"), table.seats_still_in(player)
    detail = gettext("The atoms stay on the board, to be captured.")
    if len(table.card.seats_of(player)) == 1:
        question = Question(gettext("Resign this game?"), detail, label)
        return Action("resign", label, command(table, "resign"), question=question, key="g")
    choices = tuple(
        Action(
            str(seat),
            gettext("{name} resigns", name=names[seat - 1]),
            command(table, "resign", seat=seat),
            key=str(seat),
        )
        for seat in seats
    )
    question = Question(gettext("Who resigns?"), detail)
    return Action("resign", label, choices=choices, question=question, key="g")


def claim(update: TableUpdate, names: list[str], player: int) -> Claim | None:
    """For both sides. The words go by what the rules would make of the claim."""
    table, at, own = update.table, update.claimable_at, update.table.seats_still_in(player)
    if at is None or not own or not (turn := table.game.turn):
        return None
    ended = table.after(events.Left(at, "", turn, why="claimed"))[0].card.outcome
    name, title = names[turn - 1], gettext("End the game now?")
    if ended is None:
        label, title = gettext("Go on without them"), gettext("Go on without them?")
        due = gettext("{name} has stayed away. You may go on without them, or wait.", name=name)
        until = gettext(
            "If {name} hasn't moved by {time}, you may go on without them.", name=name, time=TIME
        )
        move_by = gettext("Move by {time}, or the others may go on without you.", time=TIME)
        late = gettext("Until you move, the others may go on without you.")
    elif ended.has_result or ended.point:
        label = gettext("Claim the win")
        due = gettext("{name} has stayed away. You may claim the win, or wait.", name=name)
        until = gettext(
            "If {name} hasn't moved by {time}, you may claim the win.", name=name, time=TIME
        )
        move_by = gettext("Move by {time}, or your opponent may claim the win.", time=TIME)
        late = gettext("Until you move, your opponent may claim the win.")
    else:
        label = gettext("Call the game off")
        due = gettext("{name} has stayed away. You may call the game off, or wait.", name=name)
        until = gettext(
            "If {name} hasn't moved by {time}, you may call the game off.", name=name, time=TIME
        )
        move_by = gettext("Move by {time}, or your opponent may call the game off.", time=TIME)
        late = gettext("Until you move, your opponent may call the game off.")
    if turn in own:
        return Claim(Timer.of(move_by, at), late)
    question = Question(title, due, label, gettext("Wait"))
    action = Action(
        "claim_win", label, command(table, "claim_win"), question=question, key="w", tone="main"
    )
    return Claim(Timer.of(until, at), due, action)


def afterwards(update: TableUpdate, player: int) -> tuple[Action, ...]:
    """The first is the main one."""
    card = update.table.card
    own, level = card.seats_of(player), card.level_beaten or TOP
    next_level = Action(
        "next_level",
        gettext("Try level {level}", level=level + 1),
        {"do": "create_table", "seats": ["me", level + 1], "public": False},
        key="l",
    )
    seek = Action("seek", gettext("New opponent"), {"do": "seek", **terms_fields(card.terms)})
    met_in_lobby = card.public and len(card.seats) == len(card.players) == 2
    back = Action("tournament", gettext("Back to the tournament"), link=f"c/{card.tournament}")
    first, *rest = offered(
        bool(own) and level < TOP and next_level,
        *_rematch(update, player),
        bool(own) and met_in_lobby and seek,
        bool(card.tournament) and back,
        Action("review", gettext("Review"), link=f"t/{card.id}/review", key="v"),
    )
    return replace(first, tone="main"), *rest


def _rematch(update: TableUpdate, player: int) -> tuple[Action, ...]:
    table, state, link = update.table, update.rematch_state, f"t/{update.table.rematch}"
    if refusal_of(commands.open_rematch, table, Act(player, 0)):
        watch = Action("rematch", gettext("Watch the rematch"), link=link, key="n")
        return offered(state in ("offered", "begun") and watch)
    match state:
        case "begun":
            return (Action("rematch", gettext("Go to the rematch"), link=link, key="n"),)
        case "offered":
            decline = {"do": "stand", "table": table.rematch}
            return (
                Action("rematch", gettext("Join the rematch"), command(table, "rematch"), key="n"),
                Action("decline", gettext("No rematch"), decline, key="x"),
            )
        case "declined":
            return ()
    return (Action("rematch", gettext("Rematch"), command(table, "rematch"), key="n"),)
