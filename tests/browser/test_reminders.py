"""Reminders in a browser. No real push service is asked: a stand-in on loopback takes its place."""

import json
import re

import pytest
import segno
from playwright.sync_api import expect

from atoll.hall.notifications.reminders import push
from atoll.hall.notifications.reminders.jobs import AWAY_SECONDS
from atoll.hall.notifications.reminders.sender import PUSH_KEY
from atoll.store import hall_settings, nodes
from tests.browser.atoms import headline
from tests.browser.pages import LAN_NAME, PHONE, REFUSED, SERVER_DOWN, assert_accessible, command
from tests.support.programs import run
from tests.support.servers import eventually

# Each subscription takes the next of `offered`.
PUSH_SERVICE = """if (self.PushManager) {
  const current = () => localStorage.subscription && {
    ...JSON.parse(localStorage.subscription),
    toJSON() { return { endpoint: this.endpoint, keys: { p256dh: this.p256dh, auth: this.auth } } },
    unsubscribe: async () => localStorage.removeItem("subscription"),
  };
  PushManager.prototype.getSubscription = async () => current() ?? null;
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    localStorage.taken = Number(localStorage.taken ?? 0) + 1;
    localStorage.subscription = JSON.stringify({ ...%s[localStorage.taken - 1], key });
    return current();
  };
}"""
SHOWN = "async () => (await registration.getNotifications()).map((one) => [one.title, one.body])"
# Only a real click lets a worker open or focus a window, so this notes what it asks for.
CLICK = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  let asked, done;
  clients.openWindow = async (url) => { asked = ["open", url] };
  WindowClient.prototype.focus = async function () { asked = ["focus", this.url] };
  event.waitUntil = (work) => { done = work };
  dispatchEvent(event);
  await done;
  return asked;
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def button(page, name):
    return page.get_by_role("button", name=name)


@pytest.fixture
def subscriptions(receiver):
    return [receiver.browser() for _ in range(5)]


def turn_on(visitors, url, subscriptions):
    page = visitors.new(url, "Ann", permissions=["notifications"], timezone_id="Asia/Tokyo")
    page.add_init_script(PUSH_SERVICE % json.dumps([one.subscription for one in subscriptions]))
    page.goto("account#reminders")
    button(page, "Remind me on this device").click()
    expect(page.get_by_text("Reminders are on for this device")).to_be_visible()
    return page


def settings(page):
    return page.request.get("api/v1/me/reminders").json()


def test_a_push_shows_and_its_click_opens_the_game_under_a_sub_path(
    visitors, open_hall, subscriptions
):
    hall = open_hall(f"http://{LAN_NAME}/hall")
    url, bob = f"{hall.url}/hall/", hall.client("Bob")
    page = turn_on(visitors, url, subscriptions)
    expect(page.locator("#quiet-zone")).to_contain_text("Asia/Tokyo")
    page.get_by_label("Ships lost").uncheck()
    page.locator("[name=quiet_from]").select_option("8")
    expect(page.get_by_text("No hour is quiet")).to_be_visible()
    chosen = settings(page)
    assert chosen["kinds"] == ["turn", "shots", "season"]
    assert_accessible(page)

    table = bob.do("create_table")["table"]
    command(page, url, "sit", table=table)
    bob.do("place", table=table, square="A0")
    hall.wait(AWAY_SECONDS + 60)
    [payload] = eventually(lambda: subscriptions[0].shown(chosen["push_key"]))

    tools, found = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    [registration, *_] = eventually(lambda: page.evaluate("1") and found)
    assert registration["scopeURL"] == url
    [worker] = page.context.service_workers

    def deliver(data):
        to = {"origin": hall.url, "registrationId": registration["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", {**to, "data": data})
        # Chromium forgets a notification that is asked after before it has been drawn.
        return eventually(lambda: worker.evaluate("self.drawn?.splice(0).length")) and (
            worker.evaluate(SHOWN)
        )

    worker.evaluate("""() => {
      const show = registration.showNotification.bind(registration);
      self.drawn = [];
      registration.showNotification = (...given) => show(...given).then(() => drawn.push(1));
    }""")
    assert deliver(json.dumps(payload)) == [["Atoms", "Your turn against Bob."]]
    assert worker.evaluate(CLICK) == ["open", f"{url}t/{table}"]
    page.goto(f"t/{table}")
    expect(headline(page)).to_have_text("Your turn")
    deliver(json.dumps(payload))
    assert worker.evaluate(CLICK) == ["focus", page.url]
    assert deliver("not JSON") == [["Atoll", "Something waits for you."]]

    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], url)
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {one["errorId"] for one in obstacles} <= {"in-incognito"}
    assert page.evaluate("caches.keys()") == []
    visitors.allow(f"{SERVER_DOWN}|status of 503")
    hall.kill()
    page.reload()
    expect(headline(page)).to_have_text("Can't reach the hall")
    hall.start()
    page.get_by_role("link", name="Try now").click()
    expect(headline(page)).to_have_text("Your turn")


def test_a_tab_that_stays_hidden_holds_back_no_reminder(visitors, hall, subscriptions):
    def present():
        with hall.database.read() as connection:
            return list(nodes.present(connection, table).values())

    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    page, bob = turn_on(visitors, hall.url, subscriptions), hall.client("Bob")
    page.request.put("api/v1/me/reminders", data={"quiet_from": 0, "quiet_until": 0})
    table = bob.do("create_table")["table"]
    command(page, f"{hall.url}/", "sit", table=table)
    page.clock.install()
    page.goto(f"t/{table}")
    eventually(lambda: present() == ["Ann"])
    set_hidden(True)
    page.clock.fast_forward(61_000)
    eventually(lambda: present() == [])
    bob.do("place", table=table, square="A0")
    expect(headline(page)).to_have_text("Your turn")
    hall.wait(AWAY_SECONDS + 60)
    [shown] = eventually(lambda: subscriptions[0].shown(settings(page)["push_key"]))
    assert shown["text"] == "Your turn against Bob."
    set_hidden(False)
    eventually(lambda: present() == ["Ann"])


def test_a_subscription_heals_unless_it_was_removed(visitors, hall, receiver, subscriptions):
    visitors.allow(f"{REFUSED}|status of 5")
    page = turn_on(visitors, hall.url, subscriptions)

    def comes_to(number):
        page.goto("leaders")
        stored = "localStorage[`atoll-push-${location.origin}/`]"
        page.wait_for_function(f"() => {stored}.includes('/push/{number}')")
        now = settings(page)
        [device] = now["devices"]
        assert page.request.post(f"api/v1/me/reminders/devices/{device['id']}/test").ok
        assert len(subscriptions[number].shown(now["push_key"])) == 1
        assert json.loads(page.evaluate("localStorage.subscription"))["key"] == now["push_key"]
        return device["id"]

    page.goto("about:blank")
    receiver.status = 410
    page.request.post(f"api/v1/me/reminders/devices/{settings(page)['devices'][0]['id']}/test")
    assert settings(page)["devices"] == []
    receiver.status = 201
    comes_to(1)
    with hall.database.write() as connection:
        hall_settings.put(connection, PUSH_KEY, push.new_key())
    comes_to(2)
    page.evaluate("localStorage.removeItem('subscription')")
    device = comes_to(3)

    assert page.request.delete(f"api/v1/me/reminders/devices/{device}").ok
    page.goto("account")
    page.wait_for_function("() => localStorage.taken == 5 && !localStorage.subscription")
    expect(button(page, "Remind me on this device")).to_be_visible()
    assert settings(page)["devices"] == []


def test_the_page_says_why_push_is_unavailable_and_offers_ntfy(visitors, hall, receiver):
    denied = visitors.new(hall.url, "Bob", permissions=[])
    iphone = visitors.new(hall.url, "Cy", user_agent=IPHONE)
    iphone.add_init_script(
        "delete window.PushManager; Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
    )
    for page, why in (denied, "are blocked"), (iphone, "Add to Home Screen"):
        page.goto("account")
        expect(page.locator("#push-obstacle")).to_contain_text(why)
        expect(button(page, "Remind me")).to_have_count(0)

    page = visitors.new(hall.url, "Ann", viewport=PHONE)
    lan = visitors.new(f"http://{LAN_NAME}:{hall.port}", viewport=PHONE)
    lan.context.add_cookies([{**one, "domain": LAN_NAME} for one in page.context.cookies()])
    lan.goto("account#reminders")
    expect(lan.get_by_text("This hall is on plain HTTP")).to_be_in_viewport()
    expect(lan.get_by_text("named no ntfy server")).to_be_visible()
    assert not run("admin", "ntfy", receiver.url).returncode
    lan.reload()
    button(lan, "Remind me through ntfy").click()
    expect(lan.get_by_alt_text("QR code")).to_be_visible()
    topic = lan.get_by_role("textbox", name="Topic").input_value()
    expect(lan.get_by_role("link", name="Open in the ntfy app")).to_have_attribute(
        "href", re.compile(f"^ntfy://127.0.0.1:{receiver.server_port}/{topic}.*secure=false")
    )
    button(lan, "Test The ntfy app").click()
    expect(lan.get_by_text("Sent.")).to_be_visible()
    assert [message["topic"] for message in receiver.ntfy()] == [topic]
    assert_accessible(lan)
    scanned = f"account#ntfy={receiver.url}/{topic}"
    code = segno.make(f"http://{LAN_NAME}:{hall.port}/{scanned}", micro=False)
    picture = code.svg_data_uri(light="white", omitsize=True)
    expect(lan.get_by_alt_text("QR code")).to_have_attribute("src", picture)
    stranger = visitors.new(hall.url, viewport=PHONE)
    stranger.goto(scanned)
    expect(stranger.get_by_role("dialog").get_by_role("textbox")).to_have_value(topic)
    button(lan, "Remove The ntfy app").click()
    lan.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(button(lan, "Remind me through ntfy")).to_be_visible()
