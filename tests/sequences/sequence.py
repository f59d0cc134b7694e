"""Taking steps in a new hall and checking each, and making a failing sequence short."""

import asyncio
import logging
import traceback
from collections import Counter
from contextlib import closing
from logging.handlers import BufferingHandler

from atoll.games.refusal import Refusal
from tests.sequences import checks
from tests.sequences.checks.ending import last_steps
from tests.sequences.rig import InlineLoop, Rig
from tests.sequences.steps.accounts import sign_up_regulars
from tests.sequences.steps.catalogue import COMMANDS, NothingToChoose, resolve
from tests.sequences.world import Broken, Changed, World

_SECONDS_A_STEP = 0.002


class Sequence:
    """The same steps always do the same. Rules named in `ignored` may be broken."""

    def __init__(self, ignored=()):
        self.steps, self._repeats = [], Counter()
        self._errors = BufferingHandler(capacity=1000)
        self._errors.setLevel(logging.ERROR)
        logging.getLogger("atoll").addHandler(self._errors)
        self._loop, self._rig = InlineLoop(), Rig()
        self.world = World(self._rig, ignored)
        self._loop.run_until_complete(self._open())

    def close(self):
        logging.getLogger("atoll").removeHandler(self._errors)
        for task in asyncio.all_tasks(self._loop):  # A failure may leave some.
            task.cancel()
        self._loop.run_until_complete(asyncio.sleep(1))
        self._rig.close()
        self._loop.close()

    def take(self, step):
        """Return the refusal's code, or else "done" or "skipped"."""
        self.steps.append(step)
        return self._loop.run_until_complete(self._take(step))

    def finish(self):
        """Read everything afresh, in case a change was not announced. Then see it all end."""
        self._loop.run_until_complete(self._check_everything())
        for step in last_steps(self.world):
            self._loop.run_until_complete(self._take(step))

    async def _open(self):
        await self._rig.start()
        await sign_up_regulars(self.world)
        await self.world.settle()

    async def _take(self, step):
        world, text = self.world, str(step)
        # Not by its number, so that leaving out other steps changes none of this one's luck.
        self._repeats[text] += 1
        self._rig.chance.seed(f"{text} {self._repeats[text]}")
        self._rig.now += _SECONDS_A_STEP
        try:
            arguments = resolve(world, step.arguments)
            banned = "by" in arguments and arguments["by"].banned
            await COMMANDS[step.name].run(world, **arguments)
            world.expect(not banned, "the banned can do nothing", step)
            outcome = "done"
        except Refusal as refusal:
            outcome = refusal.code
        except NothingToChoose:
            outcome = "skipped"
        await self._check(step.hasty)
        return outcome

    async def _check_everything(self):
        world = self.world
        await world.settle()
        before = _as_seen(world)
        world.everything_changed()
        await world.look()
        for id, now in _as_seen(world).items():
            world.expect(before.get(id) == now, "every change is announced", (before.get(id), now))
        await self._check(hasty=False)

    async def _check(self, hasty):
        world = self.world
        await (world.look() if hasty else world.settle())
        banned = {one.id for one in world.people.values() if one.banned}
        world.banned_while_unchecked &= banned
        for check in checks.AT_ONCE + (() if hasty else checks.ONCE_SETTLED):
            await check(world)
        world.begun = []
        if not hasty:
            world.changed, world.banned_while_unchecked = Changed(), banned
        for record in self._errors.buffer:
            raise record.exc_info[1] if record.exc_info else Broken("no error", record.getMessage())


def _as_seen(world):
    """Without the live tournament in each view, which is equal only to itself."""
    shown = {id: view._replace(tournament=None) for id, view in world.tournaments.items()}
    return shown | {id: table.n for id, table in world.tables.items()}


def replay(steps, ignored=(), show=lambda step, outcome: None):
    with closing(Sequence(ignored)) as sequence:
        for step in steps:
            show(step, sequence.take(step))
        sequence.finish()


def kind_of(error):
    """The rule that was broken, or where the hall raised."""
    if isinstance(error, Broken):
        return error.rule
    return f"{type(error).__name__} in {traceback.extract_tb(error.__traceback__)[-1].name}"


def shorten(steps, kind, ignored=()):
    """Leave out ever smaller runs of steps, for as long as the rest fail in the same way.

    Hypothesis shrinks choices, and each choice here depends on all before it. Steps do not.
    """

    def fails(fewer):
        try:
            replay(fewer, ignored)
        except Exception as error:
            return kind_of(error) == kind
        return False

    size = len(steps)
    while size > 1:
        size = (size + 1) // 2
        for end in range(len(steps), 0, -size):
            if fails(fewer := steps[: max(0, end - size)] + steps[end:]):
                steps = fewer
    return steps
