/** A battle before its start: who has a fleet, and how to bring the others. */

import { actionButton } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { el, icon, personLink, report } from "../dom.js";
import { gettext, gettextParts } from "../language.js";
import { copyBox } from "../share.js";
import { leaguePath } from "./league-access.js";
import { describeBot } from "./words.js";

/** @type {Api<"BattleLink"> | undefined} */
let invitation;
/** The code that it was asked for with. @type {string | null} */
let askedFor = null;

/** @param {string | null} code @param {() => void} redraw */
function invitationCard(code, redraw) {
  if (askedFor !== code) {
    askedFor = code;
    get(`${leaguePath}/link?root=${encodeURIComponent(hallUrl(""))}`).then(
      (found) => {
        invitation = found;
        redraw();
      },
      (error) => {
        askedFor = null;
        report(error);
      },
    );
  }
  const onlyHere = gettextParts(
    "This address works only on this computer. For friends on your network, use the one that {command} shows.",
    { command: el("code", {}, "atoll serve --lan") },
  );
  return (
    invitation &&
    el(
      "section",
      { id: "invitation", class: "card stack", "aria-labelledby": "invitation-title" },
      el("h2", { id: "invitation-title" }, gettext("Invite players")),
      copyBox(gettext("Invite link"), invitation.link),
      el("img", { src: invitation.qr_code, alt: gettext("QR code of the link") }),
      invitation.local && el("p", { class: "small muted" }, onlyHere),
    )
  );
}

/**
 * @param {Api<"League">} league @param {Api<"BattlePage">} page
 * @param {Record<string, import("../actions.js").Run>} runs @param {() => void} redraw
 */
export function gathering({ zones, battle, invitation: code }, page, runs, redraw) {
  const { title, status, notice, actions = [] } = page;
  /** @param {Api<"Person">} player @param {number} level @param {boolean} ready */
  const row = (player, level, ready) =>
    el(
      "li",
      { class: "row", "data-key": player.id },
      icon(level ? "bot" : "person"),
      el("b", { class: "grow" }, level ? player.name : personLink(player)),
      el(
        "span",
        { class: ready ? "badge" : "muted small" },
        level ? describeBot(level) : ready ? gettext("fleet hidden") : gettext("no fleet yet"),
      ),
    );
  const rows = [
    ...zones.map(({ player, level }) => row(player, level, true)),
    ...(battle?.waiting_for ?? []).map((player) => row(player, 0, false)),
  ];
  const buttons = actions
    .filter(({ name }) => name !== "invite")
    .map((one) =>
      actionButton(one, { run: runs[one.name], look: one.tone === "main" ? "large" : "" }),
    );
  return el(
    "div",
    { id: "gathering" },
    el(
      "section",
      { class: "card stack", "aria-labelledby": "battle-title" },
      el("h1", { id: "battle-title" }, title),
      el("p", { class: "muted small" }, notice),
      el("p", { id: "battle-status", role: "status" }, el("b", {}, status)),
      el("div", { class: "row choices-of-battle" }, buttons),
      rows.length > 0 && el("ul", { id: "gathered", class: "list" }, rows),
    ),
    actions.some(({ name }) => name === "invite") && invitationCard(code, redraw),
  );
}
