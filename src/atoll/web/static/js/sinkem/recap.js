/** The recap above a season's replay: its winner, its race and its honours. */

import { actionButton } from "../actions.js";
import { el, icon, svg } from "../dom.js";
import { gettext } from "../language.js";
import { raceCard } from "./race.js";

const TROPHY =
  "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 4 5.5M17 6h3.5c0 3.5-1.5 5-4 5.5M12 15v5M8 20h8";

/** By the device's own sheet if it has one, which it never does on plain HTTP. @param {Api<"RecapPage">} page */
async function share({ title, sharing }) {
  const url = location.origin + location.pathname;
  try {
    return await navigator.share({ url, title });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  const { copyDialog } = await import("../share.js");
  copyDialog(gettext("Share this recap"), sharing, gettext("Link"), url);
}

/** @param {Api<"RecapHonour">} honour */
const honourItem = ({ title, feats, note }) =>
  el(
    "li",
    {},
    el("h3", {}, title),
    feats.map(({ name, text }) => el("p", {}, el("b", {}, name), " ", el("span", {}, text))),
    note && el("small", {}, note),
  );

/** @param {Api<"Recap">} recap @param {() => void} redraw @param {() => void} watchReplay */
export function recapParts(recap, redraw, watchReplay) {
  const { page } = recap;
  const hasResult = page.ranking.length > 0;
  const cup = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  const sharing = { class: "secondary", onclick: () => share(page) };
  return [
    el(
      "div",
      { class: "row spread heading" },
      el("h1", { id: "title" }, page.title),
      el(
        "nav",
        { class: "row", "aria-label": gettext("Seasons") },
        page.other_seasons.map((one) => actionButton(one, { look: "small" })),
      ),
    ),
    el(
      "section",
      { class: "card crowning", "aria-labelledby": "winner" },
      hasResult && el("span", { id: "trophy" }, svg("svg", cup, svg("path", { d: TROPHY }))),
      el("h2", { id: "winner" }, page.winner),
      el("p", { id: "outcome" }, page.outcome),
      el("p", { id: "facts", class: "muted small" }, page.facts),
      el(
        "div",
        { class: "row" },
        actionButton(page.play),
        page.sharing && el("button", sharing, icon("link"), gettext("Share")),
        page.has_shots &&
          el("button", { class: "quiet", onclick: watchReplay }, gettext("Watch the replay")),
      ),
    ),
    hasResult &&
      el(
        "div",
        { class: "columns" },
        raceCard(recap, redraw),
        page.honours.length > 0 &&
          el(
            "section",
            { id: "honours", class: "card stack", "aria-labelledby": "honours-title" },
            el("h2", { id: "honours-title" }, gettext("Honours")),
            el("ul", { class: "list honours" }, page.honours.map(honourItem)),
          ),
      ),
  ];
}
