"""A whole lesson's tournament, with all that goes wrong in one."""

import csv
import re
from collections import Counter
from contextlib import closing

from playwright.sync_api import expect

from atoll.local.data import LocalData
from atoll.store import nodes
from tests.browser.atoms import move
from tests.browser.pages import PHONE, SERVER_DOWN, pick_name
from tests.support.servers import eventually
from tests.support.ssh import OpenSSH

MOVES = (0, "A0"), (1, "A1"), (0, "A0")
"""By seat, from 0. On 3x3 the first seat then wins."""
PROJECTOR = {"width": 960, "height": 540}
"""The page is the same at any size of this shape, and this is quicker to paint."""


class Classroom:
    """Sam is on a phone, and Tess on SSH. The rest use the API."""

    def __init__(self, hall, code, phone):
        self.hall, self.code, self.phone, self.terminal = hall, code, phone, None
        self.scripted, self.onlooker = {}, hall.client()
        self.points, self.rounds, self.games = Counter(), Counter(), []

    def enter(self, name):
        self.scripted[name] = self.hall.client(name)
        self.scripted[name].do("enter_tournament", tournament=self.code)

    def round(self, number):
        """Each game's table and its players' names, once the round has begun."""

        def begun():
            found = self.onlooker.get(f"/tournaments/{self.code}")
            return found if len(found["rounds"]) == number else None

        found = eventually(begun)
        names = {one["player"]["id"]: one["player"]["name"] for one in found["standings"]}
        games = {m["table"]: [names[id] for id in m["players"]] for m in found["rounds"][-1]}
        self.rounds.update(name for names in games.values() for name in names)
        self.points.update(games.pop(None, []))
        self.games += games.values()
        return games

    def scripted_game(self, games):
        return next(table for table, names in games.items() if {*names} <= self.scripted.keys())

    def play(self, table, names, start=0, stop=3):
        for number, (seat, square) in list(enumerate(MOVES))[start:stop]:
            if names[seat] == "Sam":
                # Nobody tells the phone where to go.
                expect(self.phone).to_have_url(re.compile(f"/t/{table}$"))
                move(self.phone, square)
            elif names[seat] == "Tess":
                answered = [f"played {MOVES[number - 1][1]}"] if number else []
                self.terminal.see("Your turn", table, *answered)
                self.terminal.press(*["RIGHT"] * seat, "ENTER")
                self.terminal.until(lambda: "Your turn" not in self.terminal.text)
            else:
                self.scripted[names[seat]].do("place", table=table, square=square)
                continue
            self._await_moves(table, number + 1)
        self.points[names[0]] += stop == len(MOVES)

    def play_all(self, games):
        for table, names in games.items():
            self.play(table, names)

    def _await_moves(self, table, moves):
        eventually(lambda: self.onlooker.get(f"/tables/{table}")["moves"] == moves)


def processes():
    with closing(LocalData().database()) as database, database.read() as connection:
        return {node.id for node in nodes.every(connection)}


def test_28_guests_finish_five_rounds_with_one_late_one_gone_and_a_crash(
    visitors, hall, serve, open_ssh_hall, tmp_path
):
    # First a process that can be killed. Then, at its address, a hall whose clock can be moved.
    hall.kill()
    server = serve(port=hall.port, ssh_port=0)
    visitors.allow(SERVER_DOWN)

    teacher = visitors.new(hall.url, viewport=PROJECTOR)
    teacher.goto("tournaments")
    teacher.get_by_label("Its name").fill("Class 7B")
    teacher.get_by_label("Players, roughly").fill("28")
    expect(teacher.locator("#length")).to_contain_text("5 rounds, about 20 minutes")
    teacher.get_by_role("combobox", name="Games").select_option("Another board or clock")
    teacher.get_by_role("combobox", name="Board").select_option("3x3")
    teacher.get_by_role("combobox", name="Clock").select_option("10 mins each + 5 secs a move")
    teacher.get_by_label("Between rounds").select_option("No pause")
    teacher.get_by_role("button", name="Create the tournament").click()
    pick_name(teacher, "Ms Hart")
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Projector view").click()
    projector = opened.value
    expect(projector.locator("#code")).not_to_be_empty()
    code = projector.locator("#code").inner_text()

    phone = visitors.new(hall.url, viewport=PHONE)
    phone.goto(f"c/{code}")
    phone.get_by_role("button", name="Join the tournament").click()
    pick_name(phone, "Sam")
    room = Classroom(hall, code, phone)
    for number in range(10, 35):
        room.enter(f"Pupil {number}")

    with closing(OpenSSH(tmp_path / "tess", server.ssh_port)) as computer:
        room.terminal = computer.terminal("Tess", "atoms")
        room.terminal.see("Lobby")
        room.terminal.press("t")
        room.terminal.see("Join with a code")
        room.terminal.press("j", code, "ENTER")
        room.terminal.see("You're in")
        expect(projector.locator("#clock")).to_have_text("27 players")
        projector.get_by_role("button", name="Start").click()

        games = room.round(1)
        room.enter("Late")
        room.play_all(games)
        room.play_all(room.round(2))

        games = room.round(3)
        interrupted = room.scripted_game(games)
        room.play(interrupted, games[interrupted], stop=2)
        for table in (table for table, names in games.items() if "Sam" in names):
            expect(phone).to_have_url(re.compile(f"/t/{table}$"))
        server.kill()
        expect(projector.locator("#connection")).not_to_be_empty()
        dead = processes()
        hall.start()
        with closing(open_ssh_hall()) as ssh:
            computer.port = ssh.ssh_port
            room.terminal = computer.terminal("Tess", "atoms")
            room.play(interrupted, games.pop(interrupted), start=2)
            room.play_all(games)

            games = room.round(4)
            gone, opponent = games.pop(deserted := room.scripted_game(games))
            # Whoever moves second has to open the table, or they forfeit too.
            room.scripted[opponent].get(f"/tables/{deserted}")
            room.play_all(games)
            expect(projector.locator("#clock")).to_contain_text("1 game left")
            expect(projector.locator("#boards")).to_contain_text(gone)
            # Once a server is found to be dead, everybody is given their time again.
            eventually(lambda: not dead & processes())
            hall.wait(61)
            room.points[opponent] += 1
            room.play_all(room.round(5))
            room.terminal.see("Esc back to the tournament")
            room.terminal.press("q")
            room.terminal.see("All rounds have been played", f"You scored {room.points['Tess']}")
            told = room.terminal.text

    assert len({frozenset(names) for names in room.games}) == len(room.games)
    assert len(room.rounds) == 28
    assert {name: n for name, n in room.rounds.items() if n != 5} == {"Late": 4, gone: 4}
    with teacher.expect_download() as download:
        expect(teacher.locator("#stage")).to_have_text("Finished")
        teacher.get_by_role("link", name="Standings as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["Name"]: int(row["Points"]) for row in rows} == {
        n: room.points[n] for n in room.rounds
    }
    winners = [row["Name"] for row in rows if row["Place"] == "1"]
    assert ("You won!" if winners == ["Tess"] else "You came") in told
    expect(teacher.get_by_role("row", name=gone)).to_contain_text("missed a game")
    expect(projector.locator("#podium [data-place='1']")).to_contain_text(rows[0]["Name"])
    for row in projector.locator("#standings li").all():
        expect(row).to_be_in_viewport(ratio=1)
    assert projector.locator("#standings li").count() == 28
    phone.goto(f"c/{code}")
    expect(phone.locator("#my-part")).to_contain_text(f"You scored {room.points['Sam']} point")
