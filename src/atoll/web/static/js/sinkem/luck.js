/** A finished season's luck and aim. It is costly, so the hall is asked only once it is opened. */

import { get, Refusal } from "../api.js";
import { el, personLink } from "../dom.js";
import { gettext } from "../language.js";

/** @type {Api<"Shooting">[] | undefined} */
let players;
let trouble = "";

/** @param {Api<"Shooting">} shooting @param {Api<"Recap">} recap It has the names as they are now. */
function row({ player, figures }, { ranking }) {
  const now = ranking.find((one) => one.player.id === player.id)?.player ?? player;
  const cells = figures.map((figure) => el("td", { class: "number" }, figure));
  return el("tr", {}, el("th", { scope: "row" }, personLink(now)), cells);
}

/** @param {Api<"Recap">} recap @param {string} path @param {() => void} redraw */
export function luckCard(recap, path, redraw) {
  /** @param {{currentTarget: HTMLDetailsElement}} toggled */
  async function ontoggle({ currentTarget: { open } }) {
    trouble = "";
    try {
      if (open) players ??= await get(path, { slow: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = `${error.message} ${gettext("Close this and open it to try again.")}`;
    }
    redraw();
  }
  const titles = [gettext("Hits"), gettext("Aim"), gettext("Luck")].map((words) =>
    el("th", { class: "number" }, words),
  );
  const status = !players && (trouble || gettext("Working out the odds of every shot..."));
  const rows = players?.map((one) => row(one, recap));
  return el(
    "details",
    { id: "luck", class: "card", ontoggle },
    el("summary", {}, el("b", {}, gettext("Luck or aim?"))),
    el("p", { class: "small muted" }, recap.page.about_luck),
    el("p", { role: "status" }, status),
    rows &&
      el(
        "table",
        { class: "small" },
        el("thead", {}, el("tr", {}, el("th", {}, gettext("Player")), titles)),
        el("tbody", { id: "luck-rows" }, rows),
      ),
  );
}
