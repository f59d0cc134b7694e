"""Reminders, as stand-ins for a push service and an ntfy server receive them."""

import asyncio
import re
from base64 import b64decode
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.hall.notifications.reminders import ntfy, push
from atoll.hall.notifications.reminders.jobs import AWAY_SECONDS, LOSSES_SECONDS
from atoll.hall.notifications.reminders.quiet_hours import quiet_until, time_to_tell_of_shots
from atoll.hall.notifications.reminders.reminder import PRESENT_SECONDS
from atoll.hall.notifications.reminders.service import ReminderChoices
from atoll.hall.runtime.outbox import Postponed
from atoll.store import nodes, receipts
from tests.support.languages import english_in
from tests.support.languages import pseudo as pseudo
from tests.support.leagues import DAY, HOUR, SHIP_SQUARES
from tests.support.programs import run
from tests.support.refusals import refused
from tests.support.servers import eventually
from tests.web.api.test_leagues import berths
from tests.web.api.test_tables import game, play


class Phone:
    """A player who has turned reminders on, with no quiet hours."""

    def __init__(self, hall, receiver, player):
        self.hall, self.player, self.browser = hall, player, receiver.browser()
        asyncio.run_coroutine_threadsafe(
            hall.hall.settings.set_link(f"{hall.url}/"), hall.loop
        ).result()
        self.key = player.ok("POST", "/me/reminders/push", **self.browser.subscription)["push_key"]
        player.ok("PUT", "/me/reminders", quiet_from=0, quiet_until=0)

    def after(self, seconds):
        """All that it has shown, once this time has passed and nothing more is due."""
        self.hall.wait(seconds)
        self.hall.wait(0)
        eventually(self._nothing_in_flight)
        return [one["text"] for one in self.browser.shown(self.key)]

    def renew(self, replaces):
        self.browser = self.browser.receiver.browser()
        self.player.ok("POST", "/me/reminders/push", **self.browser.subscription, replaces=replaces)

    def _nothing_in_flight(self):
        with self.hall.database.read() as connection:
            query = "SELECT count(*) FROM outbox WHERE due <= $1 OR tries > 0"
            left = connection.execute(query, (self.hall.clock(),)).fetchone()[0]
        return not left or self.browser.receiver.status in (406, 429)


@pytest.fixture
def phone(hall, receiver, bob):
    return Phone(hall, receiver, bob)


@pytest.fixture
def league(hall, ann, bob):
    """Ann and Bob, at nine in the morning."""
    hall.wait(DAY - hall.clock() % DAY + 9 * HOUR)
    made = ann.do("create_league", name="Crew", options={"shots": 17})["league"]
    for player in ann, bob:
        player.do("join", league=made, berths=berths())
    return made


def weekday_in(hall, days):
    return datetime.fromtimestamp(hall.clock() + days * DAY, UTC).weekday()


def fire(shooter, league, target, squares):
    for square in squares:
        shooter.do("fire", league=league, target=target.id, square=square)


def test_a_turn_is_told_once_after_a_while_and_opens_its_table(either_database, phone, ann, bob):
    table = game(ann, bob)
    play(table, (ann, "A0"))
    assert phone.after(AWAY_SECONDS - 60) == []
    assert phone.after(61) == phone.after(HOUR) == ["Your turn against Ann."]
    assert phone.browser.shown(phone.key)[0]["path"] == f"t/{table}"


def test_nobody_is_reminded_of_a_bot_or_of_a_table_that_they_have_open(phone, ann, bob):
    bob.do("create_table", seats=["me", 1])
    table, socket = game(bob, ann), bob.socket()
    socket.do("watch", table=table)
    socket.next("presence", lambda frame: frame["here"])
    assert phone.after(AWAY_SECONDS + 1) == []


def test_unspent_shots_are_told_once_a_day_by_two_nodes(
    either_database, league, phone, open_hall, ann, bob
):
    other = open_hall()
    assert phone.after(6 * HOUR) == []
    phone.hall.wait(HOUR + 60)
    other.wait(0)
    told = "17 shots to fire in Crew. The day ends in 8 hours."
    assert phone.after(0) == phone.after(HOUR) == [told]
    phone.after(16 * HOUR)
    fire(bob, league, ann, [f"{row}{column}" for row in "IJ" for column in range(10)][:17])
    assert phone.after(8 * HOUR) == [told]


def test_losses_come_together_and_name_no_square(league, phone, ann, bob):
    fire(ann, league, bob, ["E0", "E1", "A0", "D0", "D1", "D2"])
    assert phone.after(0) == []
    (told,) = phone.after(LOSSES_SECONDS)
    assert told == "Ann sank your Destroyer and Submarine in Crew. You have 3 ships left."
    assert not re.search(r"[A-J]\d", str(phone.browser.shown(phone.key)))


def test_losses_that_the_player_has_seen_are_not_told(league, phone, ann, bob):
    fire(ann, league, bob, ["E0", "E1"])
    bob.do("mark_read", league=league, season=1, shots=2)
    assert phone.after(LOSSES_SECONDS) == []


def test_a_new_season_is_told_to_those_who_have_not_entered_it(
    hall, receiver, league, phone, ann, bob
):
    winner = Phone(hall, receiver, ann)
    fire(ann, league, bob, SHIP_SQUARES)
    hall.wait(0)
    ann.do("join", league=league, berths=berths())
    told = "Season 1 is over. Ann won with 34 points. Only one fleet was left afloat."
    told += " Enter your fleet for season 2 of Crew."
    assert (phone.after(LOSSES_SECONDS), winner.after(0)) == ([told], [])


def test_a_new_season_is_told_on_its_first_playing_day(hall, league, phone, ann):
    ann.do("change", league=league, options={"weekdays": [weekday_in(hall, 2)]})
    ann.do("end_season", league=league)
    assert phone.after(0) == phone.after(DAY) == []
    (told,) = phone.after(DAY)
    assert told.endswith("Enter your fleet for season 2 of Crew.")


def test_a_sunk_player_is_told_once_and_that_they_can_refit(league, phone, ann, bob):
    ann.do("change", league=league, options={"refit": True, "season_days": 5})
    bob.ok("PUT", "/me/reminders", kinds=["losses"])
    fire(ann, league, bob, SHIP_SQUARES)
    (told,) = phone.after(LOSSES_SECONDS)
    assert told.endswith("fleet is down. You can hide a new one on the next playing day.")


def test_the_losses_of_a_fleet_that_was_replaced_are_not_told(league, phone, ann, bob):
    ann.do("change", league=league, options={"refit": True, "season_days": 5})
    bob.ok("PUT", "/me/reminders", kinds=["losses"], quiet_from=9, quiet_until=8)
    fire(ann, league, bob, SHIP_SQUARES)
    assert phone.after(20 * HOUR) == []
    bob.do("join", league=league, berths=berths())
    assert phone.after(3 * HOUR) == []


def test_quiet_hours_hold_a_reminder_which_is_dropped_if_the_player_has_moved(
    league, phone, ann, bob
):
    bob.ok("PUT", "/me/reminders", quiet_from=17, quiet_until=20, timezone="Asia/Tokyo")
    played, waiting = game(bob, ann), game(bob, ann)
    assert phone.after(HOUR) == []
    play(played, (bob, "A0"))
    assert phone.after(HOUR) == ["Your turn against Ann."]
    assert phone.browser.shown(phone.key)[0]["path"] == f"t/{waiting}"


@pytest.mark.parametrize(
    ("now", "hours", "until"),
    [
        ("2027-03-01T21:59", (22, 8), None),
        ("2027-03-01T22:00", (22, 8), "2027-03-02T08:00"),
        ("2027-03-02T07:59", (22, 8), "2027-03-02T08:00"),
        ("2027-03-02T08:00", (22, 8), None),
        ("2027-03-27T23:00", (22, 8), "2027-03-28T08:00"),
        ("2027-03-01T13:00", (9, 17), "2027-03-01T17:00"),
        ("2027-03-01T05:00", (5, 5), None),
    ],
)
def test_quiet_hours_go_by_the_players_own_clock(now, hours, until):
    def moment(text):
        return (
            text
            and datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Oslo")).timestamp()
        )

    choices = ReminderChoices(quiet_from=hours[0], quiet_until=hours[1], timezone="Europe/Oslo")
    assert quiet_until(choices, moment(now)) == moment(until)


def test_a_kind_that_is_off_and_a_browser_that_signed_out_get_nothing(
    hall, receiver, phone, ann, bob
):
    gone = Phone(hall, receiver, ann)
    game(ann, bob)
    game(bob, ann)
    bob.ok("PUT", "/me/reminders", kinds=["shots"])
    ann.ok("DELETE", "/session")
    assert phone.after(HOUR) == gone.after(0) == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_dropped(receiver, phone, ann, bob, status):
    receiver.status = status
    game(bob, ann)
    phone.after(HOUR)
    eventually(lambda: not bob.get("/me/reminders")["devices"])
    assert len(phone.after(HOUR)) == 1


@pytest.mark.parametrize("status", [429, 406])
def test_a_push_service_that_asks_for_time_gets_it(hall, receiver, phone, ann, bob, status):
    def due():
        with hall.database.read() as connection:
            return max((due for (due,) in connection.execute("SELECT due FROM outbox")), default=0)

    receiver.status, receiver.headers = status, {"Retry-After": "7200"}
    game(bob, ann)
    hall.wait(HOUR)
    eventually(lambda: due() > hall.clock() + HOUR)
    assert len(phone.after(HOUR)) == 1
    receiver.status = 201
    assert len(phone.after(HOUR + 60)) == 2


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://fcm.googleapis.com:8443/x",
        "https://example.org/.push.apple.com/x",
        "https://127.0.0.1/x",
    ],
)
def test_only_a_browsers_own_push_service_is_taken(receiver, ann, endpoint):
    subscription = receiver.browser().subscription | {"endpoint": endpoint}
    assert ann.ask("POST", "/me/reminders/push", **subscription)["error"] == "bad_endpoint"


def test_keys_are_checked_and_a_device_is_only_its_owners(receiver, phone, ann, bob):
    wrong = receiver.browser().subscription | {"p256dh": "B" + "A" * 86}
    assert ann.ask("POST", "/me/reminders/push", **wrong)["error"] == "bad_keys"
    (device,) = bob.get("/me/reminders")["devices"]
    path = f"/me/reminders/devices/{device['id']}"
    assert {ann.ask("DELETE", path)["error"], ann.ask("POST", f"{path}/test")["error"]} == {
        "unknown_device"
    }
    bob.ok("POST", f"{path}/test")
    assert phone.after(0) == ["Reminders are on. This is how they look."]
    assert bob.ok("DELETE", path)["devices"] == []


def test_the_halls_key_outlasts_a_restart_and_is_in_a_backup(hall, ann, tmp_path):
    key = ann.get("/me/reminders")["push_key"]
    run("admin", "backup", tmp_path / "hall.db")
    hall.kill()
    assert run("admin", "restore", tmp_path / "hall.db").returncode == 0
    hall.start()
    assert ann.get("/me/reminders")["push_key"] == key


def test_ntfy_gives_each_player_a_topic_of_their_own_once_the_operator_names_a_server(
    hall, receiver, phone, ann, bob
):
    assert (
        ann.get("/me/reminders")["ntfy_server"],
        ann.ask("POST", "/me/reminders/ntfy")["error"],
    ) == (None, "no_ntfy")
    said = run(
        "admin", "ntfy", "-", typed=receiver.url.replace("//", "//hall:s3cret@") + "\n"
    ).stdout
    urls = [one.ok("POST", "/me/reminders/ntfy")["devices"][-1]["url"] for one in (ann, bob)]
    assert urls[0] != urls[1] and "s3cret" not in said + str(ann.get("/me/reminders"))
    table = game(bob, ann)
    phone.after(HOUR)
    assert receiver.ntfy() == [
        {
            "topic": urls[1].removeprefix(f"{receiver.url}/"),
            "title": "Atoms",
            "message": "Your turn against Ann.",
            "click": f"{hall.url}/t/{table}",
        }
    ]
    assert [headers["Authorization"] for path, headers, _ in receiver.posts if path == "/"] == [
        "Basic aGFsbDpzM2NyZXQ="
    ]
    run("admin", "ntfy", "off")
    assert ann.get("/me/reminders")["devices"] == []


@pytest.mark.parametrize("password", ["grün", "5€", "a#b", "a b@c:d"])
def test_an_ntfy_password_arrives_as_it_was_typed(hall, receiver, ann, password):
    named = hall.hall.reminders.set_ntfy_server(
        OPERATOR, receiver.url.replace("//", f"//hall:{password}@")
    )
    asyncio.run_coroutine_threadsafe(named, hall.loop).result()
    settings = ann.ok("POST", "/me/reminders/ntfy")
    ann.ok("POST", f"/me/reminders/devices/{settings['devices'][0]['id']}/test")
    assert settings["ntfy_server"] == receiver.url
    assert b64decode(receiver.posts[0][1]["Authorization"][6:]).decode() == f"hall:{password}"


@pytest.mark.parametrize("password", ["a/b", "12/b", "a?b", "a@b/c"])
def test_an_ntfy_password_that_breaks_the_url_is_named_as_the_cause(password):
    with refused("bad_url", "password", "%2F and %3F"):
        ntfy.check_server(f"https://hall:{password}@ntfy.example")


def test_a_player_asleep_for_the_last_third_of_the_day_is_told_before_bed(
    either_database, hall, receiver, league, phone, ann, bob
):
    at_home = Phone(hall, receiver, ann)
    bob.ok("PUT", "/me/reminders", quiet_from=22, quiet_until=8, timezone="Asia/Singapore")
    assert phone.after(4 * HOUR - 600) == []
    told = "17 shots to fire in Crew. The day ends in 11 hours."
    assert (phone.after(660), at_home.after(0)) == ([told], [])
    assert (phone.after(3 * HOUR), at_home.after(0)) == ([told], [told.replace("11", "8")])


def test_in_every_zone_shots_are_told_while_awake_with_an_hour_to_fire():
    ends = datetime(2027, 3, 2, tzinfo=UTC).timestamp()
    for zone in available_timezones():
        choices = ReminderChoices(timezone=zone)
        queued = time_to_tell_of_shots(choices, ends, DAY)
        assert ends - DAY <= (quiet_until(choices, queued) or queued) <= ends - HOUR, zone


@pytest.mark.parametrize(
    ("now", "until"),
    [
        ("2027-04-04T02:50+13:45", "2027-04-04T03:00+13:45"),
        ("2027-04-04T02:50+12:45", "2027-04-04T03:00+12:45"),  # The same time, an hour later.
        ("2027-09-26T02:00+12:45", "2027-09-26T03:45+13:45"),  # There is no 03:00.
    ],
)
def test_quiet_hours_end_in_the_future_when_the_clocks_change(now, until):
    choices = ReminderChoices(quiet_from=22, quiet_until=3, timezone="Pacific/Chatham")
    now, until = (datetime.fromisoformat(one).timestamp() for one in (now, until))
    assert quiet_until(choices, now) == until


def test_a_post_that_is_put_off_to_the_past_does_not_make_the_outbox_spin(database, clock):
    hall, asked = Hall(database, clock), []
    hall.outbox.register(
        "test", lambda post: None if asked[3:] else asked.append(1) or Postponed(0)
    )
    with database.write() as connection:
        hall.outbox.add(connection, "test", "1", "")
    asyncio.run(hall.outbox.send_due())
    assert len(asked) == 1


def test_a_player_who_seemed_present_is_told_once_they_have_gone(hall, phone, ann, bob):
    def is_present():
        with hall.database.read() as connection:
            return bob.id in nodes.present(connection, table)

    bob.ok("PUT", "/me/reminders", quiet_from=10, quiet_until=12, timezone="UTC")
    hall.wait(DAY - hall.clock() % DAY + 10 * HOUR)
    table = game(bob, ann)
    assert phone.after(HOUR) == []
    socket = bob.socket()
    socket.do("watch", table=table)
    eventually(is_present)
    assert phone.after(2 * HOUR) == []
    socket.do("unwatch", table=table)
    eventually(lambda: not is_present())
    assert phone.after(PRESENT_SECONDS + 1) == ["Your turn against Ann."]


def test_a_turn_is_not_told_again_after_a_week_and_a_restart(hall, phone, ann, bob):
    table = game(bob, ann)
    assert len(phone.after(HOUR)) == 1
    phone.after(8 * DAY)
    with hall.database.write() as connection:
        receipts.forget_old(connection, hall.clock())
    hall.restart()
    assert len(phone.after(HOUR)) == 1
    play(table, (bob, "A0"), (ann, "H7"))
    assert len(phone.after(HOUR)) == 2


def test_time_given_back_for_an_outage_is_no_new_turn(hall, phone, ann, bob):
    table = bob.do("create_table", seats=["me", "open"], clock=DAY)["table"]
    ann.do("sit", table=table)
    assert len(phone.after(HOUR)) == 1
    hall.kill()
    hall.clock.ahead += DAY
    hall.start()
    assert len(phone.after(HOUR)) == 1


def test_a_reminder_that_waited_has_the_opponents_present_name(hall, league, phone, ann, bob):
    bob.ok("PUT", "/me/reminders", quiet_from=9, quiet_until=12, timezone="UTC")
    game(bob, ann)
    assert phone.after(HOUR) == []
    assert run("admin", "player", "rename", "Ann", "Anna").returncode == 0
    bob.ok("PUT", "/me/reminders", quiet_until=9)  # And it goes as soon as it is no longer quiet.
    assert phone.after(0) == ["Your turn against Anna."]


def test_a_renewed_subscription_gets_what_waited(either_database, league, phone, ann, bob):
    bob.ok("PUT", "/me/reminders", quiet_from=9, quiet_until=12, timezone="UTC")
    game(bob, ann)
    assert phone.after(HOUR) == []
    phone.renew(phone.browser.subscription["endpoint"])
    assert phone.after(2 * HOUR) == ["Your turn against Ann."]


@pytest.mark.parametrize("days", [0, 9])
def test_a_second_renewal_works_though_the_browser_names_its_first_endpoint(
    receiver, phone, ann, bob, days
):
    bob.ok("PUT", "/me/reminders", kinds=["turn"])
    first = phone.browser.subscription["endpoint"]
    phone.renew(first)
    receiver.status = 410
    game(bob, ann)
    phone.after(HOUR)
    assert bob.get("/me/reminders")["devices"] == []
    receiver.status = 201
    phone.after(days * DAY + HOUR)
    phone.renew(first)
    assert phone.after(0) == ([] if days else ["Your turn against Ann."])
    (device,) = bob.get("/me/reminders")["devices"]
    bob.ok("DELETE", f"/me/reminders/devices/{device['id']}")
    again = receiver.browser().subscription
    assert (
        bob.ask("POST", "/me/reminders/push", **again, replaces=first)["error"] == "unknown_device"
    )


def test_losses_and_shots_replace_only_their_own_kind_and_share_a_token(
    receiver, league, phone, ann, bob
):
    fire(ann, league, bob, ["E0", "E1"])
    for hours in 1, 7, 24:
        phone.after(hours * HOUR)
    losses, today, tomorrow = (headers for _, headers, _ in receiver.posts)
    assert losses["Topic"] != today["Topic"] == tomorrow["Topic"]
    assert re.fullmatch(r"[\w-]{1,32}", losses["Topic"])
    assert [one["tag"] for one in phone.browser.shown(phone.key)][:2] == [
        losses["Topic"],
        today["Topic"],
    ]
    assert (losses["Urgency"], today["Urgency"]) == ("normal", "high")
    assert losses["Authorization"] == today["Authorization"]
    assert phone.browser.claims["sub"] == "https://example.com"


@pytest.mark.parametrize(
    "host",
    ["localhost:8443", "pi", "PI.local.", "hall.home.arpa", "a.internal", "10.0.0.2", "[::1]", ""],
)
def test_a_push_names_no_private_host_as_its_contact(host):
    assert push.contact(f"https://{host}/") == "https://example.com"


def test_a_reminder_is_in_its_readers_language(phone, ann, bob, pseudo):
    bob.ok("PUT", "/language", language=pseudo)
    play(game(ann, bob), (ann, "A0"))
    (told,) = phone.after(AWAY_SECONDS + 1)
    assert "Ann" in told and not english_in(told)


@pytest.mark.parametrize("quiet_until", [15, 18], ids=["due then", "held until then"])
def test_shots_are_told_after_a_short_pause(league, phone, ann, bob, quiet_until):
    bob.ok("PUT", "/me/reminders", quiet_from=15, quiet_until=quiet_until, timezone="UTC")
    assert phone.after((max(16, quiet_until) - 9) * HOUR - 300) == []
    ann.do("pause", league=league)
    assert phone.after(600) == []
    ann.do("resume", league=league)
    assert len(phone.after(HOUR)) == 1


def test_shots_are_told_once_though_the_time_zone_changes(league, phone, ann):
    assert len(phone.after(7 * HOUR + 60)) == 1
    ann.do("change", league=league, options={"timezone": "Europe/Oslo"})
    assert len(phone.after(120)) == 1


def test_a_new_reminder_keeps_to_a_wait_that_was_asked_for(hall, receiver, phone, ann, bob):
    def waits():
        with hall.database.read() as connection:
            rows = connection.execute("SELECT due FROM outbox")
            return [due - hall.clock() > HOUR for (due,) in rows]

    receiver.status, receiver.headers = 429, {"Retry-After": "7200"}
    for games in 1, 2:
        game(bob, ann)
        phone.after(AWAY_SECONDS + 60)
        eventually(lambda games=games: waits() == [True] * games)
    assert len(receiver.posts) == 1
