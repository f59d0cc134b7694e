/** The strip that says where the player stands: shots left, and the time to the next day. */

import { el } from "../dom.js";
import { timed } from "../timer.js";
import { shotsLeft } from "./words.js";

const MOST_PIPS = 10;

/**
 * The count of shots is the league's own, which runs ahead of the hall's words after a shot.
 * @param {Api<"LeagueToday">} today @param {Api<"League">} league @param {import("../patch.js").Child[]} buttons
 */
export function todayStrip(
  { armed, status, countdown, note },
  { shots_left, options },
  ...buttons
) {
  const length = armed && options.shots <= MOST_PIPS ? options.shots : 0;
  const pips = Array.from({ length }, (_, n) => el("i", { class: n < shots_left ? null : "lost" }));
  return el(
    "div",
    { id: "today", class: "today" },
    el("span", { class: "shot-pips" }, pips),
    el("b", { id: "shots-status" }, armed ? shotsLeft(shots_left) : status),
    el(
      "span",
      { id: "countdown", class: "muted small", role: "timer" },
      countdown ? timed(countdown) : note,
    ),
    buttons,
  );
}
