/** The card above a board that says whose move it is. */

import { el } from "../dom.js";
import { token } from "./seats.js";

/** Past this many characters, a phone needs smaller type. */
const LONG_HEADLINE = 18;

/** @param {Api<"Headline">} headline */
export const inWords = ({ before, name = "", after = "" }) => before + name + after;

/**
 * Where there is no room, the name is cut short and the words around it stay.
 * @param {Api<"Headline">} headline @param {string} commentary
 * @param {{lit?: boolean, clock?: Element | null, banks?: Element | null}} [extras]
 */
export function statusCard(headline, commentary, { lit, clock, banks } = {}) {
  const { seat, before, name, after } = headline;
  return el(
    "div",
    { id: "status", class: lit ? "status lit" : "status", "data-seat": seat ?? 0 },
    el("span", {}, !!seat && token(seat)),
    el(
      "h1",
      { id: "headline", class: inWords(headline).length > LONG_HEADLINE ? "long" : null },
      before && el("span", {}, before),
      name && el("bdi", {}, name),
      after && el("span", {}, after),
    ),
    clock,
    el("p", { id: "commentary" }, commentary),
    banks,
  );
}
