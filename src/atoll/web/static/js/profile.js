/** A player's ratings and finished games. */

import { act } from "./act.js";
import { get, hallUrl, pathParts } from "./api.js";
import { byId, el, fill, personLink } from "./dom.js";
import { keepFresh, keepingInput } from "./fresh.js";
import { showActions } from "./profile-actions.js";
import { session } from "./session.js";
import { setTitle } from "./title.js";
import { showTournamentResults } from "./tournaments/profile-results.js";
import { describeDate } from "./words.js";

const GAMES = { atoms: "Atoms", sinkem: "Sink'em" };
const PAGE = 50;

const path = `players/${pathParts()[1]}`;
/** How many pages of history the reader has asked for. */
let pages = 1;

/** @param {string} name @param {Api<"Rating">} [rating] */
const ratingCard = (name, rating) =>
  el(
    "div",
    { class: "card" },
    el("h2", {}, name),
    el("p", { class: "rating" }, rating?.rating ?? "–"),
    rating?.provisional && el("p", { class: "muted small" }, "Provisional"),
    el(
      "p",
      { class: "muted small" },
      rating ? `Won ${rating.wins} of ${rating.games} rated` : "Not rated yet",
    ),
  );

/** @param {Api<"Result">} result */
function resultRow({ game, at, table, league, season, title, place, players, rating, unrated }) {
  const link = table ? `t/${table}/review` : league && `l/${league}/seasons/${season}`;
  const name = el("bdi", {}, game === "atoms" ? `Against ${title}` : title);
  const facts = [
    GAMES[game],
    place === 1 ? "won" : players === 2 ? "lost" : `place ${place} of ${players}`,
    describeDate(new Date(at * 1000)),
  ];
  return el(
    "li",
    { class: "row" },
    el("span", { class: "place", "data-place": place, "aria-hidden": true }, place),
    el(
      "div",
      { class: "grow" },
      link ? el("a", { href: hallUrl(link) }, name) : name,
      el("p", { class: "muted small" }, facts.join(" · ")),
      unrated && el("p", { class: "muted small" }, unrated),
    ),
    rating === null
      ? el("span", { class: "muted small" }, "unrated")
      : el("b", {}, el("span", { class: "visually-hidden" }, "rating "), rating),
  );
}

/** @param {Api<"Profile">} profile */
function show({ player, ratings, tournaments, history, owner, bots }) {
  setTitle(player.name);
  byId("name").textContent = player.name;
  byId("initial").textContent = [...player.name][0].toUpperCase();
  byId("settings").hidden = player.id !== session.me?.id;
  const related = owner ? [owner] : bots;
  fill(
    byId("ownership"),
    owner ? "A program, run by" : "Their bots:",
    related.map((one) => personLink(one)),
  ).hidden = !related.length;
  fill(
    byId("ratings"),
    Object.entries(GAMES).map(([game, name]) =>
      ratingCard(
        name,
        ratings.find((rating) => rating.game === game),
      ),
    ),
  );
  showTournamentResults(tournaments);
  byId("no-history").hidden = history.length > 0;
  fill(byId("history"), history.map(resultRow));
  byId("older").hidden = history.length < pages * PAGE;
  byId("profile").hidden = false;
}

async function load() {
  /** @type {Api<"Profile">} */
  const profile = await get(path);
  const { history } = profile;
  for (let read = 1; read < pages && history.length === read * PAGE; read++)
    history.push(...(await get(`${path}?before=${history[history.length - 1].at}`)).history);
  await showActions(profile, page.reload);
  keepingInput(() => show(profile));
}

const page = keepFresh(load, { deadEnd: "No such player", feed: true });

byId("older").onclick = act(() => {
  pages++;
  return page.reload();
});
