/** One round's games. */

import { actionButton } from "../actions.js";
import { token } from "../atoms/seats.js";
import { el, icon } from "../dom.js";
import { gettext } from "../language.js";

/**
 * @param {Api<"TournamentRound">} round @param {(number: number) => void} choose
 * @param {Element} showAll
 */
export function gamesCard({ number, latest, title, games, total }, choose, showAll) {
  /** @param {number} to @param {string} picture @param {string} label */
  const step = (to, picture, label) => {
    const possible = to >= 1 && to <= latest;
    const about = { "aria-label": label, title: label, "aria-disabled": !possible };
    const onclick = () => possible && choose(to);
    return el(
      "button",
      { ...about, class: "icon-button", "data-quick": true, onclick },
      icon(picture),
    );
  };
  return el(
    "section",
    { id: "games-card", class: "card", "aria-labelledby": "games-title" },
    el(
      "div",
      { class: "row" },
      el("h2", { id: "games-title", class: "grow", "aria-live": "polite" }, title),
      latest > 1 && [
        step(number - 1, "back", gettext("Earlier round")),
        step(number + 1, "next", gettext("Later round")),
      ],
    ),
    el("ul", { id: "games", class: "list" }, games.map(row)),
    games.length < total && showAll,
  );
}

/** @param {Api<"GameRow">} game */
function row({ table, names, winner, note, own, actions }) {
  const sides = names.map((name, index) =>
    el(
      "p",
      { class: index + 1 === winner ? "side winner" : "side" },
      table && token(index + 1),
      el("bdi", {}, name),
      table && index + 1 === winner && el("span", { class: "badge" }, gettext("won")),
    ),
  );
  return el(
    "li",
    { class: own ? "game me" : "game", "data-key": table },
    el("div", { class: "grow" }, sides, note && el("p", { class: "muted small" }, note)),
    actions.map((action) => actionButton(action, { look: "small" })),
  );
}
