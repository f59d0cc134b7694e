/**
 * The page of operators and moderators. `#NAME` shows the section that `operator/NAME.js` draws,
 * and `#claim=CODE` is the one-time link.
 */

import { card, forget, line, list } from "./account/parts.js";
import { act } from "./act.js";
import { get, hallUrl } from "./api.js";
import { byId, el, icon } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { gettext } from "./language.js";
import { claimPage } from "./operator/claim.js";
import { leadsOn, moderatedRow } from "./operator/parts.js";
import { patch } from "./patch.js";
import { session } from "./session.js";
import { askName } from "./sign-in.js";
import { setTitle } from "./title.js";

const REST_MS = 200;
const root = byId("operator");

function outsiderPage() {
  const why = gettext(
    "This page is for the hall's operators and moderators. The first operator is made by the link that the hall prints as it starts.",
  );
  const signIn = act(() => askName(true));
  return el(
    "div",
    { id: "outsider", class: "dead-end" },
    el("h1", {}, gettext("Run the hall")),
    line("muted", why),
    session.me || session.banned
      ? el("a", { class: "button primary", href: hallUrl("") }, gettext("Back to the atoll"))
      : el("button", { class: "primary", onclick: signIn }, gettext("Sign in")),
  );
}

/** @param {Api<"OperatorPage">} page */
const front = ({ title, reports, verdict, health, sections }) => [
  el("h1", { tabindex: -1 }, title),
  reports.length > 0 &&
    card("reports", gettext("Reports"), list("waiting", reports.map(moderatedRow))),
  verdict &&
    card(
      "health",
      verdict,
      el(
        "dl",
        { class: "health" },
        health.flatMap(({ label, value, trouble }) => [
          el("dt", {}, label),
          el("dd", { class: trouble ? "error" : null }, trouble && "⚠ ", value),
        ]),
      ),
    ),
  el(
    "nav",
    { class: "card", "aria-label": title },
    list(
      "sections",
      sections.map(({ value, label, note }) => leadsOn(value, label, note)),
    ),
  ),
];

/** @param {Api<"Option">} section @param {string} [part] What follows its name in the address. */
async function sectionPage({ value, label }, part) {
  const { draw } = await import(`./operator/${value}.js`);
  const back = {
    class: "icon-button",
    href: part ? `#${value}` : "#",
    "aria-label": gettext("Back"),
  };
  return [
    el(
      "div",
      { class: "row" },
      el("a", back, icon("back")),
      el("h1", { class: "grow", tabindex: -1 }, label),
    ),
    await draw(part),
  ];
}

async function load() {
  const { hash } = location;
  const { me } = session;
  const code = new URLSearchParams(hash.slice(1)).get("claim");
  if (code && me?.role !== "operator") return patch(root, claimPage(code));
  if (code) history.replaceState(null, "", location.pathname);
  if (!me || me.role === "player") return patch(root, outsiderPage());
  /** @type {Api<"OperatorPage">} */
  const shown = await get("operator/page");
  const [name, part] = hash.slice(1).split("/");
  const section = shown.sections.find(({ value }) => value === name);
  const children = section ? await sectionPage(section, part) : front(shown);
  if (!code && hash !== location.hash) return;
  setTitle(section?.label ?? shown.title);
  const key = `${me.id} ${section ? hash : ""}`;
  const arriving = root.firstElementChild?.getAttribute("data-key") !== key;
  patch(root, el("div", { class: "stack loose narrow", "data-key": key }, ...children));
  if (!arriving) return;
  scrollTo(0, 0);
  root.querySelector("h1")?.focus({ preventScroll: true });
}

const page = keepFresh(load, { deadEnd: gettext("Run the hall"), feed: true, restMs: REST_MS });
addEventListener("hashchange", () => {
  forget();
  page.reload();
});
