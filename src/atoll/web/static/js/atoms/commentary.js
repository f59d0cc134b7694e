/** A move in words. */

import { count } from "../words.js";

/** @param {import("./board.js").Atoms} atoms @param {number} seat */
export function atomsOf({ owner, mass }, seat) {
  const owners = owner.flat();
  return mass.flat().reduce((sum, atoms, index) => sum + (owners[index] === seat ? atoms : 0), 0);
}

/** What is said of a player who left the game, by why. */
export const LEAVING = {
  resigned: "resigned",
  timed_out: "ran out of time",
  claimed: "stayed away too long",
  banned: "was banned",
  abandoned: "abandoned the game",
};

/** @type {Record<string, string>} */
const NO_RESULT = { forfeited: "Forfeited", stopped: "Stopped", called_off: "Called off" };

/** The headline of a game that ended with no result. @param {Api<"Table">} table */
export const noResult = ({ outcome }) => NO_RESULT[outcome?.how ?? "called_off"];

/** The step that an event's frame tells of, if any. @param {Api<"TableFrame">} frame @returns {Api<"Step"> | null} */
export function stepOf({ did, seat, waves, table: { last, left, position } }) {
  if (!seat) return null;
  const why = left.find((one) => one.seat === seat)?.why ?? null;
  return { seat, square: did === "placed" ? last : null, left: why, waves, position };
}

/** @param {Api<"Step">} step @param {Api<"Position">} before @param {string[]} names */
export function describe({ seat, square, left, waves, position }, before, names) {
  const name = names[seat - 1];
  if (left) return `${name} ${LEAVING[left]}.`;
  const taken = atomsOf(position, seat) - atomsOf(before, seat) - 1;
  const blast = waves.length ? `: ${count(waves.length, "wave")}` : "";
  const haul = taken > 0 ? `, ${count(taken, "atom")} captured` : "";
  const out = position.out.filter((other) => !before.out.includes(other));
  return [
    `${name} played ${square}${blast}${haul}.`,
    ...out.map((other) => `${names[other - 1]} is out.`),
  ].join(" ");
}
