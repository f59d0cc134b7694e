/** A tournament's page, for its players, its organiser and those who watch. */

import { actionButton } from "../actions.js";
import { hallUrl } from "../api.js";
import { byId, el, icon, report } from "../dom.js";
import { onInbox } from "../inbox.js";
import { gettext, gettextParts } from "../language.js";
import { command } from "../live.js";
import { patch } from "../patch.js";
import { copyBox } from "../share.js";
import { timed } from "../timer.js";
import { setTitle } from "../title.js";
import { followTournament } from "./follow.js";
import { gamesCard } from "./games.js";
import { result } from "./podium.js";
import { standingsCard } from "./standings.js";

/** @typedef {Api<"TournamentPage">} Page */

const root = byId("tournament");
/** @type {Record<string, string>} */
const wanted = {};
/** @type {Page | undefined} */
let shown;
/** @type {Api<"InboxEntry">[]} */
let inbox = [];

/** @param {Page} page @param {Api<"TournamentLink">} link */
function draw(page, link) {
  const { name, stage, plan, run_by, state, progress, countdown, own, organiser, round } = page;
  shown = page;
  setTitle(name);
  root.dataset.state = state;
  patch(
    root,
    el(
      "div",
      {},
      el(
        "div",
        { class: "row" },
        el("h1", {}, el("bdi", {}, name)),
        el("span", { id: "stage", class: "badge" }, stage),
      ),
      el("p", { class: "muted" }, `${plan} · ${run_by}`),
    ),
    (countdown || (progress && (round || !organiser))) &&
      el(
        "p",
        { id: "progress", class: countdown && "soon" },
        countdown ? timed(countdown) : progress,
      ),
    el(
      "div",
      { class: "parts" },
      el(
        "div",
        { class: "stack" },
        result(page, "card stack"), // untranslated
        own && ownCard(own, state),
        organiser && controlsCard(page, organiser, link),
        page.takes_entries && invitationCard(page, link),
        link.projector && projectorCard(link, link.projector),
      ),
      round && gamesCard(round, chooseRound, showAll()),
      standingsCard(page, showAll()),
    ),
    el("p", {}, el("a", { href: hallUrl("tournaments") }, gettext("All tournaments"))),
  );
  markResultSeen();
}

/** @param {Api<"OwnPart">} own @param {Page["state"]} state */
function ownCard({ title, detail, actions = [], score }, state) {
  const rest = [
    state === "waiting" &&
      el("a", { href: hallUrl("learn/atoms") }, gettext("New to Atoms? Learn in a minute")),
    score && el("a", { id: "my-score", href: "#standings-card" }, score),
    ...actions.map((one) => one.tone !== "main" && actionButton(one, { look: "small" })),
  ];
  return el(
    "section",
    { id: "my-part", class: "card stack", "aria-labelledby": "my-title" },
    el("h2", { id: "my-title", "aria-live": "polite" }, title),
    detail && el("p", {}, detail),
    actions.map((one) => one.tone === "main" && actionButton(one, { look: "large" })),
    rest.some(Boolean) && el("div", { class: "row spread" }, rest),
  );
}

/** @param {Page} page @param {Api<"OrganiserPart">} organiser @param {Api<"TournamentLink">} link */
function controlsCard({ id, standings: { removed } }, { advice, actions }, link) {
  const projector = {
    href: hallUrl(link.projector?.path ?? `c/${id}/projector`),
    target: "_blank",
  };
  /** @param {Api<"EntrantRow">} one */
  const removedRow = (one) =>
    el(
      "li",
      { class: "row", "data-key": one.id },
      el("bdi", { class: "grow" }, one.name),
      actionButton(one.action, { look: "small" }),
    );
  return el(
    "section",
    { id: "controls", class: "card stack", "aria-labelledby": "controls-title" },
    el("h2", { id: "controls-title" }, gettext("You're the organiser")),
    el("p", { id: "advice" }, advice),
    el(
      "div",
      { class: "main-controls" },
      el(
        "a",
        { ...projector, class: "button secondary large" },
        icon("eye"),
        gettext("Projector view"),
      ),
      actions.map((one) => one.tone === "main" && actionButton(one, { look: "large" })),
    ),
    el(
      "div",
      { class: "main-controls" },
      actions.map((one) => one.tone !== "main" && actionButton(one, { look: "small" })),
    ),
    removed.length > 0 && [
      el("h3", {}, gettext("Removed")),
      el("ul", { class: "list" }, removed.map(removedRow)),
    ],
  );
}

/** @param {Page} page @param {Api<"TournamentLink">} link */
function invitationCard({ id, state, organiser }, { link, qr_code, local, note, invitation }) {
  const code = el("b", { id: "code", class: "code" }, id.toUpperCase());
  const localOnly = gettextParts(
    "Only this computer can open this link. For phones to join, start the hall again with {command}. The tournament will still be here.",
    { command: el("code", {}, "atoll serve --lan") }, // untranslated
  );
  return el(
    "details",
    { id: "invitation", class: "card", open: !!organiser && state === "waiting" },
    el("summary", {}, gettextParts("Code to join: {code}", { code })),
    el(
      "div",
      { class: "stack" },
      local && el("p", { class: "notice" }, localOnly),
      el("img", { class: "qr-code", src: qr_code, alt: gettext("A QR code of the link to join") }),
      copyBox(gettext("Link to join"), link),
      invitation &&
        el(
          "p",
          {},
          gettextParts("If you are asked for an invitation, type {code}", {
            code: el("b", {}, invitation),
          }),
        ),
      note && el("p", { class: "muted small" }, note),
    ),
  );
}

/** @param {Api<"TournamentLink">} link @param {Api<"Projector">} projector */
function projectorCard({ root, replace }, { path, code }) {
  const advice = gettextParts(
    "On the projector, open this link, or go to {address} and type {code}",
    {
      address: el("bdi", {}, root),
      code: el("b", { id: "projector-code" }, code),
    },
  );
  return el(
    "details",
    { id: "for-projector", class: "card" },
    el("summary", {}, gettext("Show it without signing in")),
    el(
      "div",
      { class: "stack" },
      el("p", {}, advice),
      copyBox(gettext("The projector's link"), root + path),
      el("div", {}, actionButton(replace, { look: "small" })),
    ),
  );
}

/** The latest stays the latest as rounds go by. @param {number} number */
function chooseRound(number) {
  wanted.round = `${number === shown?.round?.latest ? 0 : number}`;
  following.reload();
}

function showAll() {
  const onclick = () => {
    wanted.rows = `${shown?.standings.total}`;
    following.reload();
  };
  return el("button", { class: "quiet small", onclick }, gettext("Show all"));
}

function markResultSeen() {
  if (shown?.state !== "over" || document.hidden) return;
  const tournament = shown.id;
  if (!inbox.some((entry) => entry.tournament === tournament && !entry.table)) return;
  inbox = [];
  command({ do: "see_result", tournament }).catch(report);
}

const following = followTournament(wanted, draw);
onInbox((entries) => {
  inbox = entries;
  markResultSeen();
});
