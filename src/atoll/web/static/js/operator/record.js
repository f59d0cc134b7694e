/** Who did what to whom, newest first. */

import { line, list, small } from "../account/parts.js";
import { act } from "../act.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { when } from "./parts.js";

const AT_A_TIME = 100;
const MOST = 10_000;
let wanted = AT_A_TIME;

export async function draw() {
  /** @type {Api<"ActRow">[]} */
  const acts = await get(`operator/record?last=${wanted}`);
  const rows = acts.map(({ id, at, by, text }) =>
    el("li", { "data-key": id }, el("p", {}, text), small([el("bdi", {}, by), " · ", when(at)])),
  );
  const onclick = act(() => (wanted += AT_A_TIME));
  return el(
    "div",
    { class: "card stack" },
    list("acts", rows) || line("empty", gettext("There are none just now.")),
    acts.length === wanted && wanted < MOST && el("button", { onclick }, gettext("Older")),
  );
}
