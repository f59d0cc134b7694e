/** What waits for the player, and its count in the header, the tab and the app's badge. */

import { byId } from "./dom.js";
import { gettext, ngettext } from "./language.js";
import { watch } from "./live.js";
import { hallName, setWaiting } from "./title.js";

const tabIcon = byId("tab-icon", HTMLLinkElement);
const logo = tabIcon.href;

/** @type {Api<"InboxEntry">[]} */
let entries = [];
/** @type {Set<(entries: Api<"InboxEntry">[]) => void>} */
const listeners = new Set();
let stop = () => {};
/** @type {Promise<typeof import("./summons.js")> | undefined} */
let summons;

/** Calls `listener` now, and after each change. @param {(entries: Api<"InboxEntry">[]) => void} listener */
export function onInbox(listener) {
  listeners.add(listener);
  listener(entries);
}

/** Starts afresh, for the account that the socket now has. @param {boolean} signedIn */
export function followInbox(signedIn) {
  stop();
  // The badge outlives a page, so it stays as it was until the hall has said.
  if (entries.length || !signedIn) show([]);
  const read = (/** @type {Frame} */ frame) => frame.type === "inbox" && show(frame.entries);
  // Only a sign-out or a ban is refused, and session.js tells of those.
  stop = signedIn ? watch({ inbox: true }, read, () => {}) : () => {};
}

/** @param {Api<"InboxEntry">[]} latest */
function show(latest) {
  entries = latest;
  const n = entries.length;
  const short = n > 9 ? "9+" : `${n}`;
  // Drawn by the style sheet, so that the link's words stay the start of its label.
  byId("inbox-count").dataset.count = n ? short : "";
  const hall = hallName ?? "";
  const waiting = ngettext(
    "{hall} home, {count} waiting for you",
    "{hall} home, {count} waiting for you",
    n,
    { hall },
  );
  byId("brand").setAttribute("aria-label", n ? waiting : gettext("{hall} home", { hall }));
  setWaiting(n);
  tabIcon.href = n ? `data:image/svg+xml,${encodeURIComponent(numbered(short))}` : logo;
  navigator.setAppBadge?.(n).catch(() => {});
  for (const listener of listeners) listener(entries);
  if (summons || entries.some(isUrgent)) {
    summons ??= import("./summons.js");
    summons.then(({ summon }) => summon(entries.filter(isUrgent)));
  }
}

/** @param {Api<"InboxEntry">} entry */
const isUrgent = ({ begun, kind }) => begun || kind === "challenge";

/** @param {string} number */
const numbered = (number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="14.5" fill="#ff8366" stroke="#0b3a5e" stroke-width="3"/><text x="16" y="23" text-anchor="middle" font-family="sans-serif" font-size="20" font-weight="bold" fill="#07203a">${number}</text></svg>`; // untranslated
