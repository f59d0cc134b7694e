"""The state machine. Hypothesis chooses what kind of thing happens, and dice choose the details."""

from collections import Counter
from contextlib import closing, suppress
from functools import cache
from itertools import accumulate
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, seed, settings
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.sequences.sequence import Sequence
from tests.sequences.steps.catalogue import COMMANDS, NothingToChoose, Step

STEPS_A_SEQUENCE = 250
_STEPS_A_RULE = 5
_HASTY = 0.15
_STRAYING = 0.3
"""How often a rule takes a step of any kind. Hypothesis turns some rules off in each sequence."""


class _RunOver(BaseException):
    """Stops Hypothesis, which would take an `Exception` for a failure."""


class Run:
    """The sequences of one seed, and what came of their steps."""

    def __init__(self, seed, steps, ignored=(), out_of_time=lambda: False):
        self.seed, self.ignored = seed, ignored
        self._wanted, self._out_of_time = steps, out_of_time
        self.steps = self.sequences = 0
        self.outcomes = Counter()
        """By command and outcome."""
        self.counts = Counter()
        self.failed = self.error = None
        """The steps of the sequence that failed, and what it raised."""

    @property
    def over(self):
        return self.failed is not None or self.steps >= self._wanted or self._out_of_time()

    def go(self):
        """Raise what the first failing sequence raised."""
        chosen = settings(
            max_examples=self._wanted,
            stateful_step_count=STEPS_A_SEQUENCE // _STEPS_A_RULE,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
            deadline=None,
            database=None,
        )
        with suppress(_RunOver):
            run_state_machine_as_test(seed(self.seed)(lambda: HallMachine(self)), settings=chosen)
        if self.failed is not None:
            raise self.error


class HallMachine(RuleBasedStateMachine):
    """`Sequence` checks the invariants, so that a replay checks them too.

    A failure is kept by the run and not raised here, since `shorten` does the shrinking.
    """

    def __init__(self, run):
        super().__init__()
        self._run, self._dice = run, Random(f"{run.seed} {run.sequences}")
        self._sequence = Sequence(run.ignored)

    @rule()
    def anything(self):
        """Hypothesis favours the rule whose name comes first."""
        self._take_steps()

    @rule()
    def play_atoms(self):
        self._take_steps("atoms", "offers")

    @rule()
    def seek_challenge_and_block(self):
        self._take_steps("offers")

    @rule()
    def hold_tournaments(self):
        self._take_steps("tournaments")

    @rule()
    def play_sinkem(self):
        self._take_steps("leagues", "battles")

    @rule()
    def ban_rename_and_recover(self):
        self._take_steps("accounts", "admission", "leagues", "tournaments")

    @rule()
    def wait_restart_and_restore(self):
        self._take_steps("hall", "atoms")

    def teardown(self):
        with closing(self._sequence) as sequence:
            if self._run.failed is None:
                self._attempt(sequence.finish)
            self._run.sequences += 1
            self._run.counts += sequence.world.counts
        if self._run.over:
            raise _RunOver

    def _take_steps(self, *areas):
        for _ in range(_STEPS_A_RULE):
            if self._run.over:
                return
            step = self._attempt(self._choose, areas)
            if self._run.failed is not None:
                return
            self._run.steps += 1
            self._run.outcomes[step.name, self._attempt(self._sequence.take, step)] += 1

    def _choose(self, areas):
        dice, world = self._dice, self._sequence.world
        while True:
            names, weights = _menu(() if dice.random() < _STRAYING else areas)
            (name,), chosen = dice.choices(names, cum_weights=weights), {}
            with suppress(NothingToChoose):
                for key, choose in COMMANDS[name].choosers.items():
                    chosen[key] = choose(world, dice, chosen)
                return Step(name, chosen, dice.random() < _HASTY)

    def _attempt(self, work, *arguments):
        try:
            return work(*arguments)
        except Exception as error:
            self._run.failed, self._run.error = self._sequence.steps, error
            return "failed"


@cache
def _menu(areas):
    """The commands of these areas, or of all, with their weights summed."""
    names = [name for name, one in COMMANDS.items() if not areas or one.area in areas]
    return names, list(accumulate(COMMANDS[name].weight for name in names))
