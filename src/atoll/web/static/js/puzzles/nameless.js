/**
 * What a player with no name did in the puzzles. The hall keeps none of it, so this browser does,
 * and sends it again in order once there is a name: mistakes, and then a solve or a look.
 */

import { hallUrl, post, Refusal } from "../api.js";
import { recall, remember } from "../preferences.js";

/** @typedef {{id: string, moves: string[] | null, ends: boolean}} Line Null asks for the solution. */

/** session.js looks for this too. */
export const NAMELESS = `nameless-puzzles-${hallUrl("")}`;
/** More than the hall counts for today's puzzle and yesterday's. */
const MOST_LINES = 50;

/** @returns {Line[]} */
const lines = () => JSON.parse(recall(NAMELESS) ?? "[]");

/** @param {Line[]} kept */
const keepLines = (kept) => remember(NAMELESS, kept.length ? JSON.stringify(kept) : null);

/** @param {string} id @param {string[] | null} moves @returns {Promise<Api<"PuzzleAnswer">>} */
export const sendLine = (id, moves) =>
  moves ? post(`puzzles/${id}/moves`, { moves }) : post(`puzzles/${id}/solution`);

/** How a puzzle was finished, if it was. @param {string} id */
export const endingOf = (id) => lines().find((line) => line.id === id && line.ends);

/** @param {string} id @param {string[] | null} moves @param {Api<"PuzzleAnswer">} answer */
export function noteLine(id, moves, { verdict }) {
  if (verdict === "right" || endingOf(id)) return;
  keepLines([...lines(), { id, moves, ends: verdict !== "wrong" }].slice(-MOST_LINES));
}

/** A line that is sent twice counts once, so two tabs may both do this. */
export async function countLines() {
  for (const { id, moves } of lines()) {
    await sendLine(id, moves).catch((error) => {
      if (!(error instanceof Refusal) || error.temporary) throw error;
    });
  }
  keepLines([]);
}
