/** How a battle ended, with each player's luck and aim. */

import { actionButton } from "../actions.js";
import { get, Refusal } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { leaguePath } from "./league-access.js";

/** By season. Null while it is being worked out. @type {Map<number, Api<"Shooting">[] | null>} */
const shooting = new Map();

/** @param {number} season @param {() => void} redraw */
async function askForLuck(season, redraw) {
  shooting.set(season, null);
  try {
    shooting.set(season, await get(`${leaguePath}/seasons/${season}/luck`, { slow: true }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shooting.set(season, []); // The recap has it too, and says why if it fails again.
  }
  redraw();
}

/**
 * @param {Api<"League">} league @param {Api<"BattlePage">} page
 * @param {Record<string, import("../actions.js").Run>} runs @param {() => void} redraw
 */
export function result({ season, zones }, { title, status, notice, actions = [] }, runs, redraw) {
  if (!shooting.has(season)) askForLuck(season, redraw);
  const figures = shooting.get(season);
  const rows = zones
    .toSorted((a, b) => a.place - b.place)
    .map(({ player, score }) => {
      const own = figures?.find((one) => one.player.id === player.id)?.figures.slice(1);
      const unknown = figures ? "–" : "…";
      return el(
        "tr",
        { "data-key": player.id },
        el("th", { scope: "row" }, el("bdi", {}, player.name)),
        [score, ...(own ?? [unknown, unknown])].map((one) => el("td", { class: "number" }, one)),
      );
    });
  const titles = [gettext("Score"), gettext("Aim"), gettext("Luck")];
  const head = titles.map((words) => el("th", { class: "number" }, words));
  return el(
    "section",
    { id: "result", class: "result stack", "aria-labelledby": "result-title" },
    el("div", {}, el("h1", { id: "result-title" }, title), el("p", {}, status)),
    el(
      "table",
      { class: "small" },
      el("thead", {}, el("tr", {}, el("th", {}, gettext("Player")), head)),
      el("tbody", { id: "luck-rows" }, rows),
    ),
    el("p", { id: "again", role: "status" }, el("b", {}, notice)),
    el(
      "div",
      { class: "row choices-of-battle" },
      actions.map((one) =>
        actionButton(one, { run: runs[one.name], look: one.tone === "main" ? "large" : "small" }),
      ),
    ),
  );
}
