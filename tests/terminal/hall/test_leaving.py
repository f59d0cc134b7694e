"""Giving up, claiming, and what the table's screen and line mode say of them."""

from atoll.terminal.line_mode.atoms_table import at_table
from tests.support.leagues import DAY
from tests.terminal.hall.test_screens import evening as evening


def begun(evening, *names):
    table = evening.table(*names)
    evening.place(names[0], table, "A0")
    evening.place(names[1], table, "C2")
    return table


def test_of_two_on_one_device_the_one_who_is_chosen_gives_up(evening):
    screen = evening.at_table("Ann", begun(evening, "Ann", "Ann"))
    screen.press("g")
    screen.see("Who resigns?")
    screen.press("2")
    screen.see("Ann wins!", "Ann 2 resigned.", "After 2 moves")


def test_a_question_is_taken_back_once_the_game_is_over(evening):
    table = begun(evening, "Ann", "Bob")
    bob = evening.at_table("Bob", table)
    bob.press("g")
    bob.see("Resign this game?")
    evening.do(evening.hall.tables.resign(evening.player("Ann"), table))
    bob.until(lambda: "You win!" in bob.text and "Resign this game?" not in bob.text)


def test_a_double_press_takes_back_one_turn(evening):
    screen = evening.at_table("Ann", begun(evening, "Ann", "Ann"))
    screen.press("uu", "?")
    screen.see("Atoms rules")
    screen.press("q")
    screen.see("Move 1", "Ann 2 to move")


def test_a_long_name_leaves_room_for_the_news(evening):
    name = "Christopher Johnson-Smythe"
    table = begun(evening, name, "Bob")
    bob = evening.at_table("Bob", table)
    bob.see("Christopher J~ to move")
    bob.press("gy")
    bob.see("Christopher Joh~ wins!")


def test_the_screen_offers_a_claim_when_it_is_due(evening, clock):
    table = begun(evening, "Ann", "Bob")
    clock.now += 3 * DAY
    bob = evening.at_table("Bob", table)
    bob.see("claim the win")
    bob.press("wy")
    bob.see("You win!", "Ann stayed away, and a claim took them out.")


def test_line_mode_claims_and_gives_no_winner_to_a_game_called_off(evening, clock):
    table, bob = evening.table("Ann", "Bob"), evening.player("Bob")
    clock.now += 3 * DAY

    async def talk():
        async with at_table(evening.hall, bob, table, None) as lines:
            return await lines.answer("look", ""), await lines.answer("claim_win", "")

    before, after = evening.do(talk())
    assert "claim_win: Call the game off" in before.text
    assert after.text.splitlines() == [
        "Ann stayed away, and a claim took them out.",
        "The game was called off, with no result.",
        "rematch: Rematch",
    ]
    assert (after.fields["left"], after.fields["called_off"]) == (
        [{"seat": 1, "why": "claimed"}],
        True,
    )


def test_line_mode_offers_declines_and_accepts_rematches(evening):
    table, players = begun(evening, "Ann", "Bob"), [evening.player(one) for one in ("Ann", "Bob")]

    async def talk():
        async with (
            at_table(evening.hall, players[0], table, None) as ann,
            at_table(evening.hall, players[1], table, None) as bob,
        ):
            await ann.answer("resign", "")
            assert (await ann.answer("rematch", "")).fields["state"] == "waiting"
            assert "decline: No rematch" in (await bob.answer("look", "")).text
            begun = await bob.answer("rematch", "")
            assert (begun.fields["state"], begun.fields["seat"]) == ("playing", 1)
            await bob.answer("b1", "")
            assert "Bob played B1." in (await ann.answer("wait", "")).text
            await ann.answer("resign", "")
            await ann.answer("rematch", "")
            assert (await bob.answer("decline", "")).fields["rematch_state"] == "declined"
            assert "Bob won't be playing" in (await ann.answer("wait", "")).text

    evening.do(talk())
