/** The line that shows a standing seek on every page but the lobby, and its Cancel. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId, el } from "../dom.js";
import { command } from "../live.js";
import { describeTerms } from "./terms.js";

/** If a game was found a moment before, somebody is waiting at it. */
export async function cancelSeek() {
  const { table } = await command({ do: "unseek" });
  if (table) location.href = hallUrl(`t/${table}`);
}

const terms = el("small", {});
const notice = el(
  "div",
  { id: "seek-notice", class: "notice", hidden: true },
  el("span", { class: "pulse" }),
  el("a", { class: "grow", href: hallUrl("atoms") }, el("b", {}, "Looking for an opponent"), terms),
  el("button", { class: "small", type: "button", onclick: act(cancelSeek) }, "Cancel"),
);
if (!document.getElementById("seeking")) byId("hall-notices").append(notice);

/** @param {Api<"Terms"> | null} seeking */
export function showSeek(seeking) {
  notice.hidden = !seeking;
  if (seeking) terms.textContent = describeTerms(seeking);
}
