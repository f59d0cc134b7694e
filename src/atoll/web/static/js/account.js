/** The account page, for a player, a stranger, or somebody who is banned. */

import { card, forget, form, line, made, small } from "./account/parts.js";
import { personalDataCard } from "./account/personal-data.js";
import { privacyCard, remindersCard } from "./account/settings.js";
import { botsCard, codeCard, companyCard, keysCard, tokensCard } from "./account/ways-in.js";
import { act } from "./act.js";
import { actionButton } from "./actions.js";
import { get, hallUrl } from "./api.js";
import { byId, el, toast } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { gettext } from "./language.js";
import { showScannedTopic } from "./ntfy.js";
import { patch } from "./patch.js";
import { heal } from "./push.js";
import { session, setPassword, signOut } from "./session.js";
import { askName, companyButtons, passwordField } from "./sign-in.js";

const root = byId("account");
/** Whose account was last drawn. @type {number | undefined} */
let shown;

function strangerPage() {
  const company = session.company_login;
  /** @param {boolean} returning @param {string} label */
  const button = (returning, label) =>
    el(
      "button",
      { class: returning || company ? null : "primary", onclick: act(() => askName(returning)) },
      label,
    );
  const lead = gettext(
    "A name is all you need to play. Add a password later to keep your games and ratings.",
  );
  return el(
    "div",
    { id: "stranger", class: "dead-end" },
    el("img", { src: hallUrl("static/images/logo.svg"), alt: "", width: 96, height: 96 }),
    el("h1", {}, gettext("Come ashore")),
    line("muted", company?.only ? gettext("Company login is the only way into this hall.") : lead),
    companyButtons(),
    el(
      "div",
      { class: "row" },
      !company?.only && button(false, gettext("Pick a name")),
      button(true, company ? gettext("I have a password") : gettext("Sign in")),
    ),
    el("a", { href: hallUrl("recover") }, gettext("I have a one-time code")),
    small(gettext("Forgot your password? Ask the hall's operator for a recovery link.")),
  );
}

function bannedPage() {
  const label = gettext("Sign out");
  const detail = gettext(
    "If the account has no password, you can't get back to it, even if the ban is lifted.",
  );
  const question = { title: gettext("Sign out?"), detail, yes: label };
  return el(
    "div",
    { id: "banned", class: "dead-end" },
    el("h1", {}, gettext("This account is banned")),
    line(
      "muted",
      gettext("Only the hall's operator can lift a ban. If they do, you can carry on here."),
    ),
    actionButton({ name: "sign_out", label, question }, { look: "small", run: () => signOut() }),
  );
}

/** @param {Api<"PasswordPart">} part @param {Api<"Me">} me */
function passwordCard({ title, notice, what_ends, unavailable, done }, me) {
  /** @param {HTMLFormElement} sent */
  const save = async ({ password, current }) => {
    await setPassword(password.value, current?.value);
    toast(done);
  };
  return card(
    "password",
    title,
    line("notice", unavailable || notice),
    !unavailable &&
      form(
        "password-form",
        save,
        // Password managers file the password under this name.
        el("input", { autocomplete: "username", value: me.name, hidden: true }),
        me.password && !me.recovered && passwordField(gettext("Current password"), "current"),
        passwordField(gettext("New password"), "password"),
        small(what_ends),
        el("div", {}, el("button", { class: "primary" }, gettext("Save password"))),
      ),
  );
}

/**
 * @param {Api<"AccountPage">} account @param {Api<"Reminders">} reminders @param {Api<"Me">} me
 * @param {Api<"CompanyPart"> | null} company
 */
const playerPage = (account, reminders, me, company) =>
  el(
    "div",
    { class: "stack loose narrow", "data-key": me.id },
    el(
      "div",
      { class: "row" },
      el("h1", {}, el("bdi", {}, account.name)),
      el(
        "div",
        { class: "row" },
        el("a", { class: "button small", href: hallUrl(`p/${me.id}`) }, gettext("Profile")),
        actionButton(account.sign_out, {
          look: "small",
          run: ({ name }) => signOut(name === "for_good"),
        }),
      ),
    ),
    me.role !== "player" &&
      el("a", { class: "button primary", href: hallUrl("operator") }, gettext("Run the hall")),
    !account.has_card && companyCard(company),
    account.has_card
      ? line("notice", me.on_trial)
      : (!session.company_login?.only || me.role === "operator") &&
          passwordCard(account.password, me),
    remindersCard(reminders, me.id),
    privacyCard(account),
    !account.has_card && [
      codeCard(account),
      keysCard(account),
      botsCard(account),
      tokensCard(account),
    ],
    personalDataCard(account),
  );

async function load() {
  const { me } = session;
  const arriving = me?.id !== shown;
  if (arriving) forget();
  if (!me) {
    shown = undefined;
    return patch(root, session.banned ? bannedPage() : strangerPage());
  }
  /** @type {[Api<"AccountPage">, Api<"Reminders">, Api<"CompanyPart"> | null]} */
  const [account, reminders, company] = await Promise.all([
    get("me/page"),
    get("me/reminders"),
    session.company_login && get("me/company-login"),
  ]);
  if (account.id !== me.id) return;
  shown = me.id;
  patch(root, playerPage(account, reminders, me, company));
  page.reloadAt(account.codes.find((expires) => expires === made.code?.expires));
  // It was not there when the browser looked for it.
  if (arriving && location.hash === "#reminders") byId("reminders").scrollIntoView();
}

// Only a sign-out or a ban is refused here, and session.js tells of those.
const page = keepFresh(load, { feed: true, onRefusal: () => {} });
// Nothing waits for this, since a push service can be slow to answer.
keepFresh(() => void (session.me && heal(session.me.id)));

addEventListener("hashchange", showScannedTopic);
showScannedTopic();
