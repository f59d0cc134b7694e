/** The graph of each seat's chance of winning, as bands that together fill it. */

import { el, svg } from "../dom.js";
import { gettext } from "../language.js";
import { token } from "./seats.js";

/** A finger that has gone this far sideways is dragging, and not scrolling the page. */
const DRAG_PX = 12;

/** Where a finger came down, until it has begun to drag. @type {PointerEvent | null} */
let landing = null;

/** @param {number[]} chances @param {number} seats */
const above = (chances, seats) => chances.slice(0, seats).reduce((sum, one) => sum + one, 0);

/** @param {Api<"ReviewPage">} review @param {number} at @param {(steps: number) => void} onPick */
export function chancesGraph({ moments, turning_points }, at, onPick) {
  const last = moments.length - 1;
  const first = moments[0].chances;
  /** The line under the first `seats` bands. @param {number} seats */
  const edge = (seats) => moments.map(({ chances }, steps) => `${steps},${above(chances, seats)}`);
  const bands = first.map((_, index) =>
    svg("polygon", {
      "data-seat": index + 1,
      points: [...edge(index), ...edge(index + 1).reverse()].join(" "),
    }),
  );
  const shapes = first.map((chance, index) => {
    const shape = token(index + 1);
    shape.style.top = `${100 * (above(first, index) + chance / 2)}%`;
    return shape;
  });
  /** @param {string} kind @param {number} steps */
  const marker = (kind, steps) =>
    el("span", { class: kind, style: `left: ${(100 * steps) / last}%` });

  /** @param {MouseEvent} event */
  function pick({ currentTarget, clientX }) {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    onPick(Math.round(((clientX - left) / width) * last));
  }
  /** @param {PointerEvent} event */
  function drag(event) {
    if (landing) {
      const sideways = Math.abs(event.clientX - landing.clientX);
      if (sideways < Math.max(DRAG_PX, Math.abs(event.clientY - landing.clientY))) return;
      landing = null;
    }
    if (event.buttons) pick(event);
  }
  return el(
    "div",
    {
      id: "chances",
      class: "chances",
      role: "img",
      "aria-label": gettext(
        "Each player's chance of winning through the game. The turning points follow.",
      ),
      onclick: pick,
      onpointerdown: (event) => {
        landing = event;
      },
      onpointermove: drag,
    },
    svg("svg", { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" }, bands),
    shapes,
    marker("cursor", at),
    turning_points.map(({ steps }) => marker("flag", steps)),
  );
}
