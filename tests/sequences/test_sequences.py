from textwrap import dedent

from click.testing import CliRunner

from atoll.games.sinkem import views
from tests.sequences.__main__ import main
from tests.sequences.machine import Run


def test_random_sequences_break_no_rule_and_see_things_through():
    run = Run(seed=1, steps=2000)
    try:
        run.go()
    finally:
        print("# For `python -m tests.sequences replay --shorten`:", *run.failed or (), sep="\n")
    done = sum(times for (_, outcome), times in run.outcomes.items() if outcome == "done")
    assert done > 0.8 * run.steps
    assert run.counts["games over: on_board"] > 50
    for ending in (
        "games rated",
        "games over: stopped",
        "games over: timed_out",
        "seasons over: last_afloat",
        "tournaments over: finished",
    ):
        assert run.counts[ending], ending
    assert run.counts["battles over: last_afloat"] + run.counts["battles over: walked_out"]


def test_a_seed_always_gives_the_same_run():
    first, second = Run(seed=2, steps=100), Run(seed=2, steps=100)
    first.go()
    second.go()
    assert (first.outcomes, first.counts) == (second.outcomes, second.counts)


def test_a_season_that_was_won_before_a_backup_and_a_ban_is_still_won_after_a_restore():
    steps = """
        found_league(name='Baltic', by='Dee', options={'day_minutes': 10}, players=['Flo', 'Cyd'])
        fire(league='Baltic', by='Flo', target='Cyd', hits=3, hasty=True)
        wait_long(days=61, hasty=True)
        back_up()
        ban(who='Flo', purge=True)
        restore(backup='latest')
    """
    replayed = CliRunner().invoke(main, ["replay", "-"], input=dedent(steps).strip())
    assert (replayed.exception, replayed.output.count("# done")) == (None, 6)


def test_a_fault_is_found_and_printed_as_a_short_sequence_that_replays(monkeypatch, tmp_path):
    with monkeypatch.context() as faulty:
        faulty.setattr(views, "_chart", lambda season, viewer, captain: captain.fleet.chart)
        found = CliRunner().invoke(main, ["run", "--steps", "100", "--save", str(tmp_path)])
        report = (tmp_path / "no-unhit-ship-is-shown-1.txt").read_text(encoding="utf-8")
        again = CliRunner().invoke(main, ["replay", "-"], input=report)
    assert found.exit_code == 1
    assert report.startswith("# FAILED with seed 1: no unhit ship is shown")
    assert 1 <= sum(not line.startswith("#") for line in report.splitlines()) <= 2
    assert again.exception.rule == "no unhit ship is shown"
    assert CliRunner().invoke(main, ["replay", "-"], input=report).exit_code == 0
