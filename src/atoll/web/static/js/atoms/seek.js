/** Looking for an opponent. The inbox brings the player to the game that is found. */

import { perform } from "../actions.js";
import { get, hallUrl } from "../api.js";

/** Seeks, and waits in the lobby, where the others can be seen. @param {Api<"Terms">} [terms] Or the default. */
export async function playSomeone(terms) {
  const { board, clock, bank, increment } = terms ?? (await get("online")).offered[0];
  const command = { do: "seek", board, clock, bank, increment };
  if (await perform(() => ({ name: "seek", label: "", command }))) location.href = hallUrl("atoms");
}
