/** A player's ratings, tournaments and finished games. */

import { act } from "./act.js";
import { actionButton } from "./actions.js";
import { get, hallUrl, pathParts } from "./api.js";
import { byId, el } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { describeDate, gettext } from "./language.js";
import { watch } from "./live.js";
import { patch } from "./patch.js";
import { setTitle } from "./title.js";

const path = `players/${pathParts()[1]}/page`;
/** How many pages of history the reader has asked for. */
let pages = 1;

/** @param {string | false} text */
const note = (text) => text && el("p", { class: "muted small" }, text);

/** @param {string} text @param {string} [link] */
const named = (text, link) =>
  link ? el("a", { href: hallUrl(link) }, el("bdi", {}, text)) : el("bdi", {}, text);

/** @param {Api<"RatingCard">} card */
const ratingCard = ({ game, rating, notes }) =>
  el(
    "div",
    { class: "card" },
    el("h2", {}, game),
    el("p", { class: "rating" }, rating ?? "–"),
    notes.map(note),
  );

/** @param {Api<"PastRow">} past */
const pastRow = ({ title, link, at, place, outcome, game, rating, unrated = "" }) =>
  el(
    "li",
    { class: "row", "data-key": `${at} ${link}` },
    el("span", { class: "place", "data-place": place, "aria-hidden": true }, place),
    el(
      "div",
      { class: "grow" },
      named(title, link),
      note([game, outcome, describeDate(at)].filter(Boolean).join(" · ")),
      note(unrated),
    ),
    rating != null
      ? el("b", {}, el("span", { class: "visually-hidden" }, gettext("Rating"), " "), rating)
      : game && el("span", { class: "muted small" }, gettext("unrated")),
  );

/** @param {string} id @param {string} title @param {Api<"PastRow">[]} rows @param {Node | false} [end] */
const card = (id, title, rows, end) =>
  el(
    "section",
    { id, class: "card stack", "aria-label": title },
    el("h2", {}, title),
    rows.length
      ? el("ul", { class: "list" }, rows.map(pastRow))
      : el("p", { class: "empty" }, gettext("No finished games yet.")),
    end,
  );

/** @param {Api<"ProfilePage">} profile */
const profilePage = ({ name, own, notice, actions, relation, related, ...past }) => [
  el(
    "div",
    { class: "row" },
    el(
      "div",
      { class: "row profile-name" },
      el("span", { class: "avatar", "aria-hidden": true }, [...name][0].toUpperCase()),
      el("h1", {}, el("bdi", {}, name)),
    ),
    el(
      "div",
      { class: "row" },
      own && el("a", { class: "button small", href: hallUrl("account") }, gettext("Account")),
      actions.map((one) => actionButton(one, { look: one.tone === "main" ? "" : "small" })),
    ),
  ),
  notice && el("p", { class: "notice" }, notice),
  related.length > 0 &&
    el(
      "p",
      { id: "ownership", class: "row muted" },
      relation,
      related.map((one) => named(one.label, one.link)),
    ),
  el("div", { class: "ratings" }, past.ratings.map(ratingCard)),
  past.tournaments.length > 0 && card("tournaments", gettext("Tournaments"), past.tournaments),
  card(
    "history",
    gettext("History"),
    past.history,
    past.more && el("button", { onclick: act(() => pages++) }, gettext("Older games")),
  ),
];

async function load() {
  /** @type {Api<"ProfilePage">} */
  const profile = await get(path);
  for (let read = 1; read < pages && profile.more; read++) {
    const { history, more } = await get(`${path}?before=${profile.history.at(-1)?.at}`);
    Object.assign(profile, { history: [...profile.history, ...history], more });
  }
  setTitle(profile.name);
  patch(byId("profile"), profilePage(profile));
}

const page = keepFresh(load, { deadEnd: gettext("No such player"), feed: true });
watch({ results: true }, page.reload);
