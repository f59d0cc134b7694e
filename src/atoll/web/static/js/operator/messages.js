/** The latest messages, from every table and wall. */

import { line, list } from "../account/parts.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { moderatedRow } from "./parts.js";

export async function draw() {
  /** @type {Api<"ModeratedRow">[]} */
  const said = await get("operator/messages");
  const rows = list("messages", said.map(moderatedRow));
  return el("div", { class: "card" }, rows || line("empty", gettext("No messages yet.")));
}
