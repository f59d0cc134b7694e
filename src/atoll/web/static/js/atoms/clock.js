/** Counts down to deadlines. The server alone decides when one has passed. */

import { announce, byId, el, fill } from "../dom.js";
import { serverNow } from "../live.js";
import { play } from "../sound.js";
import { formatClock } from "../timer.js";
import { isMyTurn, mySeats, seatNames, token } from "./seats.js";

const HURRY_SECONDS = 10;
/** A bank is low in its last tenth, and never sooner than this. */
const EARLIEST_HURRY_SECONDS = 30;

/** @type {Map<string, number>} */
const tickers = new Map();

/**
 * @param {HTMLElement} element It needs an id. @param {number | null} deadline
 * @param {boolean} mine Whether to warn this person. @param {number} [hurry] From how many seconds.
 */
export function runClock(element, deadline, mine, hurry = HURRY_SECONDS) {
  clearInterval(tickers.get(element.id));
  element.hidden = deadline === null;
  if (deadline === null) return;
  let before = 0;
  const tick = () => {
    const left = Math.max(0, Math.ceil(deadline - serverNow()));
    if (mine && before > hurry && left <= hurry) {
      announce(`${left} seconds left.`);
      play("hurry");
    }
    before = left;
    element.textContent = formatClock(left);
    element.classList.toggle("hurry", left <= hurry);
  };
  tick();
  tickers.set(element.id, setInterval(tick, 250));
}

/** The time that each person has for the rest of the game. A bot has no clock. @param {Api<"Table">} table */
export function showBanks(table) {
  const { banks, bank, seats, deadline, first_move, position } = table;
  byId("banks").hidden = !banks;
  if (!banks) return;
  const hurry = Math.min(EARLIEST_HURRY_SECONDS, Math.max(HURRY_SECONDS, (bank ?? 0) / 10));
  const names = seatNames(table);
  const [mine, another] = mySeats(table);
  const rows = banks.map((seconds, index) => {
    const seat = index + 1;
    const running = seat === position.turn && deadline !== null && !first_move;
    const face = el("span", { id: `bank-${seat}`, class: "clock", role: "timer" });
    runClock(face, running ? deadline : null, isMyTurn(table, seat), hurry);
    if (!running) {
      face.hidden = false;
      face.textContent = formatClock(Math.ceil(seconds));
      face.classList.toggle("hurry", seconds <= hurry);
    }
    const name = el("bdi", {}, seat === mine && !another ? "You" : names[index]);
    return (
      !seats[index]?.level &&
      el("li", { class: running ? "running" : null }, token(seat), name, face)
    );
  });
  fill(byId("banks"), rows);
}
