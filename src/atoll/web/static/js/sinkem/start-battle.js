/** The two ways into a battle that need no other player's name. */

import { hallUrl } from "../api.js";
import { command } from "../live.js";
import { needPlayer } from "../sign-in.js";

/** @param {"create_battle" | "seek_battle"} how */
async function goToBattle(how) {
  if (!(await needPlayer())) return;
  const { league } = await command(/** @type {Command} */ ({ do: how }));
  location.href = hallUrl(`b/${league}`);
}

export const startBattle = () => goToBattle("create_battle");
export const seekBattle = () => goToBattle("seek_battle");
