/** Company login, and whether it is the only way in. */

import { card, line } from "../account/parts.js";
import { actionButton } from "../actions.js";
import { get, request } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";

/** @param {Api<"Action">} action */
const run = ({ name }) =>
  request("PUT", "operator/company-login", { only_days: Number(name) || null });

export async function draw() {
  /** @type {Api<"CompanyPart">} */
  const { lines, actions } = await get("operator/company-login");
  return card(
    "company",
    gettext("Ways in"),
    lines.map((text) => line("muted", text)),
    actions.map((action) => el("div", {}, actionButton(action, { run }))),
  );
}
