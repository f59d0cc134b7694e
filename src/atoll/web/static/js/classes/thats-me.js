/** The dialog in which somebody who has lost a guest's cookie asks to be let back in, and waits. */

import { act } from "../act.js";
import { post, Refusal } from "../api.js";
import { el, openDialog } from "../dom.js";
import { gettext } from "../language.js";
import { serverNow } from "../live.js";
import { keep, patch } from "../patch.js";
import { changeTo, session } from "../session.js";

const ASK_EVERY_MS = 2000;

/** Settles once the dialog has closed. @param {string} typed A name, which is asked for if empty. */
export function askToReturn(typed) {
  const title = gettext("Ask to be let back in");
  const dialog = openDialog(title);
  const content = /** @type {Element} */ (dialog.firstElementChild);
  const heading = /** @type {Element} */ (content.firstElementChild);
  const error = el("p", { class: "error", role: "alert" });
  const name = el("input", { value: typed, required: true, maxlength: 60, autocomplete: "off" });
  const cancel = () =>
    el("button", { type: "button", onclick: () => dialog.close() }, gettext("Cancel"));

  /** @param {Api<"AskedToReturn">} asked */
  async function awaitAnswer({ secret, expires }) {
    while (dialog.open && !session.me && serverNow() < expires) {
      try {
        /** @type {Api<"Returned">} */
        const { me } = await post("session/request/answer", { secret });
        if (me) return changeTo(me);
      } catch (refusal) {
        if (!(refusal instanceof Refusal && refusal.temporary)) throw refusal;
      }
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
    if (dialog.open && !session.me)
      throw new Refusal("unanswered", gettext("Nobody answered. Ask the hall's operator."));
  }

  const onsubmit = act(async () => {
    /** @type {Api<"AskedToReturn">} */
    const asked = await post("session/request", { name: name.value });
    patch(
      content,
      keep(heading),
      el("p", {}, gettext("Show this number to your organiser, and keep this page open.")),
      el(
        "p",
        { id: "request-number", style: "font-size: 3rem; font-weight: 800; text-align: center" },
        asked.number,
      ),
      el("p", { class: "muted" }, gettext("If you have a card, scan that instead.")),
      el("div", { class: "row end" }, cancel()),
    );
    try {
      await awaitAnswer(asked);
      dialog.close();
    } catch (refusal) {
      patch(content, keep(heading), keep(form));
      throw refusal;
    }
  });

  const form = el(
    "form",
    { class: "stack", onsubmit },
    el("label", { class: "field" }, gettext("Your name"), name),
    error,
    el(
      "div",
      { class: "row end" },
      cancel(),
      el("button", { class: "primary" }, gettext("That's me")),
    ),
  );
  content.append(form);
  if (typed.trim()) form.dispatchEvent(new Event("submit", { cancelable: true }));
  else name.focus();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
