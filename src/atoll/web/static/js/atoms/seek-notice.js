/** The line that shows a standing seek on every page but the lobby, and its Cancel. */

import { act } from "../act.js";
import { get, hallUrl, pathParts } from "../api.js";
import { byId, el } from "../dom.js";
import { command } from "../live.js";
import { createLoader } from "../loader.js";
import { patch } from "../patch.js";

const notice = el("div", { id: "seek-notice", class: "notice" });
let sought = "null";

/** If a game was found a moment before, somebody is waiting at it. */
async function cancel() {
  const { table } = await command({ do: "unseek" });
  if (table) location.href = hallUrl(`t/${table}`);
}

async function load() {
  /** @type {Api<"SeekListing"> | null} */
  const seek = sought === "null" ? null : (await get("online/page")).own_seek;
  if (!seek || sought === "null") return notice.remove();
  const words = [el("b", {}, seek.title), el("small", {}, seek.terms)];
  patch(
    notice,
    el("span", { class: "pulse" }),
    el("a", { class: "grow", href: hallUrl("atoms") }, words),
    el("button", { class: "small", onclick: act(cancel) }, seek.action.label),
  );
  if (!notice.isConnected) byId("hall-notices").append(notice);
}

const { reload } = createLoader(load, () => notice.remove());

/** @param {Api<"Terms"> | null} seeking */
export function showSeek(seeking) {
  if (sought === JSON.stringify(seeking) || pathParts()[0] === "atoms") return;
  sought = JSON.stringify(seeking);
  reload();
}
