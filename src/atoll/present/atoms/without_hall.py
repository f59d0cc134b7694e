"""What is said and offered at one keyboard, and on a shared file."""

from collections.abc import Sequence

from atoll.games.atoms.file_table import FileTable, Notice
from atoll.games.atoms.history import History, bot_name
from atoll.games.refusal import refusal_of
from atoll.language import gettext, listing, ngettext, pgettext
from atoll.present.atoms.words import name_at
from atoll.present.parts import Action, Question, offered


def describe_game(history: History) -> str:
    """In a few words, for a menu."""
    game, moves = history.game, history.moves
    if history.called_off:
        return gettext("stopped") if history.stop else gettext("called off")
    if game.winner:
        return ngettext(
            "{name} won in {count} move",
            "{name} won in {count} moves",
            moves,
            name=name_at(history, game.winner),
        )
    if history.bots:
        return ngettext(
            "against {bot}, {count} move",
            "against {bot}, {count} moves",
            moves,
            bot=bot_name(max(history.bots)),
        )
    players = ngettext("{count} player", "{count} players", game.players)
    return f"{players}, {game.board.size}, " + ngettext("{count} move", "{count} moves", moves)


def keyboard_actions(history: History) -> tuple[Action, ...]:
    game = history.game
    still_in = [seat for seat in history.people if game.turn and seat not in game.out]
    kept = gettext("Start a new game? This one stays among the replays.")
    sure = Question(gettext("New game"), kept, gettext("Start again"))
    return offered(
        bool(game.turn) and Action("hint", gettext("Hint"), key="h"),
        Action("undo", gettext("Undo"), key="u"),
        Action(
            "new", gettext("New"), question=sure if history.steps and game.turn else None, key="n"
        ),
        bool(still_in) and _give_up(history, still_in),
    )


def file_actions(table: FileTable, name: str) -> tuple[Action, ...]:
    history, seat = table.history, table.seat(name)
    seats = history.game.seats_in if history else range(1, len(table.players) + 1)
    others = [
        _drop(table.players[one - 1], one) for one in seats if not refusal_of(table.drop, name, one)
    ]
    clear = gettext("Clear this game for everyone, and go back to the lobby? All will see who did.")
    who = gettext("Who has gone away?")
    return offered(
        history is not None and not table.running and Action("start", gettext("Next"), key="n"),
        not table.running and Action("bot", gettext("Add a bot"), key="b"),
        history is not None
        and not refusal_of(table.resign, name)
        and _give_up(history, [seat or 0]),
        bool(others)
        and Action(
            "drop",
            gettext("Drop"),
            choices=tuple(others),
            question=Question(gettext("Drop"), who),
            key="d",
        ),
        Action(
            "clear",
            pgettext("game", "Clear"),
            question=Question(pgettext("game", "Clear"), clear, gettext("Clear it")),
            key="c",
        ),
    )


def tell_notice(notice: Notice) -> str:
    if notice.dropped:
        return gettext("{by} dropped {name}.", by=notice.by, name=notice.dropped)
    return gettext("{by} cleared the game.", by=notice.by)


def tell_watchers(table: FileTable) -> str:
    return gettext("Watching: {names}", names=listing(table.watchers))


def _give_up(history: History, seats: Sequence[int]) -> Action:
    """Where several share the keys, whose turn it is doesn't say who means to."""
    label = gettext("Give up")
    if len(seats) == 1:
        detail = gettext("Give up this game? Your atoms stay, to be captured.")
        return Action(
            "resign",
            label,
            {"do": "resign", "seat": seats[0]},
            question=Question(label, detail, label),
            key="g",
        )
    choices = tuple(
        Action(str(seat), name_at(history, seat), {"do": "resign", "seat": seat}, key=str(seat))
        for seat in seats
    )
    who = Question(label, gettext("Who gives up? Their atoms stay, to be captured."))
    return Action("resign", label, choices=choices, question=who, key="g")


def _drop(name: str, seat: int) -> Action:
    detail = gettext("Drop {name} from this game? All will see who did.", name=name)
    sure = Question(gettext("Drop"), detail, gettext("Drop them"))
    return Action(str(seat), name, {"do": "drop", "seat": seat}, question=sure, key=str(seat))
