/** The card above a board that says whose move it is. */

import { byId, el, fill } from "../dom.js";
import { token } from "./seats.js";

/** Past this many characters, a phone needs smaller type. */
const LONG_HEADLINE = 18;

/** @typedef {{seat: number | null, name?: string, words: string}} Headline */

/** @param {Headline} headline */
export const spoken = ({ name, words }) => (name ? `${name} ${words}` : words);

/** Where there is no room, the name is cut short and the words after it stay. @param {Headline} headline */
export function showHeadline(headline) {
  const { seat, name, words } = headline;
  fill(byId("headline"), name && el("bdi", {}, name), el("span", {}, name ? ` ${words}` : words));
  byId("headline").classList.toggle("long", spoken(headline).length > LONG_HEADLINE);
  fill(byId("mover"), seat && token(seat));
  byId("status").dataset.seat = `${seat ?? 0}`;
}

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
