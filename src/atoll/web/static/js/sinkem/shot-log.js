/** The latest shots in words, newest first. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { named } from "./words.js";
import { markPicture } from "./zone-art.js";

export const LOG_LENGTH = 20;

/**
 * @param {import("../dom.js").Attributes} about @param {Api<"Shot">[]} shots Oldest first.
 * @param {number} [me] @param {Api<"Zone">[]} [zones] Their refits are told too, among the shots.
 */
export function shotList(about, shots, me, zones = []) {
  /** @param {Api<"Zone">} zone */
  const refit = ({ player }) =>
    player.id === me
      ? gettext("You hid a new fleet.")
      : gettext("{name} hid a new fleet.", { name: named(player) });
  const lines = shots.flatMap(({ n, target, result, text, points }) => [
    el(
      "li",
      { "data-key": n, class: target.id === me && result !== "miss" ? "at-me" : null },
      markPicture(result),
      el("span", { class: "grow" }, text),
      points > 0 && el("b", {}, `+${points}`),
    ),
    ...zones
      .filter(({ former }) => former.some(({ replaced_after }) => replaced_after === n))
      .map((zone) => el("li", { class: "refit" }, refit(zone))),
  ]);
  return el(
    "ol",
    { ...about, class: "shots", tabindex: 0, "data-empty": gettext("No shots yet.") },
    lines.reverse(),
  );
}

/** @param {Api<"Shot">[]} shots @param {number} [me] @param {Api<"Zone">[]} [zones] */
export const shotsCard = (shots, me, zones) =>
  el(
    "section",
    { id: "shots-card", class: "card stack", "aria-labelledby": "shots-title" },
    el("h2", { id: "shots-title" }, gettext("Latest shots")),
    shotList({ id: "shots", "aria-label": gettext("Shots, newest first") }, shots, me, zones),
  );
