"""Long runs of random sequences, and replays: `python -m tests.sequences --help`."""

import gc
import re
import sys
import time
import traceback
from collections import Counter
from itertools import count
from math import inf
from pathlib import Path

import click

from tests.sequences.machine import Run
from tests.sequences.sequence import kind_of, replay, shorten
from tests.sequences.steps.catalogue import Step

_STEPS_A_SEED = 5000

ignoring = click.option(
    "--ignore", "ignored", multiple=True, metavar="RULE", help="Let this rule be broken."
)


@click.group()
def main():
    """Test the whole hall with random sequences of steps."""


@main.command("run")
@click.option("--steps", default=_STEPS_A_SEED, show_default=True, help="Stop after so many.")
@click.option("--seed", default=1, show_default=True, help="The first. Others follow in order.")
@click.option("--minutes", default=inf, help="Stop after so long, even with steps left.")
@click.option("--shorten/--no-shorten", "shortening", default=True, help="Each kind's first.")
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Put each failure in a file in this folder, and print only its name.",
)
@ignoring
def run_command(steps, seed, minutes, shortening, folder, ignored):
    """Take random steps. After a failure, print it and go on with the next seed."""
    began, taken = time.time(), 0
    outcomes, counts, failures = Counter(), Counter(), Counter()

    def out_of_time():
        return time.time() - began > 60 * minutes

    for number in count(seed):
        if taken >= steps or out_of_time():
            break
        run = Run(number, min(_STEPS_A_SEED, steps - taken), ignored, out_of_time)
        try:
            run.go()
        except Exception as error:
            kind = kind_of(error)
            failures[kind] += 1
            report = _report(run, error, shortening and failures[kind] == 1)
            click.echo(_save(folder, kind, number, report) if folder else report)
        taken, outcomes, counts = taken + run.steps, outcomes + run.outcomes, counts + run.counts
        rate, cpu_rate = taken / (time.time() - began), taken / time.process_time()
        click.echo(
            f"After seed {number}: {taken:,} steps, {failures.total()} failures "
            f"of {len(failures)} kinds, {rate:.0f} steps a second ({cpu_rate:.0f} of CPU)"
        )
    _summarise(outcomes, counts, failures)
    sys.exit(bool(failures))


@main.command("replay")
@click.argument("file", type=click.File(encoding="utf-8"))
@click.option("--shorten", "shortening", is_flag=True, help="Print the fewest steps that fail.")
@ignoring
def replay_command(file, shortening, ignored):
    """Take the steps in FILE, one on each line, as a failure printed them."""
    steps = [Step.parse(line) for line in file if line.strip() and not line.startswith("#")]
    try:
        replay(steps, ignored, lambda step, outcome: click.echo(f"{step}  # {outcome}"))
    except Exception as error:
        if not shortening:
            raise
        click.echo(f"# Shortened: {kind_of(error)}")
        click.echo("\n".join(map(str, shorten(steps, kind_of(error), ignored))))
        sys.exit(1)


def _report(run, error, shortening):
    """Shortening is slow, so it is for the first failure of each kind."""
    steps = shorten(run.failed, kind_of(error), run.ignored) if shortening else run.failed
    told = traceback.format_exception(error, limit=0 if isinstance(error, AssertionError) else -6)
    notes = f"FAILED with seed {run.seed}: {kind_of(error)}", *"".join(told).splitlines()
    return "\n".join([*(f"# {line}" for line in notes), *map(str, steps), "# END"])


def _save(folder, kind, seed, report):
    """Return the line that says where."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{re.sub('[^a-z]+', '-', kind.lower())}-{seed}.txt"
    path.write_text(report + "\n", encoding="utf-8")
    return f"Failed: {path}"


def _summarise(outcomes, counts, failures):
    for name in sorted({name for name, _ in outcomes}):
        own = Counter({how: times for (one, how), times in outcomes.items() if one == name})
        click.echo(f"{name}: " + ", ".join(f"{times} {how}" for how, times in own.most_common()))
    done = sum(times for (_, how), times in outcomes.items() if how == "done")
    click.echo(f"{done:,} of {outcomes.total():,} steps were carried out.")
    for what, times in sorted(counts.items()):
        click.echo(f"{times:,} {what}")
    for kind, times in failures.most_common():
        click.echo(f"{times:,} failures: {kind}")


if __name__ == "__main__":
    gc.set_threshold(50_000)
    main()
