/** Times that count by themselves, wherever they are put on the page. */

import { el } from "./dom.js";
import { gettext } from "./language.js";
import { serverNow } from "./live.js";

/** @param {number} seconds */
export function formatClock(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24)
    return gettext("{days}d {hours}h", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours) return gettext("{hours}h {minutes}m", { hours, minutes: minutes % 60 });
  return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {HTMLElement} element */
function tick(element) {
  const { until, since } = element.dataset;
  const seconds = until ? Math.ceil(Number(until) - serverNow()) : serverNow() - Number(since);
  const text = formatClock(Math.max(0, Math.floor(seconds)));
  if (element.textContent !== text) element.textContent = text;
  return element;
}

/** @param {number} time Unix seconds, by the server. */
export const timeUntil = (time) => tick(el("span", { class: "timer", "data-until": time }));

/** @param {number} time */
export const timeSince = (time) => tick(el("span", { class: "timer", "data-since": time }));

/** A presenter's sentence with its time running, as children for `el`. @param {Api<"Timer">} timer */
export const timed = ({ before, after, at, counts_up }) => [
  before,
  (counts_up ? timeSince : timeUntil)(at),
  after,
];

setInterval(() => {
  for (const element of document.querySelectorAll(".timer"))
    tick(/** @type {HTMLElement} */ (element));
}, 250);
