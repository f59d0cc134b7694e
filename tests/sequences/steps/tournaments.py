"""Entering tournaments, and each of an organiser's controls."""

from contextlib import suppress

from atoll.games.refusal import Refusal
from atoll.games.tournaments.events import Plan
from tests.sequences.steps.atoms import play_to_the_end
from tests.sequences.steps.catalogue import (
    TERMS,
    NothingToChoose,
    a_person,
    command,
    one_of,
    pick,
    several,
    someone,
    yes_or_no,
)
from tests.sequences.world import STRANGER

_MOST_AT_ONCE = 2


def a_tournament(suits):
    def choose(world, dice, chosen):
        return world.label_of(pick(dice, [t.id for t in world.tournaments.values() if suits(t)]))

    return choose


def _chosen(world, chosen):
    return world.tournaments[world.games.tournaments[chosen["tournament"]]]


def _new_name(world, dice, chosen):
    if sum(not one.over for one in world.tournaments.values()) >= _MOST_AT_ONCE:
        raise NothingToChoose
    return f"Cup {len(world.games.tournaments) + 1}"


def _a_game(world, dice, chosen):
    rounds = _chosen(world, chosen).rounds
    games = dice.choice([rounds[-1], rounds[-1], dice.choice(rounds)])
    return world.label_of(pick(dice, [game.table for game in games if game.table]))


def _a_result(world, dice, chosen):
    """A seat, or 0 for neither."""
    return dice.choice([0, 1, 1, 2, 2])


def active(shown):
    return [one.entrant for one in shown.standings if not one.out]


def being_played(world, shown):
    games = (game for games in shown.rounds for game in games if game.table in world.unfinished)
    return [game for game in games if not game.how]


unfinished = a_tournament(lambda shown: not shown.over)
running = a_tournament(lambda shown: shown.state == "playing")
in_a_round = a_tournament(lambda t: t.state == "playing" and not all(g.how for g in t.rounds[-1]))
the_organiser = someone(lambda w, person, chosen: person.id == _chosen(w, chosen).organiser.id)
an_entrant = someone(lambda w, person, chosen: person.id in active(_chosen(w, chosen)))
no_entrant = someone(lambda w, person, chosen: person.id not in active(_chosen(w, chosen)))


@command(
    3,
    name=_new_name,
    by=a_person,
    format=one_of("swiss", "round_robin"),
    rounds=one_of(None, None, 2, 3, 4, 5),
    terms=one_of("quick", "timed", "daily", "daily", "untimed"),
    pause=one_of(0, 0, 30, 3600),
    public=yes_or_no,
    entrants=several(2, 6),
)
async def found_tournament(world, name, by, format, rounds, terms, pause, public, entrants):
    plan = Plan(name, format, rounds, TERMS[terms], pause, True, public)
    code = await world.hall_of(by).tournaments.create(by.actor, plan)
    world.games.tournaments[name] = code
    for entrant in filter(None, map(world.people.get, entrants)):
        with suppress(Refusal):
            await world.hall_of(entrant).tournaments.enter(entrant.actor, code)


@command(2, tournament=unfinished, by=no_entrant)
async def enter(world, tournament, by):
    before = world.tournaments[tournament]
    await world.hall_of(by).tournaments.enter(by.actor, tournament)
    if by.id not in before.names:
        played, label = len(before.rounds), world.label_of(tournament)
        if before.plan.format == "swiss":
            world.expect(played < before.planned_rounds, "a newcomer has a round to play", label)
        else:
            world.expect(played < 2, "a round robin closes as its second round begins", label)


@command(0.7, tournament=unfinished, by=an_entrant)
async def withdraw(world, tournament, by):
    await world.hall_of(by).tournaments.withdraw(by.actor, tournament)


@command(6, tournament=a_tournament(lambda shown: shown.state == "waiting"), by=the_organiser)
async def start_tournament(world, tournament, by):
    await world.hall_of(by).tournaments.start(by.actor, tournament)


@command(7, tournament=in_a_round, late_wins=one_of(*range(8)))
async def play_round(world, tournament, late_wins):
    """`late_wins` has a bit for each game."""
    if not (games := being_played(world, world.tournaments[tournament])):
        raise NothingToChoose
    for number, game in enumerate(games):
        await play_to_the_end(world, game.table, late_wins >> number & 1)


@command(0.3, tournament=unfinished, by=the_organiser)
async def enter_a_bot(world, tournament, by):
    await world.hall_of(by).tournaments.add_bot(by.actor, tournament, 1)


@command(0.5, tournament=running, by=the_organiser)
async def pause_tournament(world, tournament, by):
    await world.hall_of(by).tournaments.pause(by.actor, tournament, True)


@command(2, tournament=a_tournament(lambda shown: shown.paused), by=the_organiser)
async def resume_tournament(world, tournament, by):
    await world.hall_of(by).tournaments.pause(by.actor, tournament, False)


@command(0.8, tournament=unfinished, by=the_organiser, who=an_entrant)
async def remove_entrant(world, tournament, by, who):
    games = being_played(world, world.tournaments[tournament])
    await world.hall_of(by).tournaments.remove(by.actor, tournament, who.id)
    world.games.stopped.update(game.table for game in games if who.id in game.players)


@command(
    1,
    tournament=a_tournament(lambda shown: shown.removed and not shown.over),
    by=the_organiser,
    who=someone(lambda world, person, chosen: person.id in _chosen(world, chosen).removed),
)
async def readmit_entrant(world, tournament, by, who):
    await world.hall_of(by).tournaments.readmit(by.actor, tournament, who.id)


@command(
    1.5,
    tournament=a_tournament(lambda shown: shown.rounds),
    by=the_organiser,
    table=_a_game,
    seat=_a_result,
)
async def set_result(world, tournament, by, table, seat):
    games = (game for games in world.tournaments[tournament].rounds for game in games)
    if not (game := next((game for game in games if game.table == table), None)):
        raise NothingToChoose
    winner = game.players[seat - 1] if seat else None
    await world.hall_of(by).tournaments.correct(by.actor, tournament, table, winner)
    if table in world.unfinished:
        world.games.stopped.add(table)
    after = await world.hall.tournaments.get(STRANGER, tournament)
    (shown,) = (game for games in after.rounds for game in games if game.table == table)
    world.expect(shown.winner == winner, "a result that is set stands", shown)


@command(0.5, tournament=unfinished, by=the_organiser)
async def end_tournament(world, tournament, by):
    games = being_played(world, world.tournaments[tournament])
    await world.hall_of(by).tournaments.end(by.actor, tournament)
    note_ending(world, tournament, games)


def note_ending(world, tournament, games):
    world.games.stopped.update(game.table for game in games)
    if games:
        world.games.cut_short.add(tournament)


@command(0.3, tournament=a_tournament(lambda shown: shown.over), by=an_entrant)
async def see_result(world, tournament, by):
    await world.hall_of(by).tournaments.see_result(by.actor, tournament)
