/** The daily backups, and downloading one. */

import { card, line } from "../account/parts.js";
import { actionButton } from "../actions.js";
import { get, post } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { downloadCard } from "./download.js";

export async function draw() {
  /** @type {Api<"BackupsPage">} */
  const { plan, last, failure, take } = await get("operator/backups");
  const daily = card(
    "daily",
    gettext("Daily backups"),
    line("muted", plan),
    line("notice", failure),
    last && el("p", { id: "last-backup" }, last),
    take && el("div", {}, actionButton(take, { run: () => post("operator/backups") })),
  );
  return [daily, downloadCard()];
}
