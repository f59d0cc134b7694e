/** The account page's reminders: where they go, which kinds, and when not. */

import { act } from "./act.js";
import { get, post, request } from "./api.js";
import { byId, confirmDialog, el, fill, report, toast } from "./dom.js";
import { keepFresh, keepingInput } from "./fresh.js";
import { showScannedTopic, topicSteps } from "./ntfy.js";
import { heal, obstacle, turnOff, turnOn } from "./push.js";
import { session } from "./session.js";
import { describeDate } from "./words.js";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const kinds = [...byId("reminder-kinds").querySelectorAll("input")];
const quietFrom = byId("quiet-from", HTMLSelectElement);
const quietUntil = byId("quiet-until", HTMLSelectElement);

/** @type {Api<"Reminders"> | undefined} */
let settings;
/** Whose they are. @type {number | undefined} */
let owner;

for (const select of [quietFrom, quietUntil])
  for (let hour = 0; hour < 24; hour++) {
    const time = new Date(2000, 0, 1, hour).toLocaleTimeString([], { timeStyle: "short" });
    select.append(el("option", { value: hour }, time));
  }

async function load() {
  const { me } = session;
  const arriving = me?.id !== owner;
  if (arriving) byId("reminders").hidden = true;
  if (!me) {
    owner = undefined;
    return;
  }
  settings = await get("me/reminders");
  if (me.id !== session.me?.id) return;
  owner = me.id;
  show();
  // It was hidden when the browser looked for it.
  if (arriving && location.hash === "#reminders") byId("reminders").scrollIntoView();
}

// Only a sign-out or a ban is refused here, and session.js tells of those.
const page = keepFresh(load, { onRefusal: () => {} });
// Apart, since a push service can be slow to answer.
keepFresh(() => session.me && heal(session.me.id).then(page.reload));

function show() {
  if (!settings) return;
  const { devices, quiet_from, quiet_until, timezone, ntfy_server, ntfy_qr_code } = settings;
  const why = obstacle();
  const on = !why && devices.some((device) => device.this_one);
  byId("reminders").hidden = false;
  fill(byId("push-obstacle"), why).hidden = !why;
  // With ntfy to turn to, it is no dead end.
  byId("push-obstacle").className = ntfy_server ? "muted small" : "notice";
  byId("push-on").hidden = on || !!why;
  byId("push-is-on").hidden = !on;
  byId("devices").hidden = byId("reminder-choices").hidden = !devices.length;
  byId("no-ntfy").hidden = !!ntfy_server;
  byId("ntfy-offer").hidden = !ntfy_server || !!ntfy_qr_code;
  byId("ntfy-on").classList.toggle("primary", !!why);
  byId("quiet-zone").textContent =
    quiet_from === quiet_until
      ? "No hour is quiet."
      : `In ${timezone.replaceAll("_", " ")} time. A reminder waits until they are over.`;
  fill(byId("use-zone"), `Use ${ZONE.replaceAll("_", " ")} time`).hidden = timezone === ZONE;
  keepingInput(() => {
    fill(byId("devices"), devices.map(deviceRow));
    showChoices();
  }, byId("reminders"));
  showTopic();
}

function showChoices() {
  for (const box of kinds) box.checked = !!settings?.kinds.some((kind) => kind === box.value);
  quietFrom.value = `${settings?.quiet_from}`;
  quietUntil.value = `${settings?.quiet_until}`;
}

function showTopic() {
  const url = settings?.devices.find((device) => device.url)?.url;
  const picture = byId("ntfy-qr", HTMLImageElement);
  byId("ntfy-topic").hidden = !url;
  if (!url || !settings?.ntfy_qr_code || picture.src === settings.ntfy_qr_code) return;
  picture.src = settings.ntfy_qr_code;
  fill(byId("ntfy-steps"), topicSteps(url));
}

/** @param {Api<"Device">} device */
function deviceRow({ id, kind, label, created, this_one }) {
  const path = `me/reminders/devices/${id}`;
  const name = kind === "ntfy" ? "The ntfy app" : label;
  const test = change(async () => {
    await post(`${path}/test`);
    toast("Sent. It should show in a moment.");
  });
  const remove = change(async () => {
    const detail = "Reminders to it stop. A new topic has to be added to the app again.";
    if (kind === "ntfy" && !(await confirmDialog("Remove your topic?", detail, "Remove"))) return;
    await request("DELETE", path);
    if (this_one) await turnOff();
    byId("reminders").focus({ preventScroll: true });
  });
  /** @param {string} verb @param {string} look @param {(event: Event) => unknown} onclick */
  const button = (verb, look, onclick) =>
    el(
      "button",
      { id: `${verb}-${id}`, class: look, onclick, "aria-label": `${verb} ${name}` },
      verb,
    );
  const since = `Since ${describeDate(new Date(created * 1000))}`;
  return el(
    "li",
    { class: "row" },
    el(
      "div",
      { class: "grow" },
      el("b", {}, el("bdi", {}, name)),
      el("p", { class: "muted small" }, this_one ? "This device" : since),
    ),
    button("Test", "small", test),
    button("Remove", "small danger", remove),
  );
}

/** Even a failure may change things: a permission is denied, a device dropped. @param {() => unknown} task */
function change(task) {
  return act(async () => {
    try {
      await task();
    } finally {
      page.reload();
    }
  });
}

let saving = Promise.resolve();

/** One after another, so that the last choice made is the one kept. @param {object} choices */
function save(choices) {
  saving = saving.then(async () => {
    try {
      await request("PUT", "me/reminders", choices);
      toast("Saved.");
      page.reload();
    } catch (error) {
      showChoices();
      report(error);
    }
  });
}

byId("push-on").onclick = change(async () => {
  if (!settings || !owner) return;
  const button = byId("push-on");
  const words = button.textContent;
  button.textContent = "Turning on…";
  await turnOn(owner, settings.push_key).finally(() => fill(button, words));
  byId("reminders").focus({ preventScroll: true });
});

byId("ntfy-on").onclick = change(async () => {
  await post("me/reminders/ntfy", { timezone: ZONE });
  await page.reload();
  byId("ntfy-topic", HTMLDetailsElement).open = true;
  byId("ntfy-topic").querySelector("summary")?.focus();
});

byId("reminder-kinds").onchange = () =>
  save({ kinds: kinds.filter((box) => box.checked).map((box) => box.value) });
quietFrom.onchange = () => save({ quiet_from: Number(quietFrom.value) });
quietUntil.onchange = () => save({ quiet_until: Number(quietUntil.value) });
byId("use-zone").onclick = () => save({ timezone: ZONE });

addEventListener("hashchange", showScannedTopic);
showScannedTopic();
