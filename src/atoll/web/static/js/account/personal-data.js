/** The account page's way to take a copy of one's data, or to delete it. */

import { actionButton } from "../actions.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { deleteAccount } from "../session.js";
import { card, line } from "./parts.js";

const SAVING_MS = 60_000;

/** Saves an export as a file. @param {object} exported @param {string} name Whose it is. */
export function saveExport(exported, name) {
  const text = JSON.stringify(exported, null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `atoll-${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {Api<"AccountPage">} account */
export const personalDataCard = ({ id, name, data }) =>
  card(
    "data",
    data.title,
    line("muted", data.about),
    el(
      "div",
      { class: "row" },
      actionButton(data.export, {
        run: async () => saveExport(await get("me/export", { slow: true }), name),
      }),
      actionButton(data.delete, { run: () => deleteAccount(id) }),
    ),
  );
