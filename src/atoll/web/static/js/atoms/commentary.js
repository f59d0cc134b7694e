/** A move in words. */

import { count } from "../words.js";

/** @param {import("./board.js").Atoms} atoms @param {number} seat */
export function atomsOf({ owner, mass }, seat) {
  const owners = owner.flat();
  return mass.flat().reduce((sum, atoms, index) => sum + (owners[index] === seat ? atoms : 0), 0);
}

/**
 * @param {Api<"Step">} step @param {Api<"Position">} before @param {string[]} names
 * @param {string} [leaving] How the seat left, if it did.
 */
export function describe(
  { seat, square, waves, position },
  before,
  names,
  leaving = "left the game",
) {
  const name = names[seat - 1];
  if (!square) return `${name} ${leaving}.`;
  const taken = atomsOf(position, seat) - atomsOf(before, seat) - 1;
  const blast = waves.length ? `: ${count(waves.length, "wave")}` : "";
  const haul = taken > 0 ? `, ${count(taken, "atom")} captured` : "";
  const out = position.out.filter((other) => !before.out.includes(other));
  return [
    `${name} played ${square}${blast}${haul}.`,
    ...out.map((other) => `${names[other - 1]} is out.`),
  ].join(" ");
}
