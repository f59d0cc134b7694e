"""What the SSH server refuses and outlasts, through asyncssh's client."""

import asyncio
import json
import re
from functools import wraps

import asyncssh
import pytest

from atoll.games.refusal import Refusal
from atoll.hall.actors import OPERATOR
from atoll.hall.admission.codes import code_of
from atoll.hall.hall import Hall
from atoll.terminal.ssh.request import help_text, parse
from atoll.terminal.ssh.service import Timeouts
from atoll.terminal.ui.console import capabilities_of
from atoll.terminal.ui.keys import KeyDecoder, Paste
from tests.support.emulator import PATIENCE, Display, pasted
from tests.support.servers import eventually


def awaited(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), PATIENCE))

    return run


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(hall, name, *keys, **options):
    return asyncssh.connect(
        "127.0.0.1", hall.ssh_port, username=name, client_keys=list(keys) or None,
        known_hosts=None, config=None, agent_path=None, gss_host=None, **options,
    )  # fmt: skip


class Screen(Display):
    @classmethod
    async def open(cls, connection, command=None, **options):
        screen = cls((80, 24))
        screen.process = await connection.create_process(
            command, term_type="xterm", term_size=(80, 24), encoding=None, **options
        )
        return screen

    def send(self, text):
        self.process.stdin.write(text.encode())

    async def show(self, text):
        while text not in self.text:
            data = await self.process.stdout.read(1 << 16)
            assert data, self.text
            self.receive(data)


async def greeting(connection):
    done = await connection.run("sinkem --text", input="quit\n")
    return done.stdout + done.stderr


@awaited
async def test_offering_somebodys_public_key_without_its_signature_gains_nothing(ssh_hall):
    anns, eves = new_key(), new_key()
    async with connect(ssh_hall, "Ann", anns) as ann:
        assert "You are Ann" in await greeting(ann)
    (borrowed,) = asyncssh.load_keypairs([anns])
    borrowed.sign = asyncssh.load_keypairs([eves])[0].sign
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(ssh_hall, "Ann", borrowed)
    for name, told in ("Ann", "is taken"), ("Eve", "You are Eve"):
        async with connect(ssh_hall, name, borrowed, password="") as eve:
            assert told in await greeting(eve)
    async with connect(ssh_hall, "Eve", anns) as ann:
        assert "You are Ann" in await greeting(ann)


@awaited
async def test_a_promised_key_counts_only_under_the_name_that_it_was_promised(ssh_hall):
    second = new_key()
    async with connect(ssh_hall, "Eve", new_key()) as eve:
        code = (await eve.run("code")).stdout.strip()
    async with connect(ssh_hall, "Eve", second, password="") as eve:
        await eve.run(f"link {code}", check=True)
    async with connect(ssh_hall, "Ann", second) as ann:
        assert "You are Ann" in await greeting(ann)


@awaited
async def test_passwords_make_and_open_accounts_within_the_halls_limits(ssh_hall):
    async with connect(ssh_hall, "Ann", password="open sesame", kbdint_auth=False) as ann:
        assert "You are Ann" in await greeting(ann)
    async with connect(ssh_hall, "ann", password="open sesame") as ann:
        assert "You are Ann" in await greeting(ann)
    for guess in ["wrong"] * 10 + ["open sesame"]:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(ssh_hall, "Ann", password=guess)


@awaited
async def test_others_guesses_do_not_lock_out_a_computer_that_the_owner_has_used(ssh_hall):
    laptop, classmate = new_key(), new_key()
    code = ssh_hall.client("Ann", password="open sesame").ok("POST", "/me/code")["secret"]
    async with connect(ssh_hall, "new", new_key()) as desktop:
        await desktop.run(f"link {code}", check=True)  # Other keys are now only offered.
    async with connect(ssh_hall, "Ann", laptop, password="open sesame") as ann:
        assert "You are Ann" in await greeting(ann)
    for guess in ["wrong"] * 10 + ["open sesame"]:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(ssh_hall, "Ann", classmate, password=guess)
    async with connect(ssh_hall, "Ann", laptop, password="open sesame") as ann:
        assert "You are Ann" in await greeting(ann)


@awaited
async def test_a_reset_password_ends_a_connection_that_used_the_old_one(ssh_hall, database):
    async with connect(ssh_hall, "Ann", password="open sesame", kbdint_auth=False) as ann:
        screen = await Screen.open(ann)
        await screen.show("Welcome")
        await Hall(database).accounts.admin.reset_password(OPERATOR, "Ann")
        await screen.show("no longer signed in as Ann")
        assert "no longer signed in as Ann" in (await ann.run("code")).stderr


@awaited
async def test_closed_registration_and_bans_apply(ssh_hall, database):
    key = new_key()
    async with connect(ssh_hall, "Ann", key) as ann, connect(ssh_hall, "Bob", new_key()) as bob:
        screen = await Screen.open(ann)
        await screen.show("Welcome, Ann")
        lines = await ann.create_process("sinkem --text")
        await lines.stdout.readline()
        admin = Hall(database).accounts.admin
        await Hall(database).admission.set_registration(OPERATOR, "closed")
        await admin.ban(OPERATOR, "Ann")
        assert b"banned" in (await screen.process.wait()).stdout
        assert "banned" in (await lines.wait()).stderr
        assert "banned" in await greeting(ann)
        assert "no new players" in await greeting(bob)
        await (await Screen.open(bob)).show("no new players")


@awaited
async def test_a_private_hall_names_nobody_until_its_invitation_is_given(ssh_hall, database):
    ssh_hall.client("Zenobia").do("create_league", name="Yggdrasil")
    entrance = await Hall(database).admission.set_registration(OPERATOR, "invite")
    code = code_of(entrance.invitation)
    commands = [line.split()[0].split("|")[0] for line in help_text().splitlines()[1:-1]]
    commands += "scores --league Yggdrasil", "who --json", "hall --text", "join WRONG"
    async with connect(ssh_hall, "zenobia", new_key()) as stranger:
        for command in commands:
            done = await stranger.run(command, input="")
            assert done.exit_status == 1, command
            assert not re.search("Zenobia|Yggdrasil|taken", done.stdout + done.stderr), command
    async with connect(ssh_hall, "Cy", new_key()) as cy:
        assert "You are Cy" in (await cy.run(f"join {code}")).stdout
        assert (await cy.run("who")).exit_status == 0
    async with connect(ssh_hall, "Di", new_key()) as di:
        screen = await Screen.open(di)
        await screen.show("Enter an invitation")
        screen.process.stdin.write(b"i")
        await screen.show("Type its code")
        screen.process.stdin.write(f"{code}\r".encode())
        await screen.show("Welcome, Di")


@pytest.mark.parametrize("registration", ["invite", "closed"])
@awaited
async def test_a_private_hall_treats_a_strange_key_alike_under_every_name(
    ssh_hall, database, registration
):
    async def answer(name, *keys):
        try:
            async with connect(ssh_hall, name, *keys, preferred_auth="publickey") as connection:
                return (await connection.run("status")).exit_status
        except asyncssh.PermissionDenied:
            return "denied"

    async with connect(ssh_hall, "Ann", key := new_key()) as ann:
        await greeting(ann)
    await Hall(database).admission.set_registration(OPERATOR, registration)
    refused = 1 if registration == "invite" else "denied"
    assert [await answer(name, new_key()) for name in ("Ann", "Nobody")] == [refused, refused]
    assert await answer("Ann", key) == 0
    if registration == "closed":
        assert await answer("Ann", new_key(), key) == 0


@awaited
async def test_there_is_no_shell_file_transfer_or_forwarding(ssh_hall, tmp_path):
    async with connect(ssh_hall, "Ann", new_key()) as ann:
        for command in f"touch {tmp_path}/x", f"scp -t {tmp_path}", f"atoms {tmp_path}/x --json":
            done = await ann.run(command, input="")
            assert (done.exit_status, done.stderr.count("\n")) == (1, 1)
        assert not (tmp_path / "x").exists()
        with pytest.raises(asyncssh.ChannelOpenError):
            await ann.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await ann.open_connection("127.0.0.1", ssh_hall.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await ann.forward_remote_port("127.0.0.1", 0, "127.0.0.1", ssh_hall.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await ann.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b"))
        assert "add -t" in (await ann.run(input="")).stderr


@awaited
async def test_a_dropped_connection_leaves_nothing_behind(ssh_hall):
    bob, hall = ssh_hall.client("Bob"), ssh_hall.hall
    table = bob.do("create_table", seats=["open", "me"])["table"]
    watching = bob.socket()
    watching.do("watch", table=table, present=True)
    ann = await connect(ssh_hall, "Ann", new_key())
    screen = await Screen.open(ann, "atoms")
    screen.send(f"3{table}\r")
    await screen.show("Your turn")
    watching.next("presence", lambda frame: len(frame["here"]) == 2)
    watching.unread.clear()
    ann.abort()
    await ann.wait_closed()
    watching.next("presence", lambda frame: len(frame["here"]) == 1)
    watching.close()
    eventually(lambda: hall.limits.connections.total + hall.limits.strangers.total == 0)


@awaited
async def test_a_huge_paste_plays_nothing_and_others_go_on(ssh_hall):
    async with (
        connect(ssh_hall, "Ann", new_key()) as ann,
        connect(ssh_hall, "Bob", new_key()) as bob,
    ):
        screen = await Screen.open(ann)
        screen.send(pasted("q1\r" * 300_000) + "l")
        assert "You are Bob" in await greeting(bob)
        await screen.show("Rating")


@awaited
async def test_a_reader_that_stalls_is_owed_only_the_latest_screen(ssh_hall):
    async with connect(ssh_hall, "Ann", new_key()) as ann:
        screen = await Screen.open(ann, window=2048)
        await screen.show("Welcome")
        screen.process.channel.pause_reading()
        for _ in range(40):
            screen.send("\x0c")
            await ann.run("help")
        screen.send("l")
        screen.process.channel.resume_reading()
        await screen.show("Rating")
        assert len(screen.raw) < 50_000


@awaited
async def test_the_idle_and_the_silent_are_shown_out(open_ssh_hall):
    patient, hasty = open_ssh_hall(Timeouts(idle=600, warning=599.9)), open_ssh_hall(Timeouts(0.5))
    async with connect(patient, "Ann", new_key()) as ann:
        await (await Screen.open(ann)).show("Still there?")
    reader, writer = await asyncio.open_connection("127.0.0.1", hasty.ssh_port)
    assert (await reader.read()).startswith(b"SSH-2.0-Atoll")
    writer.close()
    async with connect(open_ssh_hall(Timeouts(idle=0.2, warning=0.1)), "Bob", new_key()) as bob:
        assert b"Nothing was typed" in (await (await Screen.open(bob)).process.wait()).stdout
        lines = await bob.create_process("sinkem --json")
        assert "Nothing was typed" in (await lines.wait()).stderr


@awaited
async def test_an_outage_is_told_without_paths_and_never_makes_a_member_a_stranger(ssh_hall):
    def refuse(*_):
        raise Refusal("unavailable", "The database '/srv/secret/atoll.db' can't be used.")

    key, database = new_key(), ssh_hall.database
    async with connect(ssh_hall, "Ann", key) as ann:
        lines = await ann.create_process("sinkem --json")

        async def ask():
            lines.stdin.write("look\n")
            return json.loads(await lines.stdout.readline())

        assert (await ask())["ok"]
        database.read = refuse
        reply = await ask()
        with pytest.raises(asyncssh.ServiceNotAvailable, match="can't reach its database"):
            await connect(ssh_hall, "Ann", key, password="")
        del database.read
        assert (reply["error"], "secret" in reply["message"]) == ("unavailable", False)
        assert (await ask())["ok"]


@pytest.mark.parametrize(
    "command", ["sinkem --text --json", "sinkem --level 2 --text", "atoms abc", "link", "'", "\x1b"]
)
def test_a_bad_command_is_one_printable_line(command):
    with pytest.raises(Refusal, match="help") as caught:
        parse(command)
    assert caught.value.message.isprintable()


def test_the_terminal_decides_the_characters():
    assert capabilities_of({"TERM": "xterm-256color"}).rich
    assert capabilities_of({"TERM": "syncterm"}).encoding == "cp437"
    assert capabilities_of({"TERM": "vt100", "LANG": "C"}).encoding == "ascii"
    assert capabilities_of({"TERM": "vt100", "LANG": "de_DE.ISO-8859-1"}).encoding == "ascii"


def test_a_paste_whose_end_comes_late_still_ends():
    decoder = KeyDecoder()
    assert decoder.feed("\x1b[200~a\nb\x1b") + decoder.flush() == [Paste("a b")]
    assert decoder.feed("[201~c") == ["c"]
