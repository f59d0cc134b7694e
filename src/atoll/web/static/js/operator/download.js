/** Downloading a fresh backup. */

import { card, line } from "../account/parts.js";
import { act } from "../act.js";
import { hallUrl, Refusal } from "../api.js";
import { el, icon } from "../dom.js";
import { gettext } from "../language.js";
import { withPassword } from "./parts.js";

const KEPT_MS = 60_000;

/** @param {string} [password] */
async function download(password) {
  const offline = () => {
    throw new Refusal("offline", gettext("The hall can't be reached. Check your connection."));
  };
  const response = await fetch(hallUrl("api/v1/operator/download"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ password }),
  }).catch(offline);
  if (!response.ok) {
    const { error, message } = await response.json().catch(offline);
    throw new Refusal(error, message, response.status);
  }
  const href = URL.createObjectURL(await response.blob().catch(offline));
  el("a", { href, download: `atoll-${new Date().toISOString().slice(0, 10)}.db` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export function downloadCard() {
  const label = gettext("Download");
  const onclick = act(() => withPassword(label, download));
  return card(
    "download",
    gettext("A fresh copy of the hall"),
    line(
      "muted",
      gettext("It holds the whole hall, with everybody's ships and messages. Keep it private."),
    ),
    el("div", {}, el("button", { onclick }, icon("download"), label)),
  );
}
