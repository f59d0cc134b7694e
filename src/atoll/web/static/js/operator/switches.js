/** The operator's switches for chat and names, and the way to classes. */

import { card, small } from "../account/parts.js";
import { act } from "../act.js";
import { get, hallUrl, request } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";

/** @param {"chat" | "free_names"} name @param {boolean} checked @param {string} label */
function toggle(name, checked, label) {
  const onchange = act(async ({ currentTarget }) => {
    const box = /** @type {HTMLInputElement} */ (currentTarget);
    const wanted = box.checked;
    // It shows what the hall says, even if this is refused.
    box.checked = box.defaultChecked;
    await request("PUT", "operator/switches", { [name]: wanted });
  });
  const box = el("input", { type: "checkbox", name, checked, onchange });
  return el("label", { class: "check" }, box, label);
}

export async function draw() {
  /** @type {Api<"Session">} */
  const { chat, free_names } = await get("session");
  return [
    card(
      "switches",
      gettext("For the whole hall"),
      toggle("chat", chat, gettext("Players can chat")),
      small(gettext("Off, nobody can write or read messages, at tables or on leagues' walls.")),
      toggle("free_names", free_names, gettext("Newcomers choose their names")),
      small(
        gettext(
          "Off, the hall names each newcomer and bot, and only operators and moderators can add pupils.",
        ),
      ),
    ),
    el(
      "a",
      { class: "button", href: hallUrl("classes") },
      gettext("Print sign-in cards for a class"),
    ),
  ];
}
