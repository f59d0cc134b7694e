/** What stands above the zones: the league's name and links, and its banners. */

import { actionButton } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { session } from "../session.js";
import { inviteLink } from "./league-access.js";

/** @param {Api<"League">} league */
async function invite(league) {
  const { copyDialog } = await import("../share.js");
  let advice = gettext("Whoever opens this link can pick a name and enter a fleet.");
  let link = inviteLink(league);
  if (!session.registration_open) {
    if (league.invitation)
      link = hallUrl((await get(`leagues/${league.id}/organiser`)).invite_link);
    if (!link.includes("?invite="))
      advice = gettext("This hall is private, so the link works only for its players.");
  }
  copyDialog(gettext("Invite players"), advice, gettext("Invite link"), link);
  return false;
}

/** @param {import("./league-feed.js").LeagueView} league */
export function heading(league) {
  const { title, terms, links, actions } = league.page;
  const inviting = { picture: "link", run: () => invite(league) };
  return el(
    "div",
    { class: "row spread heading" },
    el("h1", { class: "grow" }, el("bdi", { id: "league-name" }, title)),
    el(
      "div",
      { class: "row" },
      actions.map((one) =>
        actionButton(one, { look: "small", ...(one.name === "invite" && inviting) }),
      ),
    ),
    el(
      "p",
      { class: "terms muted small" },
      el("span", { id: "terms" }, terms),
      links.flatMap(({ name, label, link = "" }) => [
        " ",
        el("a", { "data-key": name, href: hallUrl(link) }, label),
      ]),
    ),
  );
}

/**
 * @param {string} id @param {Api<"LeagueBanner">} shown
 * @param {Record<string, () => unknown>} runs What its actions do, by name.
 */
export const banner = (id, { title, detail, actions }, runs) =>
  el(
    "section",
    { id, class: "result row spread", "aria-labelledby": `${id}-title` },
    el("div", {}, el("h2", { id: `${id}-title` }, title), el("p", {}, detail)),
    el(
      "div",
      { class: "row" },
      actions.map((one) => actionButton(one, { run: runs[one.name], picture: one.link && "play" })),
    ),
  );
