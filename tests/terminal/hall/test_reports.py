"""Reporting a name or a message from a terminal."""

from atoll.hall.actors import OPERATOR
from atoll.hall.chat.service import TableChat
from tests.terminal.hall.test_line_mode import arrive as arrive
from tests.terminal.hall.test_screens import evening as evening


def reported(evening):
    waiting = evening.do(evening.hall.moderation.waiting_reports(OPERATOR))
    return [(one.about.player.name, one.message and one.message.text) for one in waiting]


def table_where_bob_said(evening, text):
    table = evening.table("Ann", "Bob")
    evening.do(evening.hall.chat.say(evening.player("Bob"), TableChat(table), text))
    return table


def test_a_screen_reports_a_message_and_tells_a_moderator_where_to_go(evening):
    ann = evening.at_table("Ann", table_where_bob_said(evening, "Rude"))
    ann.see("Rude")
    ann.press("c")
    ann.see("Ctrl-R")
    ann.press("\x12")
    ann.see("Report a message")
    ann.press("1")
    ann.see("Reported to")
    assert reported(evening) == [("Bob", "Rude")]
    evening.do(evening.hall.roles.give(OPERATOR, evening.player("Max").id, "moderator"))
    moderator = evening.visit("Max")
    moderator.see("1 report to look at")
    moderator.press(moderator.key_for("1 report to look at").lower())
    moderator.see("/operator in a browser")


def test_line_mode_reports_a_name_in_the_hall_and_a_message_at_a_table(evening, arrive):
    table, ann = table_where_bob_said(evening, "Rude"), arrive("Ann")
    assert ann("report bob").text.startswith("Reported")
    ann(f"open {table}")
    ann("report Bob")
    assert reported(evening) == [("Bob", None), ("Bob", "Rude")]
