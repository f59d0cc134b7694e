/** Both games' leaderboards, of people and of bot accounts. */

import { get, hallUrl } from "./api.js";
import { byId, el, personLink } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { gettext } from "./language.js";
import { watch } from "./live.js";
import { patch } from "./patch.js";

/** @param {Api<"LeaderRow">} leader */
const row = ({ id, name, place, rating, provisional, won, own }) =>
  el(
    "tr",
    { class: own ? "me" : null, "data-key": id },
    el("td", {}, place && el("span", { class: "place", "data-place": place }, place)),
    el(
      "td",
      {},
      personLink({ id, name }),
      provisional && el("div", { class: "muted small" }, gettext("Provisional")),
    ),
    el("td", { class: "number" }, el("b", {}, rating)),
    el("td", { class: "number" }, won),
  );

/** @param {Api<"Leaderboard">} board */
function card({ game, bots, title, headings, rows, empty }) {
  const head = headings.map((one, at) => el("th", { class: at > 1 ? "number" : null }, one));
  const play = el(
    "a",
    { href: hallUrl(game) },
    gettext("Be the first at {game}.", { game: title }),
  );
  return el(
    "section",
    { id: bots ? `${game}-bots` : game, class: "card stack", "aria-label": title },
    el("h2", {}, title),
    rows.length
      ? el(
          "table",
          { class: "leaders" },
          el("thead", {}, el("tr", {}, head)),
          el("tbody", {}, rows.map(row)),
        )
      : el("p", { class: "empty" }, empty, " ", play),
  );
}

const page = keepFresh(async () => {
  /** @type {Api<"Leaderboard">[]} */
  const boards = await get("leaderboards/page");
  patch(byId("boards"), boards.map(card));
});
watch({ results: true }, page.reload);
