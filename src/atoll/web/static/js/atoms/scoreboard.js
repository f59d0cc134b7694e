/** The players beside a board, with their share of the atoms. */

import { el } from "../dom.js";
import { gettext, ngettext } from "../language.js";
import { token } from "./seats.js";

/** @param {Api<"Position">} position @param {{name: Node | string, note?: string}[]} players */
export function scoreList(position, players) {
  const [owners, masses] = [position.owner.flat(), position.mass.flat()];
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  const rows = players.map(({ name, note }, index) => {
    const seat = index + 1;
    const atoms = masses.reduce((sum, mass, at) => sum + (owners[at] === seat ? mass : 0), 0);
    const out = position.out.includes(seat);
    const remarks = [seat === position.winner && gettext("winner"), out && gettext("out"), note];
    return el(
      "li",
      {
        "data-seat": seat,
        class: out ? "out" : null,
        "aria-current": seat === (position.turn ?? position.winner),
        "data-key": seat,
        style: `--share: ${total && (100 * atoms) / total}%`,
      },
      token(seat),
      el(
        "span",
        { class: "grow" },
        el("b", {}, name),
        el("small", { class: "muted" }, remarks.filter(Boolean).join(" · ")),
      ),
      el("span", { class: "tally", "aria-hidden": true }, atoms),
      el("span", { class: "visually-hidden" }, ngettext("{count} atom", "{count} atoms", atoms)),
    );
  });
  return el("ul", { id: "players", class: "scores" }, rows);
}
