/** A table's clocks. The server alone decides when time has run out. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { serverNow } from "../live.js";
import { formatClock, timeUntil } from "../timer.js";
import { mySeats, token } from "./seats.js";

const HURRY_SECONDS = 10;
/** A bank is low in its last tenth, and never sooner than this. */
const EARLIEST_HURRY_SECONDS = 30;

/** @param {Api<"Table">} table */
const lowBank = ({ bank }) =>
  Math.min(EARLIEST_HURRY_SECONDS, Math.max(HURRY_SECONDS, (bank ?? 0) / 10));

/** When the running clock turns red. @param {Api<"Table">} table */
export const hurryAt = (table) =>
  table.deadline && table.deadline - (table.first_move ? HURRY_SECONDS : lowBank(table));

/** @param {import("../dom.js").Attributes} about @param {boolean} low @param {Node | string} time */
const face = (about, low, time) =>
  el("span", { ...about, class: low ? "clock hurry" : "clock", role: "timer" }, time);

/** @param {import("../dom.js").Attributes} about @param {Api<"Table">} table */
const running = (about, table) =>
  face(about, serverNow() >= (hurryAt(table) ?? 0), timeUntil(table.deadline ?? 0));

/** For a move that takes nothing from a bank. @param {Api<"Table">} table */
export const moveClock = (table) =>
  table.deadline && (!table.banks || table.first_move)
    ? running({ id: "clock", "aria-label": gettext("Time left for this move") }, table)
    : null;

/**
 * The time that each person has for the rest of the game. A bot has no clock.
 * @param {Api<"Table">} table @param {string[]} names
 */
export function bankList(table, names) {
  const { banks, seats, deadline, first_move, position } = table;
  const [mine, another] = mySeats(table);
  const rows = banks?.map((seconds, index) => {
    const [seat, about] = [index + 1, { id: `bank-${index + 1}` }];
    const runs = seat === position.turn && deadline !== null && !first_move;
    return (
      !seats[index]?.level &&
      el(
        "li",
        { "data-key": seat, class: runs ? "running" : null },
        token(seat),
        el("bdi", {}, seat === mine && !another ? gettext("You") : names[index]),
        runs
          ? running(about, table)
          : face(about, seconds <= lowBank(table), formatClock(Math.ceil(seconds))),
      )
    );
  });
  const label = gettext("Time left for the whole game");
  return rows ? el("ul", { id: "banks", class: "banks", "aria-label": label }, rows) : null;
}
