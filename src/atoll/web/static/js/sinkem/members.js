/** The organiser's lists of players, with a fleet and without. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { hallUrl } from "../api.js";
import { el, personLink, toast } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { copyDialog } from "../share.js";

/** @typedef {Api<"LeagueOrganiserPage">} Page */

/** @param {Page} page @param {Api<"LeagueMember">} member */
function row(page, member) {
  const { id, name, has_profile, facts, actions } = member;
  /** @param {Api<"Action">} action */
  async function run(action) {
    const { secret } = await command(/** @type {Command} */ (action.command));
    if (!secret) return document.getElementById("fleets-title")?.focus({ preventScroll: true });
    copyDialog(
      gettext("Recovery link for {name}", { name }),
      gettext("Send it to them alone. It works once."),
      gettext("Recovery link"),
      hallUrl(`recover?league=${page.id}#${encodeURIComponent(secret)}`),
    );
  }
  return el(
    "li",
    // A new season makes a new row, which takes back any question about the old one.
    { class: "row fleet-row", "data-key": `${page.season} ${id}` },
    el(
      "div",
      { class: "grow" },
      el("b", {}, has_profile ? personLink(member) : name),
      el("p", { class: "muted small" }, facts),
    ),
    actions.map((action) => actionButton(action, { look: "small", run })),
  );
}

/** @param {number} league */
function admitForm(league) {
  const onsubmit = act(async ({ currentTarget }) => {
    const form = /** @type {HTMLFormElement} */ (currentTarget);
    await command({ do: "admit_bot", league, name: form.bot.value });
    form.reset();
    toast(gettext("It may now hide a fleet."));
  });
  const about = gettext("It hides a fleet of its own, and its owner sees all that it does.");
  const name = {
    "aria-label": gettext("The bot account's name"),
    placeholder: gettext("Its name"),
  };
  return el(
    "details",
    {},
    el("summary", {}, gettext("Let in a player's own bot")),
    el(
      "form",
      { class: "stack", onsubmit },
      el("p", { class: "muted small" }, about),
      el(
        "div",
        { class: "inline-form" },
        el("input", { ...name, name: "bot", class: "grow", required: true }),
        el("button", {}, gettext("Let it in")),
      ),
      el("p", { class: "error", role: "alert" }),
    ),
  );
}

/** @param {Page} page @param {Element | null} addBot */
export function memberCards(page, addBot) {
  const { fleets, fleetless } = page;
  /** @param {string} id @param {Api<"LeagueMember">[]} members */
  const list = (id, members) =>
    el(
      "ul",
      { id, class: "list" },
      members.map((one) => row(page, one)),
    );
  return [
    el(
      "section",
      { id: "fleets-card", class: "card stack", "aria-labelledby": "fleets-title" },
      el("h2", { id: "fleets-title", tabindex: -1 }, gettext("Fleets")),
      el("p", { id: "idle", class: "notice" }, page.idle),
      list("fleets", fleets),
      addBot,
      admitForm(page.id),
    ),
    fleetless.length > 0 &&
      el(
        "section",
        { id: "fleetless-card", class: "card stack", "aria-labelledby": "fleetless-title" },
        el("h2", { id: "fleetless-title" }, gettext("Without a fleet")),
        list("fleetless", fleetless),
      ),
  ];
}
