"""What a tournament says and offers."""

from itertools import count

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments import commands
from atoll.games.tournaments.events import Plan
from atoll.games.tournaments.tournament import Tournament
from atoll.hall.actors import Actor
from atoll.hall.tournaments.views import view
from atoll.present.parts import find_action
from atoll.present.tournaments.page import tournament_page

OLGA, ANN, BOB, CY, DI, LATE = range(1, 7)
NAMES = dict(enumerate(("Olga", "Ann", "Bob", "Cy", "Di", "Late"), 1))


class Cup:
    def __init__(self, *entrants, rounds=2):
        plan = Plan("Cup", "swiss", rounds, Terms(), 15, True)
        self.state, tables = Tournament([commands.create(0, OLGA, plan)]), map(str, count())
        self.room = commands.Room(lambda: next(tables), lambda _: set())
        for one in entrants:
            self.do(commands.enter, one)

    def do(self, command, *arguments):
        self.state.apply(command(self.state, 0, *arguments))
        self.state.apply(commands.advance(self.state, 0, self.room))
        return self

    def start(self):
        return self.do(commands.start, self.room)

    def page(self, player, banned=()):
        shown = view("cup", self.state, NAMES, banned)
        return tournament_page(shown, Actor(player, NAMES[player], ""))


def test_a_point_given_to_neither_is_nobodys_loss():
    cup = Cup(ANN, BOB).start().do(commands.correct, "0", None)
    assert {cup.page(one).own.title for one in (ANN, BOB)} == {"Your game has no winner"}


def test_nobody_is_offered_a_place_in_the_last_round():
    page = Cup(ANN, BOB, rounds=1).start().page(LATE)
    assert (page.own.title, page.actions, page.takes_entries) == (
        "It's too late to join",
        [],
        False,
    )


def test_withdrawing_in_the_last_round_promises_no_later_one():
    asked = find_action(Cup(ANN, BOB, rounds=1).start().page(ANN).actions, "withdraw").question
    assert asked.detail.endswith("This is the last round.")


def test_a_cancelled_tournament_is_not_called_finished():
    cup = Cup(ANN, BOB)
    asked = find_action(cup.page(OLGA).actions, "end").question
    assert (asked.yes, asked.no) == ("Cancel it", "Keep it")
    assert cup.do(commands.end).page(ANN).stage == "Cancelled"


def test_a_shared_first_place_is_called_joint():
    cup = Cup(ANN, BOB, CY, DI, rounds=1).start()
    winners = [game.players[0] for game in cup.state.rounds[0]]
    for table, winner in zip("01", winners, strict=True):
        cup.do(commands.correct, table, winner)
    assert {cup.page(one).own.title for one in winners} == {"You came joint 1st of 4"}


def test_a_removal_is_told_as_one_and_a_banned_player_is_not_let_back():
    cup = Cup(ANN, BOB).start().do(commands.take_out, BOB, "removed")
    assert cup.page(ANN).own.title == "Bob was removed, so you get the point"
    assert cup.page(OLGA).round.games[0].note == "stopped, as a player was removed"
    refused = [cup.page(OLGA, ban).standings.removed[0].action.unavailable for ban in ((), {BOB})]
    assert refused == ["", "That player is banned from the hall."]
