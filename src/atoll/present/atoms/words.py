"""A move, a turn and a result in words, wherever the game is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from atoll.games.atoms.game import Wave
from atoll.games.atoms.history import COLOURS, History, Move, Resignation, Stop, WhyLeft
from atoll.games.atoms.online.outcome import Ending, Outcome
from atoll.language import gettext, listing, ngettext

NAME = "\0"
"""Given to a headline in place of its name. `Headline.of` then finds it."""


@dataclass(frozen=True, slots=True)
class Headline:
    """Whose move it is, or how the game ended. Where room is short, only `name` is cut."""

    seat: int | None
    before: str
    name: str = ""
    after: str = ""

    @classmethod
    def of(cls, seat: int, sentence: str, name: str) -> "Headline":
        before, _, after = sentence.partition(NAME)
        return cls(seat, before, name, after)

    def __str__(self) -> str:
        return f"{self.before}{self.name}{self.after}"


def headline(seat: int, name: str, won: bool, own: bool = False) -> Headline:
    """Of the seat to move, or the winner. It is `own` if it is the reader's only seat."""
    if own:
        return Headline(seat, gettext("You win!") if won else gettext("Your turn"))
    if won:
        return Headline.of(seat, gettext("{name} wins!", name=NAME), name)
    return Headline.of(seat, gettext("{name} to move", name=NAME), name)


def no_result_headline(how: Ending) -> Headline:
    words = {"forfeited": gettext("Forfeited"), "stopped": gettext("Stopped")}
    return Headline(None, words.get(how) or gettext("Called off"))


def colour_name(seat: int) -> str:
    return (
        gettext("Red"),
        gettext("Blue"),
        gettext("Yellow"),
        gettext("Green"),
        gettext("Pink"),
        gettext("White"),
    )[seat - 1]


def seat_names(labels: Sequence[str]) -> list[str]:
    """A seat with no name goes by its colour, and names that are alike are told apart by theirs.

    >>> seat_names(["Bot level 1", "", "Bot level 1"])
    ['Bot level 1 (Red)', 'Blue', 'Bot level 1 (Yellow)']
    """
    names = []
    for seat, (label, colour) in enumerate(zip(labels, COLOURS, strict=False), 1):
        if label in ("", colour):
            names.append(colour_name(seat))
        else:
            names.append(f"{label} ({colour_name(seat)})" if labels.count(label) > 1 else label)
    return names


def names_in(history: History) -> list[str]:
    return seat_names([history.name(seat) for seat in range(1, len(history.names) + 1)])


def name_at(history: History, seat: int, number: int | None = None) -> str:
    """Who had the seat at the step of this index. The default is now."""
    if number is not None and number < history.opening:
        return colour_name(seat)
    return names_in(history)[seat - 1]


def tell_leaving(name: str, why: WhyLeft) -> str:
    return {
        "resigned": gettext("{name} resigned.", name=name),
        "timed_out": gettext("{name} ran out of time.", name=name),
        "claimed": gettext("{name} stayed away, and a claim took them out.", name=name),
        "banned": gettext("{name} was banned from the hall.", name=name),
        "abandoned": gettext("{name} was dropped as absent.", name=name),
    }[why]


def leaving_note(why: WhyLeft) -> str:
    """For beside a name."""
    return {
        "resigned": gettext("resigned"),
        "timed_out": gettext("ran out of time"),
        "claimed": gettext("stayed away"),
        "banned": gettext("banned"),
        "abandoned": gettext("stayed away"),
    }[why]


def tell_move(name: str, move: Move, waves: Sequence[Wave], out: Sequence[str]) -> str:
    """`out` names those whom it knocked out."""
    if isinstance(move, Resignation):
        return tell_leaving(name, move.why)
    if not waves:
        return gettext("{name} played {square}.", name=name, square=move)
    exploded = sum(len(wave.exploded) for wave in waves)
    told = ngettext(
        "{name} played {square}: {explosions} in {count} wave.",
        "{name} played {square}: {explosions} in {count} waves.",
        len(waves),
        name=name,
        square=move,
        explosions=ngettext("{count} explosion", "{count} explosions", exploded),
    )
    gone = ngettext("{names} is out.", "{names} are out.", len(out), names=listing(out))
    return f"{told} {gone}" if out else told


def tell_step(history: History, number: int) -> str:
    """What the step of this index did."""
    step = history.steps[number]
    before = history.steps[number - 1].game if number else history.start
    out = [name_at(history, seat, number) for seat in step.game.out[len(before.out) :]]
    return tell_move(name_at(history, step.seat, number), step.move, step.waves, out)


def tell_turn(history: History, own_seat: int | None = None) -> str:
    game = history.game
    if history.stop:
        return tell_stop(history.stop, names_in(history))
    if history.called_off:
        return gettext("The game was called off, with no result.")
    if game.turn is None:
        return gettext("{name} wins.", name=name_at(history, game.winner or 0))
    if game.turn == own_seat:
        return gettext("Your turn.")
    return gettext("{name} to move.", name=name_at(history, game.turn))


def tell_stop(stop: Stop, names: Sequence[str]) -> str:
    by, name = stop.by or gettext("The operator"), names[stop.seat - 1] if stop.seat else None
    if stop.why == "ended":
        return gettext(
            "{by} stopped the game by ending the tournament. It counts for nobody.", by=by
        )
    if stop.why == "removed":
        return gettext(
            "{by} stopped the game by removing {name} from the tournament. It is unrated.",
            by=by,
            name=name,
        )
    if name is None:
        return gettext(
            "{by} stopped the game, and gave the point to neither player. It is unrated.", by=by
        )
    return gettext(
        "{by} stopped the game, and gave the point to {name}. It is unrated.", by=by, name=name
    )


def tell_outcome(
    outcome: Outcome, names: Sequence[str], left: Sequence[Resignation], stop: Stop | None
) -> str:
    """A hall game's ending, the same for every reader. `left` is who left, in order."""
    leaving = tell_leaving(names[left[-1].seat - 1], left[-1].why) if left else ""
    wins = gettext("{name} wins.", name=names[(outcome.winner or 0) - 1])
    match outcome.how:
        case "on_board":
            return wins
        case "resigned" | "timed_out" | "dropped":
            ending = wins
        case "forfeited" if outcome.point is None:
            return gettext("Neither player came in time, so both forfeit.")
        case "forfeited":
            ending = gettext("The tournament counts it as a forfeit.")
        case "stopped":
            assert stop
            return tell_stop(stop, names)
        case "called_off":
            ending = gettext("It ended before two players had moved, so nobody won.")
        case _:
            assert_never(outcome.how)
    return f"{leaving} {ending}"
