/** A large zone, whose squares the pointer, the keyboard and a screen reader can all reach. */

import { el, ruler } from "../dom.js";
import { gettext } from "../language.js";
import { clamp, columnOf, nameOf, ROWS, rowOf, SIDE } from "./squares.js";
import { zonePicture } from "./zone-art.js";

/** @type {Record<string, [down: number, across: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-SIDE, 0],
  PageDown: [SIDE, 0],
  Home: [0, -SIDE],
  End: [0, SIDE],
};

/** @typedef {ReturnType<typeof mountBoard>} Board */

/**
 * @param {HTMLElement} container
 * @param {object} [handlers]
 * @param {(at: number, by: string) => void} [handlers.onPress] By `key`, `mouse`, `touch` or `pen`.
 * @param {(at: number) => void} [handlers.onStep] The arrow keys moved to a square.
 */
export function mountBoard(container, { onPress, onStep } = {}) {
  const cells = Array.from({ length: SIDE * SIDE }, (_, at) =>
    el("div", { role: "gridcell", tabindex: at ? -1 : 0, "data-square": nameOf(at) }),
  );
  const rows = [...ROWS].map((_, row) =>
    el("div", { role: "row" }, cells.slice(row * SIDE, (row + 1) * SIDE)),
  );
  const grid = el("div", { role: "grid" }, rows);
  let picture = zonePicture({ marks: [], wrecks: [] });
  const surface = el("div", { class: "zone-surface" }, picture, grid);
  container.classList.add("zone-board");
  container.toggleAttribute("data-quick", true);
  container.replaceChildren(
    ruler("top", [...Array(SIDE).keys()]),
    ruler("left", [...ROWS]),
    surface,
  );

  let cursor = 0;
  // Safari calls every click a mouse's, so the kind of pointer is taken as it goes down.
  let pointer = "";
  /** @param {Event} event */
  const squareOf = ({ target }) => cells.indexOf(/** @type {HTMLDivElement} */ (target));

  grid.addEventListener("focusin", (event) => {
    cells[cursor].tabIndex = -1;
    cursor = Math.max(0, squareOf(event));
    cells[cursor].tabIndex = 0;
  });
  grid.onpointerdown = (event) => {
    pointer = event.pointerType;
  };
  grid.onclick = (event) => {
    if (squareOf(event) >= 0) onPress?.(squareOf(event), pointer || "mouse");
  };
  grid.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) {
      const at = clamp(rowOf(cursor) + step[0]) * SIDE + clamp(columnOf(cursor) + step[1]);
      cells[at].focus();
      onStep?.(at);
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) onPress?.(cursor, "key");
    event.preventDefault();
  };

  return {
    element: container,
    surface,
    cells,
    focus: () => cells[cursor].focus({ preventScroll: true }),

    /**
     * @param {string} label @param {import("./zone-art.js").ZoneMarks} zone @param {Api<"Ship">[]} ships
     * @param {number[]} [odds] Each square's chance of a hit.
     */
    draw(label, zone, ships, odds = []) {
      const fresh = zonePicture(zone);
      picture.replaceWith(fresh);
      picture = fresh;
      grid.setAttribute("aria-label", label);
      const [marks, chart] = [zone.marks.join(""), zone.chart?.join("") ?? ""];
      const best = Math.max(...odds);
      cells.forEach((cell, at) => {
        const hit = zone.wrecks.includes(nameOf(at)) ? gettext("hit and sunk") : gettext("hit");
        const result = { o: gettext("miss"), x: hit }[marks[at]];
        const ship = ships.find(({ number }) => `${number}` === chart[at]);
        const chance = !result && odds[at] > 0 ? `${Math.round(odds[at] * 100)}` : "";
        const words = [nameOf(at), ship?.label, result, chance && `${chance}%`];
        cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
        cell.classList.toggle("has-ship", !!ship);
        cell.classList.toggle("likeliest", !!chance && odds[at] === best);
        cell.style.setProperty("--heat", `${chance ? odds[at] / best : 0}`);
        cell.textContent = chance;
      });
    },

    /** Gives a class to these squares and no others. @param {string} kind @param {number[]} squares */
    highlight(kind, squares) {
      for (const [at, cell] of cells.entries()) cell.classList.toggle(kind, squares.includes(at));
    },
  };
}
