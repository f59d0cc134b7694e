/** The players beside a board, with their share of the atoms. */

import { el, fill } from "../dom.js";
import { atomsOf } from "./commentary.js";
import { token } from "./seats.js";

/**
 * @param {HTMLElement} list @param {Api<"Position">} position
 * @param {{name: Node | string, note?: string}[]} players
 */
export function showScores(list, position, players) {
  const total = position.mass.flat().reduce((sum, mass) => sum + mass, 0);
  const rows = players.map(({ name, note }, index) => {
    const seat = index + 1;
    const atoms = atomsOf(position, seat);
    const out = position.out.includes(seat);
    const remark = [seat === position.winner && "winner", out && "out", note].filter(Boolean);
    const row = el(
      "li",
      {
        "data-seat": seat,
        class: out ? "out" : null,
        "aria-current": seat === (position.turn ?? position.winner),
      },
      token(seat),
      el(
        "span",
        { class: "grow" },
        el("b", {}, name),
        el("small", { class: "muted" }, remark.join(" · ")),
      ),
      el("span", { class: "tally" }, atoms, el("span", { class: "visually-hidden" }, " atoms")),
    );
    row.style.setProperty("--share", `${total && (100 * atoms) / total}%`);
    return row;
  });
  fill(list, rows);
}
