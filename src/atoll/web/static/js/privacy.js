/** The account page's part about other players: hiding from them, and those who are blocked. */

import { act } from "./act.js";
import { get } from "./api.js";
import { byId, el, fill, personLink, report, toast } from "./dom.js";
import { keepFresh, keepingInput } from "./fresh.js";
import { command } from "./live.js";
import { session } from "./session.js";

const hide = byId("hide-me", HTMLInputElement);

/** @param {Api<"Person">} player */
function blockedRow(player) {
  const unblock = act(async () => {
    await command({ do: "unblock", player: player.id });
    toast(`${player.name} is no longer blocked.`);
    await page.reload();
    hide.focus();
  });
  const about = { id: `unblock-${player.id}`, "aria-label": `Unblock ${player.name}` };
  return el(
    "li",
    { class: "row" },
    el("b", { class: "grow" }, personLink(player)),
    el("button", { ...about, class: "small", onclick: unblock }, "Unblock"),
  );
}

async function load() {
  if (!session.me) return;
  /** @type {Api<"Privacy">} */
  const { hidden, blocked } = await get("me/privacy");
  keepingInput(() => {
    hide.checked = hidden;
    fill(byId("blocked"), blocked.map(blockedRow)).hidden = !blocked.length;
  }, byId("privacy"));
  byId("none-blocked").hidden = blocked.length > 0;
}

// Only a sign-out or a ban is refused here, and session.js tells of those.
const page = keepFresh(load, { onRefusal: () => {} });

hide.onchange = async () => {
  const hidden = hide.checked;
  try {
    await command({ do: "hide", hidden });
    toast(hidden ? "You are hidden." : "Others can see when you are online.");
  } catch (error) {
    hide.checked = !hidden;
    report(error);
  }
  page.reload();
};
