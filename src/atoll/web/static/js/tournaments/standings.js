/** Who has entered, and once it has begun, how they stand. */

import { actionButton } from "../actions.js";
import { hallUrl } from "../api.js";
import { el, icon, personLink } from "../dom.js";
import { gettext } from "../language.js";

/** @typedef {Api<"EntrantRow">} Row */

/** @param {Row} one */
const who = (one) => [
  one.id > 0 ? personLink(one) : el("bdi", {}, one.name),
  one.out && el("span", { class: "muted small" }, ` ${one.out}`),
];
/** @param {Row} one */
const about = ({ id, own }) => ({ class: own ? "me" : null, "data-key": id });
/** @param {Row} one */
const remove = ({ action }) => actionButton(action, { look: "icon-button", picture: "close" });
/** @param {Row} one */
const chip = (one) => el("li", about(one), who(one), remove(one));
/** @param {Row} one */
const row = (one) =>
  el(
    "tr",
    about(one),
    el(
      "td",
      {},
      el("span", { class: "place", "data-place": one.points ? one.place : null }, one.place ?? "–"),
    ),
    el("td", {}, who(one)),
    el("td", { class: "number" }, el("b", {}, one.points)),
    one.tie_breaks?.map((sum) => el("td", { class: "number muted" }, sum)),
    one.action && el("td", { class: "number" }, remove(one)),
  );

/** @param {Api<"TournamentPage">} page @param {Element} showAll */
export function standingsCard({ id, round, ending, organiser, standings }, showAll) {
  const { title, rows, total, tie_breaks, scoring } = standings;
  const headings = el(
    "tr",
    {},
    [gettext("Place"), gettext("Player")].map((words) => el("th", {}, words)),
    [gettext("Points"), ...tie_breaks].map((words) => el("th", { class: "number" }, words)),
    organiser && el("th", {}, el("span", { class: "visually-hidden" }, gettext("Remove"))),
  );
  const csv = { href: hallUrl(`api/v1/tournaments/${id}/standings.csv`), download: true };
  const projector = { href: hallUrl(`c/${id}/projector`), target: "_blank" };
  return el(
    "section",
    { id: "standings-card", class: "card stack", "aria-labelledby": "standings-title" },
    el("h2", { id: "standings-title" }, title),
    !total && !ending && el("p", { class: "empty" }, gettext("Names appear here as people join.")),
    round
      ? el(
          "table",
          { id: "standings", class: "leaders" },
          el("thead", {}, headings),
          el("tbody", {}, rows.map(row)),
        )
      : total > 0 && el("ul", { id: "entrants", class: "entrants" }, rows.map(chip)),
    rows.length < total && showAll,
    round && [
      el("p", { class: "muted small" }, scoring),
      el(
        "div",
        { class: "row spread" },
        el("a", { ...csv, class: "button small" }, icon("download"), gettext("Standings as CSV")),
        el("a", { ...projector, class: "small" }, gettext("Show on a big screen")),
      ),
    ],
  );
}
