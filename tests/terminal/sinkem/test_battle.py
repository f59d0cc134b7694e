"""A battle over SSH, and in line mode."""

from tests.hall.leagues.test_battles import SEA, SHIPS
from tests.terminal.hall.test_line_mode import arrive as arrive
from tests.terminal.hall.test_screens import evening as evening
from tests.terminal.ssh.test_ssh import computer as computer
from tests.web.api.test_leagues import berths


def test_a_battle_over_ssh_from_the_menu_to_a_rematch(ssh_hall, computer, bob):
    screen = computer(ssh_hall).terminal("Ann", "sinkem")
    screen.see("Start a battle")
    screen.press("b")
    screen.see("Hide your fleet to take part.")
    screen.press("i")
    screen.see("type this code")
    code = next(
        row.strip() for row in screen.rows if len(row.strip()) == 16 and " " not in row.strip()
    )
    screen.press("ESC")
    screen.see("Hide your fleet to take part.")
    screen.press("r")
    league = 2
    bob.do("accept_invitation", league=league, code=code)
    bob.do("join", league=league, berths=berths())
    screen.see("Start the battle", "Bob")
    screen.press("s")
    screen.see("Round 1", "Bob's zone", "Your zone")
    ann = bob.get(f"/leagues/{league}")["host"]["id"]
    for number, at in enumerate(range(0, 20, 5), 1):
        screen.see(f"Round {number}")
        screen.press(*SHIPS[at : at + 5])
        screen.see("Waiting for Bob.")
        for square in SEA[at : at + 5]:
            bob.do("fire", league=league, target=ann, square=square)
    screen.see("You won with 34 points")
    bob.do("join", league=league, random=True)
    screen.see("Bob wants a rematch!")
    screen.press("r")
    screen.see("Round 1")


def test_a_challenge_to_a_battle_in_line_mode(arrive):
    ann, bob = arrive("Ann"), arrive("Bob")
    assert ann("challenge Bob battle").fields["place"] == "battle"
    assert "Waiting for Bob." in ann("sail").text
    assert "Ann challenges you to a Sink'em battle" in bob("inbox").text
    assert bob("accept").fields["place"] == "battle"
    assert "Round 1: 5 shots left." in bob("sail").text
    assert ann("wait").fields["round"] == 1
    for column in range(5):
        told = ann(f"fire A{column}")
    assert (told.fields["shots_left"], told.fields["waiting_for"]) == (0, ["Bob"])
    assert len(bob("status").fields["incoming"]) == 5
    assert bob("leave").fields["season_over"]
    assert "You won" in ann("wait").text
    ann("rematch")
    assert bob("rematch").fields["round"] == 1
