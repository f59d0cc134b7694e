/** The graph of each seat's chance of winning, as bands that together fill it. */

import { el, fill, svg } from "../dom.js";

/**
 * @param {HTMLElement} element @param {Api<"Comment">[]} comments
 * @param {(moves: number) => void} onPick
 * @returns {(moves: number) => void} Moves the graph's cursor.
 */
export function drawChances(element, comments, onPick) {
  const points = [comments[0].before, ...comments.map(({ after }) => after)];
  const last = comments.length;
  /** The line under the first `seats` bands. @param {number} seats */
  const edge = (seats) =>
    points.map(
      (chances, moves) =>
        `${moves},${chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0)}`,
    );
  const bands = points[0].map((_, index) =>
    svg("polygon", {
      "data-seat": index + 1,
      points: [...edge(index), ...edge(index + 1).reverse()].join(" "),
    }),
  );
  /** @param {HTMLElement} marker @param {number} moves */
  const put = (marker, moves) => {
    marker.style.left = `${(100 * moves) / last}%`;
    return marker;
  };
  const cursor = el("span", { class: "cursor" });
  const flags = comments
    .filter((comment) => comment.turning_point)
    .map(({ number }) => put(el("span", { class: "flag" }), number - 1));
  const shapes = points[0].map((chance, index) => {
    const shape = el(
      "span",
      { class: "token", "data-seat": index + 1 },
      el("i", { class: "atom" }),
    );
    shape.style.top = `${100 * points[0].slice(0, index).reduce((sum, other) => sum + other, chance / 2)}%`;
    return shape;
  });
  fill(
    element,
    svg("svg", { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" }, bands),
    shapes,
    cursor,
    flags,
  );
  element.onpointerdown = element.onpointermove = (event) => {
    if (!event.buttons) return;
    const { left, width } = element.getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * last));
  };
  return (moves) => put(cursor, moves);
}
