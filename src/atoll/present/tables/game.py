"""What a player or a watcher may do during a table's game, and after it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from atoll.bots.atoms.bot import TOP
from atoll.games.atoms.online import commands, events
from atoll.games.atoms.online.commands import Act
from atoll.games.atoms.online.table import Table
from atoll.games.refusal import refusal_of
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext
from atoll.present.parts import TIME, Action, Question, offered
from atoll.present.terms import terms_fields

Claimed = Literal["goes_on", "won", "called_off"]


@dataclass(frozen=True, slots=True)
class Claim:
    """How long a game with no clock waits for a move, and what follows."""

    before: str
    after: str
    """What to say until the table's `claimable_at`, on either side of that as a date."""
    afterwards: str
    action: Action | None = None
    """On offer from then."""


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
    card, still_in, resign, hint = table.card, table.seats_still_in(player), None, None
    if still_in:
        seats = [(seat, names[seat - 1]) for seat in still_in]
        resign = _resign(card.id, seats, len(card.seats_of(player)) > 1)
    if not card.solo:
        return (resign,) if resign else ()
    if still_in:
        waiting = why_no_move(table, names, player)
        hint = Action("hint", gettext("Hint"), unavailable=waiting, key="h")
    return offered(hint, _take_back(table, player), resign)


def _take_back(table: Table, player: int) -> Action | None:
    refusal = refusal_of(commands.take_back, table, Act(player, 0))
    if refusal and refusal.code != "nothing_to_undo":
        return None
    label, why_not = gettext("Take back"), str(refusal or "")
    return Action("take_back", label, command(table, "take_back"), unavailable=why_not, key="u")


def _resign(table: str, seats: list[tuple[int, str]], shared: bool) -> Action:
    """The `seats` are those still in, with their names."""
    label, detail = gettext("Resign"), gettext("The atoms stay on the board, to be captured.")
    resign = {"do": "resign", "table": table}
    if not shared:
        question = Question(gettext("Resign this game?"), detail, label)
        return Action("resign", label, resign, question=question, key="g")
    choices = tuple(
        Action(
            str(seat), gettext("{name} resigns", name=name), {**resign, "seat": seat}, key=str(seat)
        )
        for seat, name in seats
    )
    question = Question(gettext("Who resigns?"), detail)
    return Action("resign", label, choices=choices, question=question, key="g")


def claim(update: TableUpdate, names: list[str], player: int) -> Claim | None:
    """For both sides. The words go by what the rules would make of the claim."""
    table, at, turn = update.table, update.claimable_at, update.table.game.turn
    if at is None or not turn or not (own := table.seats_still_in(player)):
        return None
    until, afterwards, action = _claim_words(
        table.card.id, names[turn - 1], _if_claimed(update), turn in own
    )
    before, _, after = until.partition(TIME)
    return Claim(before, after, afterwards, action)


def _if_claimed(update: TableUpdate) -> Claimed:
    table, at = update.table, update.claimable_at or 0
    ended = table.after(events.Left(at, "", table.game.turn or 0, why="claimed"))[0].card.outcome
    if ended is None:
        return "goes_on"
    return "won" if ended.has_result or ended.point else "called_off"


def _claim_words(
    table: str, name: str, result: Claimed, own_turn: bool
) -> tuple[str, str, Action | None]:
    """What to say until then and afterwards, and the action. The `name` is the mover's."""
    title = gettext("End the game now?")
    if result == "goes_on":
        label, title = gettext("Go on without them"), gettext("Go on without them?")
        due = gettext("{name} has stayed away. You may go on without them, or wait.", name=name)
        until = gettext(
            "If {name} hasn't moved by {time}, you may go on without them.", name=name, time=TIME
        )
        move_by = gettext("Move by {time}, or the others may go on without you.", time=TIME)
        late = gettext("Until you move, the others may go on without you.")
    elif result == "won":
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
    if own_turn:
        return move_by, late, None
    question = Question(title, due, label, gettext("Wait"))
    claim_win = {"do": "claim_win", "table": table}
    return (
        until,
        due,
        Action("claim_win", label, claim_win, question=question, key="w", tone="main"),
    )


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
