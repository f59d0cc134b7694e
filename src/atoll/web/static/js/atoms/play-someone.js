/** The lobby's card for finding an opponent: the player's seek, the others', and who is online. */

import { actionButton } from "../actions.js";
import { hallUrl } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { askToChallenge } from "./challenge.js";
import { playBot, startButton } from "./quick-play.js";

const NAMED_AT_FIRST = 8;

let chosen = 0;
let everyone = false;

/** @param {Api<"OfferedGame">[]} games @param {() => void} draw */
function choosing(games, draw) {
  const choices = games.map(({ name, pace }, index) => {
    const onchange = () => {
      chosen = index;
      draw();
    };
    const radio = el("input", { type: "radio", name: "game", checked: index === chosen, onchange });
    return el("label", {}, radio, el("b", {}, name), ` ${pace}`);
  });
  const { terms, seek } = games[chosen];
  const group = { class: "levels offered", role: "radiogroup", "data-quick": true };
  return el(
    "div",
    { id: "not-seeking", class: "stack" },
    el("div", { ...group, "aria-label": gettext("Kind of game") }, choices),
    el("p", { class: "muted small" }, seek.unavailable || terms),
    actionButton(
      { ...seek, name: "seek", label: gettext("Find an opponent"), tone: "main" },
      { look: "large", picture: "person" },
    ),
  );
}

/** @param {Api<"SeekListing">} seek */
const waiting = ({ title, terms, action }) =>
  el(
    "div",
    { id: "seeking", class: "stack" },
    el("div", { class: "row" }, el("span", { class: "pulse" }), el("b", { class: "grow" }, title)),
    el("p", { class: "small" }, terms),
    el(
      "p",
      { class: "small" },
      gettext("Keep any page of the hall open, and you'll be called to the game."),
    ),
    el(
      "div",
      { class: "row" },
      startButton("meanwhile", gettext("Play a bot meanwhile"), () => playBot(), {
        look: "secondary",
      }),
      el("a", { class: "button", href: hallUrl("puzzles") }, gettext("Solve a puzzle")),
      actionButton(action),
    ),
  );

/** @param {Api<"SeekListing">} seek */
const seekRow = ({ title, terms, action }) =>
  el(
    "li",
    { class: "listed-table", "data-key": terms },
    el(
      "div",
      { class: "grow" },
      el("p", {}, el("b", {}, el("bdi", {}, title))),
      el("p", { class: "muted small" }, terms),
    ),
    actionButton(action, { look: "secondary small" }),
  );

/** @param {Api<"OnlinePlayer">} player */
const nameButton = ({ id, action }) =>
  actionButton(
    { ...action, name: `player-${id}` },
    { look: "small", run: () => askToChallenge({ id }) },
  );

/** @param {Api<"OpponentsPage">} page @param {() => void} draw Draws the lobby again. */
export function playSomeoneCard({ own_seek, games, seeks, company, online }, draw) {
  const named = everyone ? online : online.slice(0, NAMED_AT_FIRST);
  const hint =
    online.some(({ action }) => !action.link) && gettext("Tap a name to challenge them.");
  const showAll = () => {
    everyone = true;
    draw();
  };
  return el(
    "section",
    { id: "someone", class: "card columns someone", "aria-labelledby": "someone-title" },
    el(
      "div",
      { class: "stack" },
      el("h2", { id: "someone-title", tabindex: -1 }, gettext("Play someone")),
      own_seek ? waiting(own_seek) : choosing(games, draw),
    ),
    el(
      "div",
      { class: "stack" },
      el("h3", {}, gettext("Who is here")),
      !!company && el("p", { class: "muted small" }, company, " ", hint),
      named.length > 0 &&
        el(
          "div",
          { id: "online", class: "row", role: "group", "aria-label": gettext("Online now") },
          named.map(nameButton),
        ),
      named.length < online.length &&
        el("button", { class: "quiet small", onclick: showAll }, gettext("Show more names")),
      seeks.length > 0 &&
        el(
          "ul",
          { id: "seeks", class: "list", "aria-label": gettext("Others who want a game") },
          seeks.map(seekRow),
        ),
    ),
  );
}
