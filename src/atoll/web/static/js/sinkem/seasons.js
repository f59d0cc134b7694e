/** The table of a league's finished seasons, and its all-time standings. */

import { actionButton } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { byId, el, personLink } from "../dom.js";
import { gettext, ngettext, pgettext } from "../language.js";
import { patch } from "../patch.js";
import { setTitle } from "../title.js";
import { leaguePath, showRefusal } from "./league-access.js";
import { keepLeagueFresh } from "./league-watch.js";

const SHOWN_AT_FIRST = 10;
// Little changes here, while the running season may be busy.
const REST_MS = 3000;

/** The tables that the person has asked to see whole. @type {Set<string>} */
const unfolded = new Set();

/** @param {Api<"AllTimeRow">} career */
const standingRow = ({ id, label, own, place, won, points }) =>
  el(
    "tr",
    { class: own ? "me" : null, "data-key": id },
    el("td", {}, el("span", { class: "place", "data-place": place }, place)),
    el("td", {}, personLink({ id, name: label })),
    el("td", { class: "number" }, won),
    el("td", { class: "number" }, points),
  );

/** @param {number} league @param {Api<"FinishedSeasonRow">} season */
const seasonRow = (league, { number, title, dates, result, players }) =>
  el(
    "tr",
    { "data-key": number },
    el(
      "th",
      { scope: "row" },
      el("a", { href: hallUrl(`l/${league}/seasons/${number}`) }, title),
      el("small", {}, dates),
    ),
    el("td", {}, result),
    el("td", { class: "number" }, players),
  );

/** @param {Api<"SeasonTable">} table */
function draw(table) {
  const { title, running, play, none_yet, seasons, standings } = table.page;

  /**
   * A long table shows its first rows and the player's own, with a button for the rest.
   * @param {string} id @param {string} heading @param {string[]} columns Figures follow the first two.
   * @param {HTMLElement[]} rows @param {string} showAll
   */
  function card(id, heading, columns, rows, showAll) {
    const shown = rows.filter(
      (row, at) => unfolded.has(id) || at < SHOWN_AT_FIRST || row.className,
    );
    const titles = columns.map((words, at) => el("th", { class: at > 1 ? "number" : null }, words));
    const onclick = () => {
      unfolded.add(id);
      draw(table);
      byId(id).querySelectorAll("a")[SHOWN_AT_FIRST].focus();
    };
    return el(
      "section",
      { class: "card stack", "data-key": id, "aria-label": heading },
      el("h2", {}, heading),
      el(
        "table",
        { id, class: id === "standings" ? "leaders" : null },
        el("thead", {}, el("tr", {}, titles)),
        el("tbody", {}, shown),
      ),
      shown.length < rows.length && el("button", { class: "quiet", onclick }, showAll),
    );
  }

  setTitle(title);
  patch(
    byId("all-seasons"),
    el(
      "div",
      { class: "row spread" },
      el("div", {}, el("h1", { id: "title" }, title), el("p", { class: "muted" }, running)),
      actionButton(play),
    ),
    none_yet
      ? el("p", { class: "empty" }, none_yet)
      : el(
          "div",
          { class: "columns" },
          standings.length > 0 &&
            card(
              "standings",
              gettext("All-time standings"),
              [gettext("Place"), gettext("Player"), pgettext("column", "Won"), gettext("Points")],
              standings.map(standingRow),
              ngettext("Show all {count} player", "Show all {count} players", standings.length),
            ),
          card(
            "seasons",
            gettext("Seasons"),
            [gettext("Season"), gettext("Result"), gettext("Players")],
            seasons.map((one) => seasonRow(table.id, one)),
            ngettext("Show all {count} season", "Show all {count} seasons", seasons.length),
          ),
        ),
  );
}

async function load() {
  /** @type {Api<"SeasonTable">} */
  const table = await get(`${leaguePath}/seasons`);
  draw(table);
  return { id: table.id, zones: [], next_day: table.page.next_change };
}

keepLeagueFresh(load, { onRefusal: showRefusal, restMs: REST_MS });
