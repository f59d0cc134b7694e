"""Games between separate browsers, over servers and networks that fail."""

import asyncio
import json
import re
import ssl
from contextlib import closing, suppress

import trustme
from playwright.sync_api import expect

from atoll import Refusal
from tests.browser.atoms import headline, move, open_table, player, square
from tests.browser.pages import LAN_NAME, PHONE, SERVER_DOWN, command, pick_name

LOST = "Connection lost"


def test_three_players_finish_a_game_across_a_restart(visitors, server):
    visitors.allow(SERVER_DOWN)
    ann, bob, cy = (visitors.new(server.url, name) for name in ("Ann", "Bob", None))
    bob.goto("atoms")
    ann.goto("atoms")
    ann.get_by_role("button", name="Set up a table").click()
    ann.get_by_label("Players").select_option("3")
    ann.get_by_label("Board").select_option("3x3")
    ann.get_by_role("button", name="Open the table").click()
    bob.get_by_role("button", name="Join").click()
    expect(headline(ann)).to_have_text("Waiting for 1 more player")
    cy.goto(ann.get_by_label("Invite link").input_value())
    cy.get_by_role("button", name="Take a seat").click()
    pick_name(cy, "Cy")
    expect(ann).to_have_title(re.compile("Your turn"))
    move(ann, "A0")
    move(bob, "A1")
    expect(headline(cy)).to_have_text("Your turn")
    expect(ann).not_to_have_title(re.compile("Your turn"))

    server.kill()
    expect(cy.get_by_text(LOST)).to_be_visible()
    square(cy, "C0").click()
    server.start()
    expect(cy.get_by_text(LOST)).to_be_hidden()

    move(ann, "A0")
    expect(player(cy, "Bob")).to_contain_text("out")
    expect(player(cy, "Cy").get_by_role("img")).to_have_accessible_name("Yellow")
    move(cy, "A0")
    for page, words in (ann, "Your turn"), (bob, "Ann to move"):
        expect(headline(page)).to_have_text(words)
    move(ann, "A2")
    move(cy, "A0")
    expect(headline(cy)).to_have_text("You win!")
    expect(headline(bob)).to_have_text("Cy wins!")


def test_a_timed_game_is_finished_over_two_servers(visitors, serve):
    one, other = serve(), serve()
    ann, bob = visitors.new(one.url, "Ann"), visitors.new(other.url, "Bob")
    bob.clock.set_system_time("2001-01-01")
    bob.goto(f"t/{open_table(ann, one.url, ['me', 'open'], clock=300)}")
    bob.get_by_role("button", name="Take a seat").click()
    move(ann, "A0")
    expect(bob.get_by_role("timer")).to_have_text(re.compile(r"^[345]:\d\d$"))
    expect(player(ann, "Bob")).to_contain_text("here")
    bob.get_by_label("Message", exact=True).fill("<b>Good luck</b>")
    bob.keyboard.press("Enter")
    expect(ann.get_by_role("log")).to_contain_text("Bob <b>Good luck</b>")
    move(bob, "A1")
    move(ann, "A0")
    expect(headline(bob)).to_have_text("Ann wins!")
    expect(bob.get_by_role("timer")).to_be_hidden()

    ann.get_by_role("button", name="Rematch").click()
    bob.get_by_role("button", name="Join the rematch").click()
    expect(headline(bob)).to_have_text("Your turn")
    ann.get_by_role("button", name="Resign").click()
    ann.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(headline(bob)).to_have_text("Called off")


class Network:
    """Stands between a page and its socket, and can lose what comes back without a sign."""

    def __init__(self, page):
        self.sockets, self.dead, self.sent = [], [], []
        page.route_web_socket(re.compile("/socket"), self._connect)

    def vanish(self):
        self.dead += self.sockets

    def _connect(self, near):
        far = near.connect_to_server()
        self.sockets.append(near)
        near.on_message(lambda text: (self.sent.append(json.loads(text)), far.send(text)))
        far.on_message(lambda text: near in self.dead or near.send(text))


def test_a_silent_network_is_noticed_and_a_resent_move_counts_once(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann"), hall.client("Bob")
    network = Network(ann)
    ann.clock.install()
    table = open_table(ann, hall.url, ["me", "open"])
    bob.do("sit", table=table)
    expect(headline(ann)).to_have_text("Your turn")
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 3)

    network.vanish()
    square(ann, "B1").click()
    bob_sees = bob.socket()
    expect(square(ann, "B1")).to_have_accessible_name("B1, empty, sending")
    bob_sees.do("watch", table=table)
    bob_sees.next("table", lambda frame: frame["table"]["moves"] == 1)
    bob.do("place", table=table, square="C2")
    ann.clock.fast_forward(7000)
    expect(ann.get_by_text(LOST)).to_be_visible()
    ann.clock.resume()

    expect(square(ann, "C2")).to_have_accessible_name(re.compile("1 Blue atom"))
    expect(square(ann, "B1")).to_have_accessible_name("B1, 1 Red atom")
    expect(ann.locator("#announcements p", has_text="Bob played C2")).to_have_count(1)
    first, again = (sent for sent in network.sent if sent["do"] == "place")
    assert first == again
    move(ann, "B1")

    # With nothing to send, only a ping can tell.
    network.vanish()
    bob.do("resign", table=table)
    ann.clock.fast_forward(11_000)
    ann.clock.fast_forward(7000)
    expect(headline(ann)).to_have_text("You win!")


def test_a_player_is_present_until_their_last_tab_closes(visitors, hall):
    ann, watcher = visitors.new(hall.url, "Ann"), visitors.new(hall.url, "Wes")
    table = open_table(ann, hall.url, ["me", "open"])
    hall.client("Bob").do("sit", table=table)
    watcher.goto(ann.url)
    second = ann.context.new_page()
    second.goto(ann.url)
    expect(second.locator("#watchers")).to_contain_text("Wes")
    ann.close()
    move(second, "B1")
    expect(square(watcher, "B1")).to_have_accessible_name("B1, 1 Red atom, last move")
    expect(player(watcher, "Ann")).to_contain_text("here")
    second.close()
    expect(player(watcher, "Ann")).to_contain_text("away")


def test_an_invitation_works_under_a_sub_path_on_plain_http(visitors, serve):
    # Only the path matters here: the port isn't known until the server has started.
    server = serve("--url", f"http://{LAN_NAME}/hall")
    hall = f"http://{LAN_NAME}:{server.port}/hall"
    ann, bob = visitors.new(hall), visitors.new(hall, viewport=PHONE, has_touch=True)
    ann.goto("")
    assert not ann.evaluate("isSecureContext")
    ann.get_by_role("button", name="Invite a friend").click()
    pick_name(ann, "Ann")
    ann.get_by_role("button", name="Copy").click()
    expect(ann.get_by_text("Copied.")).to_be_visible()
    message = ann.get_by_label("Message", exact=True)
    message.press("ControlOrMeta+v")
    expect(message).to_have_value(re.compile(f"^{hall}/t/"))

    bob.goto(message.input_value())
    bob.get_by_role("button", name="Take a seat").tap()
    pick_name(bob, "Bob")
    move(ann, "A0")
    expect(headline(bob)).to_have_text("Your turn")
    square(bob, "H7").tap()
    expect(square(ann, "H7")).to_have_accessible_name(re.compile("1 Blue atom"))
    ann.get_by_role("link", name="Atoll home").click()
    expect(ann.get_by_role("link", name="Your turn")).to_be_visible()


def test_the_lobby_says_when_it_becomes_your_turn(visitors, hall):
    ann, bob = visitors.new(hall.url, "Ann"), hall.client("Bob")
    table = bob.do("create_table", public=False)["table"]
    command(ann, hall.url, "sit", table=table)
    ann.goto("atoms")
    expect(ann.get_by_text("Bob to move")).to_be_visible()
    bob.do("place", table=table, square="A0")
    expect(ann.get_by_role("link", name="Your turn")).to_be_visible()
    expect(ann).to_have_title(re.compile("Your turn"))


def test_a_restart_gives_more_time_and_then_time_runs_out(visitors, hall):
    visitors.allow(SERVER_DOWN)
    ann = visitors.new(hall.url, "Ann")
    hall.client("Bob").do("sit", table=open_table(ann, hall.url, ["me", "open"], clock=600))
    expect(headline(ann)).to_have_text("Your turn")
    hall.kill()
    hall.clock.ahead += 1000
    hall.start()
    expect(ann.get_by_text("this move has more time").first).to_be_visible()
    hall.wait(601)
    expect(headline(ann)).to_have_text("Called off")
    expect(player(ann, "Ann")).to_contain_text("ran out of time")


def test_a_game_is_played_through_a_tls_proxy_that_the_hall_was_not_told_of(visitors, hall):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(LAN_NAME).configure_cert(context)

    async def relay(near_reader, near_writer):
        async def pipe(reader, writer):
            with closing(writer), suppress(OSError):
                while data := await reader.read(1 << 16):
                    writer.write(data)

        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", hall.port)
        await asyncio.gather(pipe(near_reader, far_writer), pipe(far_reader, near_writer))

    starting = asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    proxy = asyncio.run_coroutine_threadsafe(starting, hall.loop).result()
    link = f"https://{LAN_NAME}:{proxy.sockets[0].getsockname()[1]}/"
    table = hall.client("Bob").do("create_table", seats=["open", "me"])["table"]
    ann = visitors.new(link, ignore_https_errors=True)
    ann.goto(f"t/{table}")
    ann.get_by_role("button", name="Take a seat").click()
    pick_name(ann, "Ann")
    move(ann, "A0")
    assert [cookie["secure"] for cookie in ann.context.cookies()] == [True]
    hall.loop.call_soon_threadsafe(proxy.close)


def test_a_player_is_told_while_the_database_is_down_and_their_move_then_counts(
    visitors, hall, monkeypatch
):
    def fail(*_):
        raise Refusal("unavailable", "The disk is full.")

    ann = visitors.new(hall.url, "Ann")
    hall.client("Bob").do("sit", table=open_table(ann, hall.url, ["me", "open"]))
    expect(headline(ann)).to_have_text("Your turn")
    with monkeypatch.context() as patch:
        patch.setattr(hall.database, "write", fail)
        square(ann, "B1").click()
        expect(ann.get_by_text("can't reach its database")).to_be_visible()
    expect(headline(ann)).to_have_text("Bob to move")
    expect(ann.get_by_text("can't reach its database")).to_be_hidden()
