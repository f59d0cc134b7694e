/** The dialog that challenges a player. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { el, openDialog } from "../dom.js";
import { command } from "../live.js";
import { needPlayer } from "../sign-in.js";
import { chooseTerms } from "./offered-terms.js";
import { termsOf } from "./terms.js";

/** @param {Api<"Person">} player */
export async function askToChallenge(player) {
  if (!(await needPlayer())) return;
  /** @type {Api<"Online">} */
  const { offered, online, count } = await get("online");
  const { parts, chosen } = chooseTerms("challenge-terms", offered);
  const unseen = count === online.length && !online.some(({ id }) => id === player.id);
  const profile = hallUrl(`p/${player.id}`);
  const send = act(async () => {
    const { table } = await command({ do: "challenge", player: player.id, ...termsOf(chosen()) });
    dialog.close();
    location.href = hallUrl(`t/${table}`);
  });
  const dialog = openDialog(
    `Challenge ${player.name}`,
    el(
      "form",
      { class: "stack", onsubmit: send },
      parts,
      unseen &&
        el(
          "p",
          { class: "notice small" },
          "They don't seem to be here now. A challenge to a game over days waits longest for them.",
        ),
      el("p", { class: "error", role: "alert" }),
      el(
        "div",
        { class: "row end" },
        el("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        el("button", { class: "primary" }, "Send the challenge"),
      ),
    ),
    location.href !== profile &&
      el("a", { class: "small", href: profile }, "See their profile, or block them"),
  );
}
