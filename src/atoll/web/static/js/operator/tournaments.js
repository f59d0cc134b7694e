/** Everybody's tournaments, unfinished ones first. */

import { line, list, small } from "../account/parts.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { offers } from "./parts.js";

export async function draw() {
  /** @type {Api<"OperatedRow">[]} */
  const tournaments = await get("operator/tournaments");
  const rows = tournaments.map(({ id, name, facts, actions = [] }) =>
    el("li", { "data-key": id }, el("b", {}, el("bdi", {}, name)), small(facts), offers(actions)),
  );
  const none = line("empty", gettext("There are none just now."));
  return el("div", { class: "card" }, list("tournaments", rows) || none);
}
