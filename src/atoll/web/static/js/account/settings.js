/** The account page's settings: reminders, hiding from other players, and those who are blocked. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { post, request } from "../api.js";
import { el, icon, personLink, report, toast } from "../dom.js";
import { describeDate, gettext } from "../language.js";
import { command } from "../live.js";
import { topicSteps } from "../ntfy.js";
import { obstacle, turnOff, turnOn } from "../push.js";
import { card, focusOn, line, list, row, small } from "./parts.js";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

let saving = Promise.resolve();
let topicIsNew = false;

/**
 * A form that is saved at each change. Saves go one after another, so that the last choice made is
 * the one kept, and the player's feed then brings the page up to date.
 * @param {(form: HTMLFormElement, name: string) => () => Promise<string>} read Gives the save, which says how it went.
 * @param {(Node | false)[]} children
 */
function savedOnChange(read, ...children) {
  /** @param {{currentTarget: HTMLFormElement, target: HTMLInputElement}} changed */
  const onchange = ({ currentTarget: form, target }) => {
    saving = saving.then(read(form, target.name)).then(toast, (error) => {
      form.reset();
      report(error);
    });
  };
  return el("form", { class: "stack", onchange }, children);
}

/** @param {Api<"AccountPage">} account */
export function privacyCard({ hidden, blocked }) {
  /** @param {HTMLFormElement} form */
  const read =
    ({ hide: { checked } }) =>
    async () => {
      await command({ do: "hide", hidden: checked });
      return checked ? gettext("You are hidden.") : gettext("Others can see when you are online.");
    };
  const hide = el("input", { type: "checkbox", name: "hide", checked: hidden });
  const rows = blocked.map((one) =>
    row(one.id, personLink(one), "", actionButton(one.action, { look: "small" })),
  );
  const nobody = gettext(
    "Nobody. To stop a player's challenges and messages, block them on their profile.",
  );
  return card(
    "privacy",
    gettext("Other players"),
    savedOnChange(
      read,
      el("label", { class: "check" }, hide, gettext("Hide me from who is online")),
    ),
    small(gettext("A table still shows who has it open.")),
    el("h3", {}, gettext("Blocked")),
    list("blocked", rows) || el("p", { id: "none-blocked", class: "muted" }, nobody),
  );
}

/** @param {Api<"Reminders">} settings @param {number} player */
export function remindersCard(settings, player) {
  const { devices, ntfy_server, ntfy_qr_code, push_key, page } = settings;
  const why = obstacle();
  const topic = devices.find((device) => device.url)?.url;
  const pushOn = act(() => turnOn(player, push_key).then(() => focusOn("#reminders")));
  const ntfyOn = act(async () => {
    await post("me/reminders/ntfy", { timezone: ZONE });
    topicIsNew = true;
    focusOn("#ntfy-topic summary"); // untranslated
  });
  return card(
    "reminders",
    gettext("Reminders"),
    line(
      "muted",
      gettext(
        "A nudge when a game waits for you and no page is open. There are few, and you set the quiet hours.",
      ),
    ),
    // With ntfy to turn to, an obstacle is no dead end.
    why
      ? el("p", { id: "push-obstacle", class: ntfy_server ? "muted small" : "notice" }, why)
      : devices.some((device) => device.this_one)
        ? el(
            "p",
            { id: "push-is-on" },
            icon("bell"),
            " ",
            gettext("Reminders are on for this device."),
          )
        : el("button", { class: "primary", onclick: pushOn }, gettext("Remind me on this device")),
    list("devices", page.devices.map(deviceRow)),
    topic && ntfy_qr_code
      ? topicDetails(topic, ntfy_qr_code, page.topic_warning)
      : ntfy_server &&
          el(
            "div",
            { class: "row" },
            line("muted", gettext("The free ntfy app can bring them to any phone.")),
            el(
              "button",
              { class: why && "primary", onclick: ntfyOn },
              gettext("Remind me through ntfy"),
            ),
          ),
    devices.length > 0 && choices(settings),
    !ntfy_server &&
      small(
        gettext(
          "The ntfy app could bring reminders to any phone, but this hall's operator has named no ntfy server.",
        ),
      ),
  );
}

/** @param {Api<"DeviceRow">} device */
function deviceRow({ id, name, created, this_one, test, remove }) {
  const path = `me/reminders/devices/${id}`;
  const run = async () => {
    await request("DELETE", path);
    if (this_one) await turnOff();
    focusOn("#reminders");
  };
  return row(
    id,
    name,
    this_one ? gettext("This device") : gettext("Since {date}", { date: describeDate(created) }),
    actionButton(test, { look: "small", run: () => post(`${path}/test`) }),
    actionButton(remove, { look: "small", run }),
  );
}

/** @param {string} url @param {string} src Of its QR code. @param {string} warning */
function topicDetails(url, src, warning) {
  const picture = el("img", { id: "ntfy-qr", src, alt: gettext("QR code of your topic") });
  return el(
    "details",
    { id: "ntfy-topic", open: topicIsNew },
    el("summary", {}, gettext("Add your topic to the ntfy app")),
    el(
      "div",
      { class: "stack" },
      el(
        "div",
        { class: "ntfy-ways" },
        el("p", {}, picture, gettext("Scan with a phone")),
        el("div", { id: "ntfy-steps", class: "stack" }, topicSteps(url)),
      ),
      small([gettext("Then press Test."), " ", warning]),
    ),
  );
}

/** @param {string} name @param {string} label @param {number} value */
function hourField(name, label, value) {
  const hours = Array.from({ length: 24 }, (_, hour) => {
    const time = new Date(2000, 0, 1, hour).toLocaleTimeString([], { timeStyle: "short" });
    return el("option", { value: hour }, time);
  });
  return el("label", { class: "field" }, label, el("select", { name, value }, hours));
}

/** @param {Api<"Reminders">} settings */
function choices({ quiet_from, quiet_until, timezone, page }) {
  /** @param {object} changes */
  const save = (changes) => request("PUT", "me/reminders", changes).then(() => gettext("Saved."));
  /** @param {HTMLFormElement} form @param {string} name */
  const read = (form, name) => {
    const entries = new FormData(form);
    const value = name === "kinds" ? entries.getAll(name) : Number(entries.get(name));
    return () => save({ [name]: value });
  };
  const switches = page.switches.map(({ kind, label, when, on }) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", name: "kinds", value: kind, checked: on }),
      el("span", {}, label, " ", el("small", {}, when)),
    ),
  );
  const useZone = el(
    "button",
    { class: "small", type: "button", onclick: act(() => save({ timezone: ZONE })) },
    gettext("Use {zone} time", { zone: ZONE.replaceAll("_", " ") }),
  );
  return savedOnChange(
    read,
    el("fieldset", { id: "reminder-kinds" }, el("legend", {}, gettext("Remind me of")), switches),
    el(
      "fieldset",
      { class: "stack" },
      el("legend", {}, gettext("Quiet hours")),
      el(
        "div",
        { class: "row" },
        hourField("quiet_from", gettext("From"), quiet_from),
        hourField("quiet_until", gettext("Until"), quiet_until),
      ),
      el(
        "div",
        { class: "row" },
        el("p", { id: "quiet-zone", class: "muted small" }, page.quiet_hours),
        timezone !== ZONE && useZone,
      ),
    ),
  );
}
