/** The page from which an organiser runs a league. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { get, hallUrl, Refusal } from "../api.js";
import { mountChat } from "../chat.js";
import { languageCard } from "../choose-language.js";
import { byId, deadEnd, el, toast } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { setTitle } from "../title.js";
import { channelCard } from "./channel.js";
import { guestWarning } from "./guest-warning.js";
import { leaguePath } from "./league-access.js";
import { keepLeagueFresh } from "./league-watch.js";
import { memberCards } from "./members.js";
import { inviteOnlyField, optionFields, readOptions } from "./options-form.js";

/** @typedef {Api<"LeagueOrganiserPage">} Page */

const REST_MS = 500;

const wall = el("div", { id: "wall" });
/** @type {ReturnType<typeof mountChat> | undefined} */
let showMessages;

/** @param {Page} page */
function optionsCard({ id, form: choices, options }) {
  const onsubmit = act(async ({ currentTarget }) => {
    const form = /** @type {HTMLFormElement} */ (currentTarget);
    const sent = readOptions(form, true);
    await command({ do: "change", league: id, options: sent });
    const untouched = JSON.stringify(sent) === JSON.stringify(readOptions(form, true));
    // Or "07", saved as 7, would count as edited for ever.
    if (untouched) form.reset();
    toast(gettext("Options saved."));
  });
  return el(
    "form",
    { id: "options", class: "card stack", "aria-labelledby": "options-title", onsubmit },
    el("h2", { id: "options-title" }, gettext("Options")),
    optionFields(choices, options),
    inviteOnlyField(options),
    el("p", { class: "error", role: "alert" }),
    el(
      "div",
      { class: "row end" },
      el("button", { class: "primary" }, gettext("Save the options")),
    ),
  );
}

/** @param {Page} page */
function draw(page) {
  /** @param {string} name @param {Parameters<typeof actionButton>[1]} [options] */
  const offer = (name, options) =>
    actionButton(
      page.actions.find((one) => one.name === name),
      options,
    );
  const back = { class: "button secondary", href: hallUrl(`l/${page.id}`) };
  setTitle(page.title);
  patch(
    byId("organiser"),
    el(
      "div",
      { class: "row spread" },
      el(
        "div",
        {},
        el("h1", {}, el("bdi", {}, page.title)),
        el("p", { id: "state", class: "muted", role: "status" }, page.state),
      ),
      el(
        "div",
        // A new season makes new buttons, which takes back any question about the old one.
        { class: "row", "data-key": page.season },
        el("a", back, gettext("Back to the game")),
        offer("pause") ?? offer("resume"),
        offer("end"),
      ),
    ),
    guestWarning({ host: session.me, practice: null }, false),
    el(
      "div",
      { class: "columns" },
      el(
        "div",
        { class: "stack loose" },
        el(
          "section",
          { id: "invite", class: "card stack", "aria-labelledby": "invite-title" },
          el("h2", { id: "invite-title" }, gettext("Invite players")),
          copyBox(gettext("Invite link"), hallUrl(page.invite_link)),
          el(
            "div",
            { class: "row" },
            el("p", { class: "muted small grow" }, page.who_may_join),
            offer("new_invitation", { look: "small" }),
          ),
          session.registration === "invite" &&
            !page.options.invite_only &&
            el(
              "p",
              { class: "notice" },
              gettext(
                "This hall is private. For this link to let newcomers in, tick “Only people with the invite link” below.",
              ),
            ),
        ),
        channelCard(page.channel),
        memberCards(page, offer("bot", { picture: "bot" })),
      ),
      el(
        "div",
        { class: "stack loose" },
        optionsCard(page),
        languageCard(page.language, `${leaguePath}/language`),
        el(
          "section",
          { class: "card stack", "aria-labelledby": "wall-title" },
          el("h2", { id: "wall-title" }, gettext("Wall")),
          keep(wall),
        ),
      ),
    ),
  );
}

async function load() {
  if (!session.me) {
    const why = gettext("Only the league's organiser can run it. If that's you, sign in first.");
    throw new Refusal("not_host", why);
  }
  /** @type {Page} */
  const page = await get(`${leaguePath}/organiser`);
  showMessages ??= mountChat(wall, { league: page.id });
  draw(page);
  return { id: page.id, zones: page.fleets, next_day: page.next_change };
}

keepLeagueFresh(load, {
  onFrame: (frame) => frame.type === "messages" && showMessages?.(frame.messages, true),
  onRefusal: (refusal) => deadEnd(gettext("You can't run this league"), refusal),
  restMs: REST_MS,
});
