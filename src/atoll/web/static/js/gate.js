/** What a stranger gets in place of any page of a private hall. Once they are in, that page loads. */

import { act } from "./act.js";
import { actionButton } from "./actions.js";
import { hallUrl, post, Refusal } from "./api.js";
import { askToReturn } from "./classes/thats-me.js";
import { byId, el } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { gettext } from "./language.js";
import { command } from "./live.js";
import { keep, patch } from "./patch.js";
import { isKeptOut, session, signIn, signOut } from "./session.js";
import { askName, companyButtons } from "./sign-in.js";

const query = new URLSearchParams(location.search);
const code = query.get("invite") ?? query.get("projector");
/** Whether a newcomer is still being entered in their tournament. */
let joining = false;
/** A name that was asked for, and may be the asker's own. */
let taken = "";

/** Where `act` says why a form was refused, which a redraw must leave. */
const errorLine = el("p", { class: "error", role: "alert" });

/** @param {string} look */
const signInButton = (look) =>
  el(
    "button",
    { class: look, onclick: act(() => askName(true)) },
    session.company_login ? gettext("I have a password") : gettext("Sign in"),
  );

const cardLink = () =>
  el("a", { class: "button", href: hallUrl("card") }, gettext("I have a card"));

/** @param {Api<"Invitation">} invitation */
function nameForm({ code, tournament }) {
  const onsubmit = act(async ({ currentTarget }) => {
    const name = /** @type {HTMLFormElement} */ (currentTarget).player?.value ?? "-";
    joining = true;
    try {
      await signIn("players", { name, invitation: code });
      // If this fails, the tournament's page says why, or offers it again.
      if (tournament) await command({ do: "enter_tournament", tournament }).catch(() => {});
    } catch (refusal) {
      if (refusal instanceof Refusal && refusal.code === "name_taken") taken = name;
      throw refusal;
    } finally {
      joining = false;
    }
  });
  const name = { name: "player", required: true, maxlength: 60, autocomplete: "off" };
  return el(
    "form",
    { id: "newcomer", class: "card stack", onsubmit },
    el("h2", {}, tournament ? gettext("Join the tournament") : gettext("You're invited")),
    session.free_names
      ? el("label", { class: "field" }, gettext("Your name"), el("input", name))
      : el("p", { class: "muted" }, gettext("This hall gives you a name.")),
    keep(errorLine),
    el("button", { class: "primary large" }, gettext("Let's play")),
    taken &&
      el(
        "button",
        { type: "button", onclick: act(() => askToReturn(taken)) },
        gettext("That's me"),
      ),
  );
}

function codeForm() {
  const onsubmit = act(async ({ currentTarget }) => {
    const typed = /** @type {HTMLFormElement} */ (currentTarget).code.value;
    // A pupil will type their card's code in the first box that they see.
    if (/^\W*(\w\W*){9}$/.test(typed)) return signIn("session/code", { code: typed });
    /** @type {Api<"Invitation">} */
    const { path } = await post("invitation", { code: typed });
    location.href = hallUrl(path);
    return false;
  });
  const field = { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" };
  return el(
    "form",
    { id: "code-form", class: "card stack", onsubmit },
    el("label", { class: "field" }, gettext("Invitation or projector code"), el("input", field)),
    keep(errorLine),
    el("button", {}, gettext("Continue")),
  );
}

/** The next person at this device must not find the invitation in its address. */
function goIn() {
  const address = new URL(location.href);
  address.searchParams.delete("invite");
  history.replaceState(null, "", address);
  location.reload();
}

async function load() {
  if (joining) return;
  if (!isKeptOut()) return goIn();
  const root = byId("gate");
  if (session.banned)
    return patch(
      root,
      actionButton({ name: "sign_out", label: gettext("Sign out") }, { run: () => signOut() }),
    );
  /** @type {Api<"Invitation"> | undefined} */
  let invitation;
  let problem = "";
  try {
    if (code) invitation = await post("invitation", { code });
  } catch (error) {
    if (!(error instanceof Refusal) || error.temporary) throw error;
    problem = error.message;
  }
  if (invitation?.kind === "projector") return location.replace(hallUrl(invitation.path));
  if (invitation && !session.company_login?.only)
    return patch(
      root,
      companyButtons(),
      nameForm(invitation),
      el("p", { class: "muted" }, gettext("Have you played here before?")),
      signInButton(""),
      cardLink(),
    );
  patch(
    root,
    problem && el("p", { class: "notice" }, problem),
    el("p", { class: "muted" }, gettext("This hall is private. Sign in, or ask its operator.")),
    companyButtons(),
    signInButton(session.company_login ? "" : "primary large"), // untranslated
    !session.company_login?.only && cardLink(),
    codeForm(),
  );
}

keepFresh(load);
