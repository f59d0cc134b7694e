/** A tournament in words. */

import { describeTerms, usualMinutes } from "../atoms/terms.js";
import { count } from "../words.js";

export const FORMATS = { swiss: "Swiss", round_robin: "Round robin" };
export const OUT = { withdrew: "withdrew", absent: "missed a game", removed: "removed" };

/** A round lasts as long as its slowest game. */
const SLOWEST_GAME = 1.3;

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

/** @param {number} n */
export const ordinal = (n) => `${n}${SUFFIXES[ordinals.select(n)] ?? "th"}`;

/** Those who are being paired. @param {Api<"Tournament">} tournament */
export const active = ({ standings }) => standings.filter(({ out }) => !out);

/** The latest round's games that are not decided. @param {Api<"Tournament">} tournament */
export const undecided = ({ rounds }) => (rounds.at(-1) ?? []).filter(({ how }) => !how);

/** @param {Api<"Tournament">} tournament */
export const inLastRound = ({ rounds, planned_rounds }) => rounds.length >= planned_rounds;

/** @param {Api<"Tournament">} tournament @param {number} id */
export const nameOf = ({ standings, removed }, id) =>
  [...standings.map(({ player }) => player), ...removed].find((one) => one.id === id)?.name ?? "";

/** @param {Api<"Tournament"> | Api<"ListedTournament">} tournament */
export const describePlan = (tournament) =>
  `${FORMATS[tournament.format]} · ${describeTerms(tournament)}`;

/** "Round 2 of 5". @param {Api<"Tournament">} tournament */
export function describeStage({ state, rounds, planned_rounds }) {
  if (state === "playing") return `Round ${rounds.length} of ${planned_rounds}`;
  return state === "over" ? "Finished" : "Not started yet";
}

/**
 * "With 28 players: 5 rounds, about 20 minutes in all."
 * @param {Api<"Terms"> & {format: keyof FORMATS, pause: number}} plan
 * @param {number} players @param {number | null} asked The rounds of a Swiss, if they were chosen.
 */
export function describeLength(plan, players, asked) {
  // Nobody meets an opponent twice.
  const most = players - 1 + (players % 2);
  const wanted = plan.format === "swiss" ? (asked ?? Math.ceil(Math.log2(players))) : most;
  const rounds = Math.min(wanted, most);
  const lead = `With ${count(players, "player")}: ${wanted > most ? "only " : ""}${count(rounds, "round")}`;
  const game = usualMinutes(plan);
  if (game === null) return `${lead}, played over days or weeks.`;
  const minutes = rounds * game * SLOWEST_GAME + ((rounds - 1) * plan.pause) / 60;
  return `${lead}, about ${roughly(minutes)} in all.`;
}

/** @param {number} minutes */
function roughly(minutes) {
  if (minutes >= 2 * 1440) return count(Math.round(minutes / 1440), "day");
  if (minutes >= 100) return count(Math.round(minutes / 30) / 2, "hour");
  return count(minutes < 15 ? Math.ceil(minutes) : Math.round(minutes / 5) * 5, "minute");
}
