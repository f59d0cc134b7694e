"""Seeks, challenges and tournaments, from the screens."""

import re

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments.events import Plan
from tests.terminal.hall.test_screens import evening as evening


def run_jobs(evening, until):
    def done():
        evening.do(evening.hall.scheduler.run_once())
        return until()

    evening.screens[0].until(done)


def test_a_seeker_is_fetched_from_a_bot_game_and_finds_it_as_it_was(evening, clock):
    ann, bob = evening.visit("Ann", "atoms"), evening.visit("Bob", "atoms")
    ann.press("p")
    ann.see("» Quick", "1 other is online")
    ann.press("b1", "ENTER")
    ann.see("Move 2")
    bob.press("w")
    bob.until(lambda: re.search(r"Seeking +Play Ann: 5x5", bob.text))
    bob.press("1")
    bob.see("» Quick")
    clock.now += 2
    run_jobs(evening, lambda: "to begin" in ann.text)
    bob.see("1:00 to begin", "(you) 1:00")
    first, second = (ann, bob) if "Your turn" in ann.text else (bob, ann)
    first.press("ENTER")
    second.see("Your turn")
    second.press("RIGHT", "ENTER")
    first.see("Your turn", "1:00 left")
    ann.press("gy")
    bob.see("You win!")
    ann.press("q")
    ann.see("Bot level 1", "Move 2")


def test_leaving_the_screen_ends_the_seek(evening):
    ann = evening.visit("Ann", "atoms")
    ann.press("p")
    ann.see("Nobody else is online")
    ann.press("q")
    ann.see("Lobby")
    assert evening.do(evening.hall.pairing.here(evening.player("Ann"))).seeking is None


def test_a_challenge_reaches_the_home_screen_and_its_maker_can_be_blocked(evening):
    ann, bob = evening.visit("Ann", "atoms"), evening.visit("Bob")
    ann.press("wc", "bob", "ENTER", "2")
    ann.see("Waiting for Bob to answer", "6x6, 3 mins each")
    bob.see("Ann challenges you")
    bob.press(bob.key_for("Ann challenges you"))
    bob.see("Ann challenges you", "accept")
    bob.press("o")
    bob.see("Challenge Ann")
    bob.press("b")
    bob.see("Block Ann?")
    bob.press("y")
    ann.see("This challenge is off")
    ann.press("qc", "bob", "ENTER")
    ann.see("Bob is not taking games with you")


def test_a_tournament_is_founded_joined_played_and_corrected(evening, clock):
    olga, ann = evening.visit("Olga", "atoms"), evening.visit("Ann", "atoms")
    olga.press("tn", "Class 7B", "PGDN", "ENTER")
    olga.see("Names appear here as people join", "Swiss")
    code = re.search(r"Join with (\w+)", olga.text)[1]
    ann.press("tj", code, "ENTER")
    ann.see("You're in")
    bob = evening.visit("Bob")
    evening.do(evening.hall.tournaments.enter(evening.player("Bob"), code))
    olga.see("Ann", "Bob")
    olga.press("s")
    ann.see("to begin")
    bob.see("to begin")
    bob.press("gy")
    ann.see("Forfeited")
    run_jobs(evening, lambda: "1st Ann" in olga.text)
    for player, place in (ann, "You won!"), (bob, "You came 2nd of 2"):
        player.press("q")
        player.see(place)
    olga.press("TAB", "ENTER")
    olga.see("Set result")
    olga.press("s")
    olga.see("Who gets the point?")
    olga.press(re.search(r"([12]) +Bob +│", olga.text)[1])
    bob.see("1st Bob", "You won!")


def test_the_choice_stays_on_the_player_whom_the_organiser_removes(evening):
    service, organiser = evening.hall.tournaments, evening.player("Olga")
    code = evening.do(service.create(organiser, Plan("Cup", "swiss", 3, Terms(), 15, True)))
    for name in "Ann", "Bob", "Cy":
        evening.do(service.enter(evening.player(name), code))
    olga = evening.visit("Olga", "atoms")
    olga.press("tj", code, "ENTER")
    olga.see("Latecomers can still join")
    olga.press("DOWN")
    olga.listen(0.1)
    evening.do(service.withdraw(evening.player("Ann"), code))
    olga.until(lambda: "Ann" not in olga.text)
    olga.press("ENTER", "r")
    olga.see("Remove Bob?")
    olga.press("y")
    olga.see("Bob (removed)")
