"""The words of the inbox and of reminders."""

from gettext import NullTranslations

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments.events import Plan
from atoll.hall.notifications.inbox import InboxEntry, InLeague
from atoll.hall.notifications.reminders.reminder import ShotsDue
from atoll.hall.tournaments.service import TournamentRow
from atoll.language import Language, speaking
from atoll.present.inbox import entry_text, word_reminder


def test_a_shared_first_place_is_called_joint():
    row = TournamentRow("cup", 1, Plan("Cup", "swiss", 1, Terms(), 15, True), "over", 4, 0, 1)
    told = [entry_text(InboxEntry("round", row._replace(shared=one))) for one in (True, False)]
    assert told == ["Cup is over. You came joint 1st of 4", "Cup is over. You came 1st of 4"]


def test_a_reminder_is_worded_in_the_language_of_the_moment_it_is_sent():
    due = ShotsDue(InboxEntry("shots_left", InLeague("shots", "Crew", 1, 2)), 7200)
    assert word_reminder(due) == "2 shots to fire in Crew. The day ends in 2 hours."
    with speaking(Language("de", NullTranslations())):
        assert word_reminder(due).endswith("2 Stunden.")
