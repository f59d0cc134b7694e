/** Both games' leaderboards, of people and of bot accounts. */

import { get } from "./api.js";
import { byId, el, fill, keepingFocus, personLink } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { session } from "./session.js";

/** @param {string} game @param {Api<"Rating">[]} ratings */
function show(game, ratings) {
  const rows = ratings.map(({ player, rating, games, wins, provisional }) => {
    const place =
      ratings.findIndex((other) => other.rating === rating && other.provisional === provisional) +
      1;
    return el(
      "tr",
      { class: player.id === session.me?.id ? "me" : null },
      el("td", {}, el("span", { class: "place", "data-place": place }, place)),
      el(
        "td",
        {},
        personLink(player),
        provisional && el("div", { class: "muted small" }, "provisional"),
      ),
      el("td", { class: "number" }, el("b", {}, rating)),
      el("td", { class: "number" }, `${wins} of ${games}`),
    );
  });
  const table = byId(game, HTMLTableElement);
  fill(table.tBodies[0], rows);
  table.hidden = !rows.length;
  if (game.endsWith("-bots")) byId(`${game}-card`).hidden = !rows.length;
  else byId(`${game}-empty`).hidden = rows.length > 0;
}

keepFresh(
  async () => {
    const boards = ["atoms", "sinkem", "atoms-bots", "sinkem-bots"];
    const ratings = await Promise.all(
      boards.map((board) => get(`leaderboards/${board.replace("-bots", "?bots=true")}`)),
    );
    keepingFocus(() => {
      for (const [index, board] of boards.entries()) show(board, ratings[index]);
    });
  },
  { feed: true },
);
