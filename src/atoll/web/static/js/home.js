/** The front page: what waits for the player, and one tap into either game. */

import { act } from "./act.js";
import { hallUrl } from "./api.js";
import { showDemo } from "./atoms/demo.js";
import { inviteFriend, playBot } from "./atoms/quick-play.js";
import { playSomeone } from "./atoms/seek.js";
import { byId, el, icon, report } from "./dom.js";
import { onInbox } from "./inbox.js";
import { gettext } from "./language.js";
import { patch } from "./patch.js";
import { onSession, session } from "./session.js";
import { seekBattle, startBattle } from "./sinkem/start-battle.js";

/** @type {Record<Api<"InboxEntry">["kind"], string>} */
const ICONS = {
  your_turn: "play",
  round: "play",
  challenge: "person",
  rematch: "again",
  shots_left: "target",
  enter_fleet: "flag",
  backup: "download",
  reports: "flag",
  asking: "person",
};

/** By their buttons' names. @type {Record<string, () => unknown>} */
const STARTS = {
  bot: playBot,
  someone: playSomeone,
  invite: inviteFriend,
  battle: startBattle,
  rival: seekBattle,
};

/** @param {Api<"InboxEntry">} entry */
const row = ({ kind, text, url }) =>
  el(
    "li",
    { "data-key": url },
    el("a", { href: url }, icon(ICONS[kind]), el("bdi", {}, text), icon("next")),
  );

/** @param {Api<"InboxEntry">[]} entries */
const inboxCard = (entries) =>
  el(
    "section",
    { class: "card stack", "aria-labelledby": "inbox-title" },
    el(
      "div",
      { class: "row spread" },
      el("h2", { id: "inbox-title" }, gettext("Waiting for you")),
      el(
        "a",
        { class: "button quiet small", href: hallUrl("account#reminders") },
        icon("bell"),
        gettext("Reminders"),
      ),
    ),
    el("ul", { class: "list stack" }, entries.map(row)),
  );

function firstStep() {
  if (session.banned) return "";
  if (session.me) return gettext("Send a link and a friend is in.");
  if (!session.registration_open) return gettext("Sign in to play.");
  return gettext("Pick a name and play. Send a link and a friend is in.");
}

const buttons = document.querySelectorAll(".game button");

function drawStarts() {
  // A hall's own welcome takes the place of this one.
  const step = document.getElementById("first-step");
  if (step) patch(step, firstStep());
  for (const button of buttons) button.setAttribute("aria-disabled", `${!!session.banned}`);
}

onInbox((entries) => patch(byId("inbox"), entries.length > 0 && inboxCard(entries)));
onSession(drawStarts);
drawStarts();
for (const button of buttons) {
  const start = STARTS[button.getAttribute("name") ?? ""];
  button.addEventListener(
    "click",
    act(() => start()),
  );
}
showDemo(byId("demo"), byId("demo-frame")).catch(report);
