"""The commands that a sequence is made of, and how their arguments are chosen.

A chooser takes the world, the dice and the arguments that were chosen before it. It gives a
plain value or a label, and mostly one that makes sense, so that few commands are refused.
"""

import ast
from collections.abc import Callable
from typing import NamedTuple

from atoll.games.atoms.online.terms import DAY, Terms

TERMS = {
    "quick": Terms("3x3", bank=60, increment=2),
    "timed": Terms("3x3", clock=120),
    "daily": Terms("3x3", clock=DAY),
    "untimed": Terms("3x4"),
}
PEOPLE = "by", "who"
"""The arguments that name a person."""

COMMANDS = {}


class NothingToChoose(Exception):
    """The world has nothing that this command could be about."""


class Command(NamedTuple):
    run: Callable
    area: str
    weight: float
    choosers: dict[str, Callable]


class Step(NamedTuple):
    name: str
    arguments: dict
    hasty: bool = False
    """The next step comes before the hall's jobs have run."""

    def __str__(self):
        given = {**self.arguments, **({"hasty": True} if self.hasty else {})}
        return f"{self.name}({', '.join(f'{key}={value!r}' for key, value in given.items())})"

    @classmethod
    def parse(cls, line):
        """
        >>> Step.parse("ban(who='Ann', hasty=True)")
        Step(name='ban', arguments={'who': 'Ann'}, hasty=True)
        """
        call = ast.parse(line.strip(), mode="eval").body
        given = {one.arg: ast.literal_eval(one.value) for one in call.keywords}
        return cls(call.func.id, given, given.pop("hasty", False))


def command(weight, **choosers):
    """Register a step. It is given people, and ids, in place of their labels."""

    def register(run):
        area = run.__module__.rpartition(".")[2]
        COMMANDS[run.__name__] = Command(run, area, weight, choosers)
        return run

    return register


def resolve(world, arguments):
    known = dict.fromkeys(PEOPLE, world.people) | {
        "table": world.games.tables,
        "tournament": world.games.tournaments,
        "league": world.games.leagues,
        "battle": world.games.battles,
    }
    try:
        return {k: known[k][v] if k in known else v for k, v in arguments.items()}
    except KeyError:
        raise NothingToChoose from None


def pick(dice, among):
    if not (among := list(among)):
        raise NothingToChoose
    return dice.choice(among)


def one_of(*values):
    return lambda world, dice, chosen: dice.choice(values)


def someone(suits=lambda world, person, chosen: True):
    """Somebody who suits and is not banned, or now and then anybody at all."""

    def choose(world, dice, chosen):
        people = world.people.values()
        if dice.random() > 0.03:
            people = [p for p in people if not p.banned and suits(world, p, chosen)]
        return pick(dice, people).label

    return choose


def several(fewest, most):
    def choose(world, dice, chosen):
        labels = [p.label for p in world.people.values() if not p.banned]
        return dice.sample(labels, min(len(labels), dice.randint(fewest, most)))

    return choose


anyone = someone()
a_person = someone(lambda world, person, chosen: not person.owner)
another = someone(lambda world, person, chosen: person.label != chosen["by"])
yes_or_no = one_of(True, False)
