/** The buttons on another player's profile: challenge, and block. */

import { act } from "./act.js";
import { get } from "./api.js";
import { askToChallenge } from "./atoms/challenge.js";
import { byId, confirmDialog } from "./dom.js";
import { command } from "./live.js";
import { session } from "./session.js";

const WHAT_A_BLOCK_DOES =
  "You won't see their messages, and only a tournament will give the two of you a game.";

/** @param {Api<"Profile">} profile @param {() => unknown} reload */
export async function showActions({ player, bot }, reload) {
  const other = !bot && player.id !== session.me?.id && !session.banned;
  /** @type {Api<"Privacy"> | null} */
  const privacy = other && session.me ? await get("me/privacy") : null;
  const blocked = !!privacy?.blocked.some(({ id }) => id === player.id);
  byId("challenge").hidden = !other || blocked;
  byId("block").hidden = !privacy;
  byId("block").textContent = blocked ? "Unblock" : "Block";
  byId("is-blocked").hidden = !blocked;
  byId("challenge").onclick = act(() => askToChallenge(player));
  byId("block").onclick = act(async () => {
    if (!blocked && !(await confirmDialog(`Block ${player.name}?`, WHAT_A_BLOCK_DOES, "Block")))
      return;
    await command({ do: blocked ? "unblock" : "block", player: player.id });
    await reload();
  });
}
