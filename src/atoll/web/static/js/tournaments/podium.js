/** How a tournament ended, and its first three places. */

import { el } from "../dom.js";
import { gettext } from "../language.js";

/** @param {Api<"PodiumStep">} step */
const drawStep = ({ place, label, points, names }) =>
  el(
    "li",
    { "data-place": place, class: names.length > 1 ? "shared" : null },
    names.map((name) => el("bdi", {}, name)),
    el("p", {}, el("b", {}, label), " ", points),
  );

/** @param {Api<"TournamentPage">} page @param {string | null} look */
export const result = ({ podium, ending }, look) =>
  ending &&
  el(
    "section",
    { id: "result", class: look, "aria-label": gettext("Result") },
    podium.length > 0 && el("ol", { id: "podium", class: "podium" }, podium.map(drawStep)),
    el("p", { id: "ending" }, ending),
  );
