/** The forms and dialogs for picking a name, signing in and adding a password. */

import { act } from "./act.js";
import { hallUrl, Refusal } from "./api.js";
import { el, openDialog, toast } from "./dom.js";
import { gettext } from "./language.js";
import { keep, patch } from "./patch.js";
import { onSession, session, setPassword, signIn } from "./session.js";

/** @param {string} label @param {"current" | "password"} name The one that is set, or a new one. */
export function passwordField(label, name) {
  const autocomplete = name === "current" ? "current-password" : "new-password";
  const input = el("input", { name, type: "password", autocomplete, required: true });
  return el("label", { class: "field", "data-key": name }, label, input);
}

/** @param {HTMLDialogElement} dialog @param {string} no @param {string} yes */
const answers = (dialog, no, yes) =>
  el(
    "div",
    { class: "row end" },
    el("button", { type: "button", onclick: () => dialog.close() }, no),
    el("button", { class: "primary" }, yes),
  );

/**
 * The player, who is first asked for a name if they have none. Null if they decline, or are banned.
 * @returns {Promise<Api<"Me"> | null>}
 */
export async function needPlayer() {
  if (!session.banned) return session.me ?? askName();
  toast(session.banned, "problem");
  return null;
}

/** The way to the company's provider, if the hall has one. */
export function companyButtons() {
  const name = session.company_login?.unlinked_name;
  /** @param {string} label @param {string} look @param {boolean} keep_account */
  const button = (label, look, keep_account) => {
    const go = async () => (await import("./company-login.js")).goToProvider({ keep_account });
    return el("button", { class: look, type: "button", onclick: act(go) }, label);
  };
  const carryOn = name && gettext("I'm {name}: link my company login", { name });
  return (
    session.company_login &&
    el(
      "div",
      { class: "stack", "data-key": "company" },
      carryOn && button(carryOn, "primary", true),
      button(gettext("Use your company login"), carryOn ? "" : "primary", false),
    )
  );
}

/** Redraws the dialog that is open. Another tab may answer it, and the hall may close. */
let redraw = () => {};
onSession(() => redraw());

/** @param {boolean} [hasPassword] @returns {Promise<Api<"Me"> | null>} */
export function askName(hasPassword = false) {
  const dialog = openDialog("");
  const content = /** @type {Element} */ (dialog.firstElementChild);
  const id = content.querySelector("h2")?.id;
  const error = el("p", { class: "error", role: "alert" });
  const name = el("input", {
    autocomplete: "username",
    required: true,
    maxlength: 60,
    autocorrect: "off",
    spellcheck: "false",
  });

  let taken = false;

  const onsubmit = act(async ({ currentTarget }) => {
    const password = /** @type {HTMLFormElement} */ (currentTarget).current?.value;
    const wanted = password || session.free_names ? name.value : "-";
    try {
      const me = await signIn(password ? "session" : "players", { name: wanted, password });
      if (!password && !session.free_names) toast(gettext("You are {name}.", { name: me.name }));
    } catch (refusal) {
      taken = refusal instanceof Refusal && refusal.code === "name_taken";
      redraw();
      throw refusal;
    }
  });

  const thatsMe = act(async () => {
    const { askToReturn } = await import("./classes/thats-me.js");
    await askToReturn(name.value);
  });

  function swap() {
    hasPassword = !hasPassword;
    taken = false;
    error.textContent = "";
    redraw();
    name.focus();
  }

  redraw = () => {
    if (session.me || session.banned) return dialog.close();
    const only = session.company_login?.only;
    const open = session.registration_open && !only;
    const returning = hasPassword || !open;
    const named = !returning && !session.free_names;
    const [title, invitation] = named
      ? [gettext("Come ashore"), gettext("This hall gives you a name.")]
      : [gettext("Pick a name"), gettext("That's all it takes. Other players will see it.")];
    const lead = only
      ? gettext("Only operators can sign in with a password.")
      : !returning &&
        (session.company_login && !named
          ? gettext("Or play under a name of your own.")
          : invitation);
    const other = returning ? gettext("I'm new here") : gettext("I have a password");
    patch(
      content,
      el("h2", { id }, returning ? gettext("Welcome back") : title),
      companyButtons(),
      lead && el("p", { class: "muted" }, lead),
      el(
        "form",
        { class: "stack", onsubmit },
        !named && el("label", { class: "field" }, gettext("Your name"), keep(name)),
        returning && passwordField(gettext("Password"), "current"),
        keep(error),
        taken &&
          el(
            "button",
            { type: "button", class: "secondary", onclick: thatsMe },
            gettext("That's me"),
          ),
        answers(dialog, gettext("Not now"), returning ? gettext("Sign in") : gettext("Let's play")),
      ),
      el(
        "div",
        { class: "row spread" },
        open && el("button", { class: "quiet small", onclick: swap }, other),
        el(
          "a",
          { class: "button quiet small", href: hallUrl("recover") },
          gettext("I have a code"),
        ),
        !only &&
          (returning || named) && [
            el(
              "a",
              { class: "button quiet small", href: hallUrl("card") },
              gettext("I have a card"),
            ),
            el("button", { class: "quiet small", onclick: thatsMe }, gettext("I was a guest")),
          ],
      ),
    );
  };
  redraw();
  if (!session.company_login) name.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(session.me)));
}

/** Invites a guest to add a password. @param {string} reason A sentence on why it matters now. */
export async function offerPassword(reason) {
  const { me } = session;
  if (!me?.guest || me.on_trial) return;
  const dialog = openDialog(gettext("Add a password"), el("p", { class: "muted" }, reason));
  const onsubmit = act(async ({ currentTarget }) => {
    await setPassword(/** @type {HTMLFormElement} */ (currentTarget).password.value);
    toast(gettext("Password saved. You can now sign in on any device."));
  });
  const form = el(
    "form",
    { class: "stack", onsubmit },
    // Password managers file the password under this name.
    el("input", { autocomplete: "username", value: me.name, hidden: true }),
    passwordField(gettext("New password"), "password"),
    el("p", { class: "error", role: "alert" }),
    answers(dialog, gettext("Later"), gettext("Save password")),
  );
  dialog.firstElementChild?.append(form);
  form.password.focus();
  redraw = () => (session.me?.id === me.id && session.me.guest) || dialog.close();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}
