"""Pairing and standings, by the rules alone."""

from collections import Counter
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atoll.games.atoms.online.absence import Downtime
from atoll.games.atoms.online.outcome import Outcome
from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments import commands
from atoll.games.tournaments.events import FIRST_RULES, Paired, Plan
from atoll.games.tournaments.standings import annulled, standings
from atoll.games.tournaments.tournament import Tournament
from tests.support.refusals import refused

SEEDS = st.integers(0, 2**32)
TABLES = count()


def room(*busy):
    return commands.Room(lambda: f"t{next(TABLES)}", lambda _: set(busy))


def won_by(seat, how="on_board"):
    return Outcome(how, point=seat)


def table(tournament):
    return {row.entrant: (row.place, row.points) for row in standings(tournament)}


def do(tournament, command, *arguments):
    tournament.apply(command(tournament, 0, *arguments))


def entered(players, format="swiss", rounds=None, pause=0):
    plan = Plan("Cup", format, rounds, Terms(), pause, True)
    tournament = Tournament([commands.create(0, 999, plan)])
    for player in range(1, players + 1):
        do(tournament, commands.enter, player)
    return tournament


def started(*arguments, **options):
    tournament = entered(*arguments, **options)
    do(tournament, commands.start, room())
    return tournament


def finish_round(tournament, winner=lambda match: min(match.players)):
    for match in tournament.undecided:
        do(tournament, commands.record, match.table, won_by(match.players.index(winner(match)) + 1))
    do(tournament, commands.advance, room())


def played_out(tournament, rng, between=lambda: None):
    while not tournament.over:
        between()
        finish_round(tournament, lambda match: rng.choice(match.players))
    return tournament


def meetings(tournament):
    return Counter(frozenset(match.players) for match in tournament.matches.values())


@given(st.integers(2, 24), SEEDS)
def test_in_a_round_robin_everyone_meets_everyone_once_in_the_fewest_rounds(players, seed):
    tournament = played_out(started(players, "round_robin"), Random(seed))
    assert meetings(tournament) == Counter(map(frozenset, combinations(range(1, players + 1), 2)))
    assert (len(tournament.rounds), tournament.over) == (players - 1 + players % 2, "finished")
    assert {one.byes for one in tournament.active} == {players % 2}
    assert all(abs(2 * sum(one.first_moves) - players + 1) <= 3 for one in tournament.active)


@given(st.integers(12, 40), SEEDS)
def test_a_swiss_pairs_everyone_each_round_and_shares_first_moves(players, seed):
    tournament = played_out(started(players, rounds=5), Random(seed))
    assert (len(tournament.rounds), tournament.over) == (5, "finished")
    for matches in tournament.rounds:
        assert sorted(p for match in matches for p in match.players) == list(range(1, players + 1))
    assert all(
        abs(2 * sum(one.first_moves) - len(one.first_moves)) <= 3 for one in tournament.active
    )


def test_a_swiss_pairs_equal_scores_and_by_default_leaves_one_player_unbeaten():
    tournament = started(16)
    while not tournament.over:
        assert all(
            len({tournament.entrants[p].points for p in m.players}) == 1
            for m in tournament.undecided
        )
        finish_round(tournament)
    assert Counter(row.points for row in standings(tournament)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


@given(st.integers(2, 12), st.sampled_from(["swiss", "round_robin"]), SEEDS)
def test_however_players_come_and_go_nobody_meets_twice_or_collects_byes(players, format, seed):
    rng, tournament, comings = Random(seed), started(players, format, 9), iter(range(12))

    def come_and_go():
        player = rng.randint(1, players + 3)
        if next(comings, None) is not None:
            known = tournament.entrants.get(player)
            if known and not known.out:
                do(tournament, commands.take_out, player, "withdrew")
            elif not commands.too_late(tournament, known):
                do(tournament, commands.enter, player)

    played_out(tournament, rng, come_and_go)
    assert set(meetings(tournament).values()) == {1}
    byes = Counter()
    for matches in tournament.rounds:
        field = [player for match in matches for player in match.players]
        assert len(field) == len(set(field))
        for resting in (match.winner for match in matches if not match.table and match.winner):
            assert byes[resting] <= min(byes[player] for player in field) or not byes[resting]
            byes[resting] += 1


def test_with_no_pairing_left_or_nobody_left_it_ends_and_says_why():
    tournament = played_out(started(3, rounds=9), Random(1))
    assert (len(tournament.rounds), tournament.over) == (3, "no_pairing")
    tournament = started(4, rounds=3)
    for player in range(1, 5):
        do(tournament, commands.take_out, player, "withdrew")
    do(tournament, commands.advance, room())
    assert tournament.over == "too_few"


def test_an_absent_player_forfeits_and_is_paired_again_only_on_coming_back():
    tournament = started(6, rounds=4)
    match = tournament.undecided[0]
    do(tournament, commands.record, match.table, won_by(2, "forfeited"))
    absent = match.players[0]
    for paired in False, True:
        finish_round(tournament)
        assert any(absent in match.players for match in tournament.rounds[-1]) == paired
        do(tournament, commands.enter, absent)


def test_a_removed_player_forfeits_leaves_the_standings_and_stays_out():
    tournament = started(2)
    do(tournament, commands.take_out, 1, "removed")
    assert [(row.entrant, row.points) for row in standings(tournament)] == [(2, 1)]
    with refused("removed"):
        do(tournament, commands.enter, 1)


def test_a_paused_tournament_begins_no_round_and_a_correction_outlasts_the_game():
    tournament = started(4, rounds=2)
    match = tournament.undecided[0]
    do(tournament, commands.hold, True)
    do(tournament, commands.correct, match.table, match.players[1])
    do(tournament, commands.record, match.table, won_by(1))
    finish_round(tournament)
    assert (len(tournament.rounds), match.winner) == (1, match.players[1])
    do(tournament, commands.hold, False)
    do(tournament, commands.advance, room())
    assert len(tournament.rounds) == 2


def test_ties_go_by_the_opponents_beaten_and_are_shared_if_that_is_level():
    tournament = started(4, "round_robin")
    beats = {(1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (4, 1)}
    while not tournament.over:
        finish_round(tournament, lambda m: m.players[0] if m.players in beats else m.players[1])
    rows = [(row.place, row.entrant, row.points, row.tie_breaks) for row in standings(tournament)]
    assert rows == [(1, 1, 2, (3,)), (2, 2, 2, (2,)), (3, 4, 1, (2,)), (4, 3, 1, (1,))]
    assert [row.place for row in standings(started(2))] == [1, 1]


@pytest.mark.parametrize("players", [4, 5, 6, 7, 8, 9, 10, 13, 16])
def test_a_swiss_field_that_stays_plays_every_round_that_it_was_promised(players):
    most = players - 1 + players % 2
    for seed in range(12):
        rounds = most - seed % 3
        tournament = played_out(started(players, rounds=rounds), Random(seed))
        assert (len(tournament.rounds), tournament.over) == (rounds, "finished")
        assert set(meetings(tournament).values()) == {1}
        assert max(one.byes for one in tournament.active) == players % 2


def test_a_swiss_falls_back_on_its_reserve_when_no_search_succeeds(monkeypatch):
    monkeypatch.setattr("atoll.games.tournaments.swiss._SPARE_TRIES", -100)
    tournament = played_out(started(10, rounds=9), Random(1))
    assert (len(tournament.rounds), tournament.over) == (9, "finished")


def test_a_round_that_is_cut_short_keeps_its_finished_games_and_not_its_bye():
    tournament = started(5)
    finished, _ = tournament.undecided
    do(tournament, commands.record, finished.table, won_by(1))
    do(tournament, commands.end)
    scorers = [row.entrant for row in standings(tournament) if row.points]
    assert scorers == [finished.players[0]]


def test_the_bye_of_a_finished_round_stands_when_the_tournament_is_ended():
    tournament = started(5, pause=60)
    finish_round(tournament)
    do(tournament, commands.end)
    assert sum(row.points for row in standings(tournament)) == 3


def test_a_swiss_bye_counts_as_a_win_over_somebody_with_the_same_score():
    tournament = started(3, rounds=1)
    game, bye = tournament.rounds[0]
    finish_round(tournament)
    breaks = {row.entrant: row.tie_breaks for row in standings(tournament)}
    assert (breaks[bye.winner], breaks[game.winner]) == ((1, 1), (0, 0))


def test_when_neither_comes_both_forfeit():
    tournament = started(4, rounds=2, pause=60)
    match = tournament.undecided[0]
    do(tournament, commands.record, match.table, won_by(None, "forfeited"))
    rows = [row for row in standings(tournament) if row.entrant in match.players]
    assert [(row.points, row.games, row.out) for row in rows] == [(0, 0, "absent")] * 2


def test_nobody_enters_a_swiss_in_its_last_round_or_is_placed_without_a_round():
    tournament = started(4, rounds=2)
    do(tournament, commands.take_out, 4, "withdrew")
    finish_round(tournament)
    for command, argument in (commands.enter, 5), (commands.enter, 4), (commands.enter_bot, 1):
        with refused("too_late"):
            do(tournament, command, argument)
    tournament = started(4, rounds=2)
    do(tournament, commands.enter, 5)
    do(tournament, commands.end)
    assert set(table(tournament)) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("starters", "late", "rounds"),
    [(2, 1, 3), (3, 1, 4), (4, 1, 5), (4, 2, 6), (8, 1, 9), (9, 2, 12)],
)
def test_a_round_robins_latecomers_meet_everybody_and_only_games_score(starters, late, rounds):
    tournament, everybody = started(starters, "round_robin"), starters + late
    for player in range(starters + 1, everybody + 1):
        do(tournament, commands.enter, player)
    promised = tournament.planned_rounds
    finish_round(tournament)
    with refused("too_late"):
        do(tournament, commands.enter, 99)
    while not tournament.over:
        finish_round(tournament)
    assert (promised, len(tournament.rounds), tournament.over) == (rounds, rounds, "finished")
    assert table(tournament) == {n: (n, everybody - n) for n in range(1, everybody + 1)}


@pytest.mark.parametrize("why", ["withdrew", "removed"])
@pytest.mark.parametrize("rounds_played", [2, 3])
def test_a_round_robins_leaver_counts_for_nobody_or_forfeits_the_rest(why, rounds_played):
    tournament = started(6, "round_robin", pause=60)
    for number in range(1, 6):
        finish_round(tournament)
        if number == rounds_played:
            beaten = tournament.entrants[1].opponents
            do(tournament, commands.take_out, 1, why)
        tournament.apply(commands.keep_time(tournament, 60 * number, room(), Downtime()))
    points = {entrant: points for entrant, (_, points) in table(tournament).items()}
    counted = rounds_played == 3
    assert points.pop(1, None) == (None if why == "removed" else 3 * counted)
    assert points == {n: 6 - n + (counted and n not in beaten) for n in range(2, 7)}


def test_a_round_robin_takes_back_somebody_who_has_missed_one_round_but_not_two():
    tournament = started(6, "round_robin")
    for player in 1, 2:
        do(tournament, commands.take_out, player, "withdrew")
    finish_round(tournament)
    do(tournament, commands.enter, 1)
    finish_round(tournament)
    with refused("too_late"):
        do(tournament, commands.enter, 2)
    played_out(tournament, Random(1))
    assert {3, 4, 5, 6} <= set(tournament.entrants[1].opponents)


def test_nobody_lengthens_a_round_robin_in_its_last_round_even_by_being_let_back_in():
    tournament = entered(5, "round_robin")
    do(tournament, commands.take_out, 5, "removed")
    do(tournament, commands.start, room())
    for _ in range(2):
        finish_round(tournament)
    for command, argument in (commands.enter, 6), (commands.enter_bot, 1), (commands.readmit, 5):
        with refused("too_late"):
            do(tournament, command, argument)
    do(tournament, commands.take_out, 4, "removed")
    do(tournament, commands.readmit, 4)
    finish_round(tournament)
    assert (len(tournament.rounds), tournament.over) == (3, "finished")
    assert table(tournament) == {1: (1, 3), 2: (2, 2), 3: (3, 1), 4: (4, 0)}


def test_somebody_in_another_game_is_not_paired_and_a_round_with_no_pair_waits():
    tournament = entered(3, "round_robin")
    with refused("already_playing"):
        do(tournament, commands.start, room(1, 2))
    do(tournament, commands.start, room(1))
    (match,) = tournament.undecided
    assert (set(match.players), tournament.busy) == ({2, 3}, (1,))
    do(tournament, commands.record, match.table, won_by(1))
    assert commands.advance(tournament, 0, room(1)) == []
    assert len(meetings(played_out(tournament, Random(1)))) == 3


def test_a_pause_between_rounds_gets_an_outage_back_once_and_survives_a_wrong_clock():
    tournament = started(4, pause=100)
    finish_round(tournament)
    for now in 5040, 5050:
        tournament.apply(commands.keep_time(tournament, now, room(), Downtime(((40, 5040),))))
        assert tournament.next_round == 5100
    tournament.apply(commands.keep_time(tournament, 50, room(), Downtime()))
    assert tournament.next_round == 150


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_tournament_that_began_under_the_first_rules_is_scored_by_them(format):
    tournament = entered(3, format)
    tournament.apply([Paired(0, (("t", 1, 2),), 3)])
    do(tournament, commands.enter, 4)
    do(tournament, commands.end)
    assert tournament.rules == FIRST_RULES
    assert table(tournament) == {3: (1, 1), 1: (2, 0), 2: (2, 0), 4: (2, 0)}
    assert not any(any(row.tie_breaks) for row in standings(tournament))


@pytest.mark.parametrize(
    "terms",
    [{"clock": 10, "bank": 60}, {"increment": 2}, {"bank": 4}, {"bank": 60, "increment": -1}],
)
def test_clocks_that_make_no_sense_are_refused(terms):
    with refused("bad_clock"):
        Terms(**terms).checked()


def test_two_who_miss_the_same_round_of_a_round_robin_are_scored_alike():
    tournament = started(6, "round_robin")
    for _ in range(2):
        finish_round(tournament)
    absent = [match.players[0] for match in tournament.undecided[:2]]
    for match in tournament.undecided[:2]:
        do(tournament, commands.record, match.table, won_by(2, "forfeited"))
    assert annulled(tournament) == set(absent)


def test_coming_back_leaves_a_round_robin_as_if_the_player_had_stayed():
    returned, stayed = (started(4, "round_robin", pause=60) for _ in range(2))
    for tournament in returned, stayed:
        finish_round(tournament)
    do(returned, commands.take_out, 1, "withdrew")
    for tournament in returned, stayed:
        do(tournament, commands.take_out, 3, "withdrew")
    do(returned, commands.enter, 1)
    assert table(returned) == table(stayed)


def test_a_round_robin_of_two_finishes_though_a_third_withdrew_before_it():
    tournament = entered(3, "round_robin")
    do(tournament, commands.take_out, 3, "withdrew")
    do(tournament, commands.start, room())
    do(tournament, commands.take_out, 1, "withdrew")
    do(tournament, commands.advance, room())
    assert tournament.over == "finished"
