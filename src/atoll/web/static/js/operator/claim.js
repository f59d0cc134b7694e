/** Where the one-time link leads. It waits for a click, so that a link's preview can't spend it. */

import { form, line } from "../account/parts.js";
import { act } from "../act.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { session, setPassword, signIn } from "../session.js";
import { askName, companyButtons, passwordField } from "../sign-in.js";
import { field, submit } from "./parts.js";

/** @param {string} code */
export function claimPage(code) {
  const { me } = session;
  /** @param {HTMLFormElement} sent */
  const claim = async ({ called, password }) => {
    if (me && password) await setPassword(password.value);
    const newcomer = me ? {} : { name: called.value, password: password.value };
    await signIn("operator/claim", { code, ...newcomer });
  };
  const lead = me
    ? gettext("This makes {name} the hall's operator.", { name: me.name })
    : gettext("Pick a name and a password, and you are the hall's operator.");
  return el(
    "div",
    { id: "claim", class: "card stack narrow", "data-key": me?.id },
    el("h1", {}, gettext("Run the hall")),
    line("muted", lead),
    !me && companyButtons(),
    form(
      "claim-form",
      claim,
      !me && field("called", gettext("Your name"), { required: true, autocomplete: "username" }),
      (!me || me.guest) && passwordField(gettext("New password"), "password"),
      submit(gettext("Become the operator")),
    ),
    !me &&
      el(
        "div",
        {},
        el(
          "button",
          { class: "quiet small", onclick: act(() => askName(true)) },
          gettext("I have a password"),
        ),
      ),
  );
}
