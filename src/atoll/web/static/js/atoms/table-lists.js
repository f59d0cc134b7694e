/** The lobby's lists of tables. */

import { actionButton, send } from "../actions.js";
import { hallUrl } from "../api.js";
import { el, personLink } from "../dom.js";
import { token } from "./seats.js";

/** @param {Api<"ListedSeat">} seat */
const seatLabel = ({ seat, name, player }) =>
  el(
    "span",
    { class: "player" },
    token(seat),
    player ? personLink({ id: player, name }) : el("bdi", {}, name),
  );

/** @param {Api<"TableRow">} table */
function row({ id, seats, state, terms, action }) {
  const run = () => send(action).then(() => location.assign(hallUrl(`t/${id}`)));
  const button = actionButton(action, { look: action.link ? "small" : "secondary small", run });
  button?.setAttribute("aria-describedby", `at-${id}`);
  return el(
    "li",
    { class: "listed-table", "data-key": id },
    el(
      "div",
      { class: "grow", id: `at-${id}` },
      el("p", { class: "row" }, seats.map(seatLabel)),
      el("p", { class: "muted small" }, !!state && `${state} · `, terms),
    ),
    button,
  );
}

/** @param {string} id @param {Api<"TableRow">[]} tables */
export const tableList = (id, tables) => el("ul", { id, class: "list" }, tables.map(row));

/** @param {string} id @param {string} title @param {Api<"TableRow">[]} tables @param {string} [empty] */
export const tableCard = (id, title, tables, empty) =>
  el(
    "section",
    { class: "card tables", "data-key": id, "aria-label": title },
    el("h2", {}, title),
    tables.length ? tableList(id, tables) : el("p", { class: "empty" }, empty),
  );
