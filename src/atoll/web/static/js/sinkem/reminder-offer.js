/** One line that offers reminders to a player with a fleet, until they follow it or close it. */

import { get, hallUrl } from "../api.js";
import { byId, el, icon } from "../dom.js";
import { gettext } from "../language.js";
import { recallForPlayer, rememberForPlayer } from "../session.js";

const ANSWERED = "reminders-offered";

/** On plain HTTP there is only ntfy, if the operator has named a server. @type {boolean | undefined} */
let available = isSecureContext || undefined;

/** @param {() => void} redraw */
export function reminderOffer(redraw) {
  if (recallForPlayer(ANSWERED)) return false;
  if (available === undefined) askForNtfy().then(redraw);
  if (!available) return false;
  const answer = () => rememberForPlayer(ANSWERED, true);
  function close() {
    answer();
    redraw();
    byId("main").focus({ preventScroll: true });
  }
  return el(
    "p",
    { id: "reminder-offer", class: "offer muted small" },
    el(
      "span",
      { class: "grow" },
      gettext("Unspent shots are lost when the day ends."),
      " ",
      el("a", { href: hallUrl("account#reminders"), onclick: answer }, gettext("Get a reminder")),
    ),
    el(
      "button",
      { class: "icon-button", "aria-label": gettext("No reminders, thanks"), onclick: close },
      icon("close"),
    ),
  );
}

async function askForNtfy() {
  available = false;
  // An offer that fails to show is made on the next visit.
  available = !!(await get("me/reminders").catch(() => null))?.ntfy_server;
}
