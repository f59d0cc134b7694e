"""Actions on a screen."""

from dataclasses import replace

from atoll.present.parts import Action, Question
from atoll.terminal.ui.actions import action_keys, press_action
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.session import Screen

UNDO = Action("undo", "Take back", key="u")
END = Action("end", "End it", key="e", question=Question("End it?", "Two games stop.", "End it"))
START = Action("start", "Start", key="s", unavailable="It takes two.")


class Offering(Screen):
    def __init__(self, session, actions, done):
        super().__init__(session)
        self.actions, self.done = actions, done

    def draw(self, canvas):
        frame(canvas, self, "Offers", action_keys(self.actions, [("Esc", "back")], canvas.width))

    async def press(self, key):
        async def run(action):
            self.done.append(action)

        if not await press_action(self, key, lambda: self.actions, run):
            self.say(f"Pressed {key}")


def offering(caller, actions):
    done = []
    display = caller(lambda session: session.show(Offering(session, actions, done)))
    display.see("Esc back")
    return display, done


def test_a_doubled_key_acts_once(caller):
    display, done = offering(caller, [UNDO])
    display.send("uu")
    display.send("u")
    display.press("z")
    display.see("Pressed z")
    assert done == [UNDO]
    display.press("u", "y")
    display.see("Pressed y")
    assert done == [UNDO, UNDO]


def test_a_question_follows_the_facts_and_goes_with_its_action(caller):
    actions = [END]
    display, done = offering(caller, actions)
    display.press("e")
    display.see("Two games stop.")
    actions[0] = later = replace(END, question=Question("End it?", "One game stops.", "End it"))
    display.press("y")
    display.see("One game stops.")
    assert not done
    display.press("y", "e")
    display.until(lambda: done and "One game stops." in display.text)
    actions.clear()
    display.press("y")
    display.until(lambda: "End it?" not in display.text)
    assert done == [later]


def test_what_has_no_room_or_no_key_is_under_more(caller):
    wordy = [Action(key, f"A long way to say {key}", key=key) for key in "abcd"]
    display, done = offering(caller, [*wordy, START, nameless := Action("other", "Other")])
    assert "say d" not in display.text
    display.press("m")
    display.see("A long way to say d", "Other")
    display.press("s")
    display.see("It takes two.")
    display.press("m", "1")
    display.until(lambda: done)
    assert done == [nameless]
