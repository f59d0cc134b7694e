/** The forms and dialogs for picking a name, signing in and adding a password. */

import { act } from "./act.js";
import { hallUrl } from "./api.js";
import { el, openDialog, toast } from "./dom.js";
import { onSession, session, setPassword, signIn } from "./session.js";

/** @param {string} label @param {HTMLInputElement} input */
const field = (label, input) => el("label", { class: "field" }, label, input);

/** @param {"current-password" | "new-password"} autocomplete */
const passwordInput = (autocomplete) =>
  el("input", { type: "password", autocomplete, required: true });

/**
 * The player, who is first asked for a name if they have none. Null if they decline, or are banned.
 * @returns {Promise<Api<"Me"> | null>}
 */
export async function needPlayer() {
  if (!session.banned) return session.me ?? askName();
  toast(session.banned, "problem");
  return null;
}

/** Invites a guest to add a password. @param {string} reason A sentence on why it matters now. */
export async function offerPassword(reason) {
  if (session.me?.guest && !session.me.on_trial) await askPassword(reason);
}

/** The dialog that asks who this is, while it is open. @type {HTMLDialogElement | null} */
let asking = null;
// The question may be answered in another tab.
onSession(() => (session.me || session.banned) && asking?.close());

/** @param {boolean} [returning] Ask for a password too. @returns {Promise<Api<"Me"> | null>} */
export function askName(returning = !session.registration_open) {
  const name = el("input", {
    autocomplete: "username",
    required: true,
    maxlength: 60,
    autocorrect: "off",
    spellcheck: "false",
  });
  const password = passwordInput("current-password");
  const passwordField = field("Password", password);
  const lead = el("p", { class: "muted" });
  const error = el("p", { class: "error", role: "alert" });
  const submit = el("button", { class: "primary" });
  const swap = el("button", {
    type: "button",
    class: "quiet small",
    hidden: !session.registration_open,
  });
  const code = el("a", { class: "button quiet small", href: hallUrl("recover") }, "I have a code");
  const enter = act(async () => {
    if (returning) await signIn("session", { name: name.value, password: password.value });
    else await signIn("players", { name: name.value });
    dialog.close();
  });
  const dialog = openDialog(
    "",
    lead,
    el(
      "form",
      { class: "stack", onsubmit: enter },
      field("Your name", name),
      passwordField,
      error,
      el(
        "div",
        { class: "row end" },
        el("button", { type: "button", onclick: () => dialog.close() }, "Not now"),
        submit,
      ),
    ),
    el("div", { class: "row spread" }, swap, code),
  );

  function show() {
    dialog.querySelector("h2")?.replaceChildren(returning ? "Welcome back" : "Pick a name");
    lead.textContent = session.registration_open
      ? "That's all it takes. Other players will see it."
      : "This hall isn't taking new players. Sign in, or ask its operator.";
    lead.hidden = returning && session.registration_open;
    passwordField.hidden = password.disabled = !returning;
    submit.textContent = returning ? "Sign in" : "Let's play";
    swap.textContent = returning ? "I'm new here" : "I have a password";
    error.textContent = "";
    name.focus();
  }

  swap.onclick = () => {
    returning = !returning;
    show();
  };
  show();
  asking = dialog;
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(session.me)));
}

/** @param {string} reason @returns {Promise<unknown>} Settles when the dialog closes. */
function askPassword(reason) {
  const password = passwordInput("new-password");
  const save = act(async () => {
    await setPassword(password.value);
    dialog.close();
    toast("Password saved. You can now sign in on any device.");
  });
  const dialog = openDialog(
    "Add a password",
    el("p", { class: "muted" }, reason),
    el(
      "form",
      { class: "stack", onsubmit: save },
      // Password managers file the password under this name.
      el("input", { autocomplete: "username", value: session.me?.name, hidden: true }),
      field("New password", password),
      el("p", { class: "error", role: "alert" }),
      el(
        "div",
        { class: "row end" },
        el("button", { type: "button", onclick: () => dialog.close() }, "Later"),
        el("button", { class: "primary" }, "Save password"),
      ),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
