/** The Atoms lobby's page. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { announce, byId, el, icon } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { onInbox } from "../inbox.js";
import { gettext, gettextParts, ngettext } from "../language.js";
import { watch } from "../live.js";
import { patch } from "../patch.js";
import { remember } from "../preferences.js";
import { session } from "../session.js";
import { setTurn } from "../title.js";
import { askForTable } from "./new-table.js";
import { playSomeoneCard } from "./play-someone.js";
import { inviteFriend, openTable, playBot, startButton, usualLevel } from "./quick-play.js";
import { tableCard, tableList } from "./table-lists.js";

/** A busy hall changes many times a second, and lists that jump about can't be read. */
const SETTLE_MS = 400;

const root = byId("lobby");
/** @type {Api<"LobbyPage"> | undefined} */
let lobby;
/** @type {Api<"OpponentsPage"> | undefined} */
let opponents;
/** This page's own, since another tab may change the one that is remembered. */
let level = usualLevel();

/** @param {Api<"LadderStep">} step */
function levelChoice(step) {
  const onchange = () => {
    level = step.level;
    remember("level", `${level}`);
    draw();
  };
  const tick = el("span", { class: "beaten", role: "img", "aria-label": gettext("beaten") }, "✓");
  return el(
    "label",
    {},
    el("input", { type: "radio", name: "level", checked: step.level === level, onchange }),
    el("b", {}, step.label, step.beaten && tick),
    ` ${step.manner}`,
  );
}

/** @param {string} title @param {import("../patch.js").Child[]} content */
const card = (title, ...content) =>
  el("section", { class: "card stack", "aria-label": title }, el("h2", {}, title), content);

/** @param {string} picture @param {string} label @param {string} note @param {() => unknown} run */
const choice = (picture, label, note, run) =>
  el(
    "button",
    { class: "choice", "aria-disabled": session.banned ? true : null, onclick: act(run) },
    icon(picture),
    el("span", {}, `${label} `, el("small", {}, note)),
  );

/** @param {Api<"LobbyPage">} page */
const starts = ({ ladder, ladder_note }) => [
  card(
    gettext("Play a bot"),
    el(
      "div",
      {
        id: "levels",
        class: "levels",
        role: "radiogroup",
        "aria-label": gettext("The bot's level"),
      },
      ladder.map(levelChoice),
    ),
    el("p", { id: "ladder", class: "muted small" }, ladder_note),
    startButton("bot", gettext("Play now"), () => playBot(level), {
      look: "primary large",
      picture: "play",
    }),
  ),
  card(
    gettext("Play friends"),
    choice("person", gettext("Two on this device"), gettext("Take turns on one screen"), () =>
      openTable({ seats: ["me", "me"], public: false }),
    ),
    choice(
      "plus",
      gettext("Set up a table"),
      gettext("Up to six, with bots, a clock or another board"),
      askForTable,
    ),
    startButton("invite", gettext("Invite a friend"), inviteFriend, {
      look: "secondary large",
      picture: "link",
    }),
  ),
];

/** @param {string} path @param {string} words */
const link = (path, words) => el("a", { href: hallUrl(path) }, words);

function draw() {
  if (!lobby || !opponents) return;
  const { mine, older, waiting, playing } = lobby;
  const hadFocus = document.activeElement?.closest("#someone");
  const noneOpen = gettext(
    "No open tables just now. Set one up, and it will show here for others.",
  );
  const puzzles = link("puzzles", gettext("today's puzzle, and an endless run"));
  const tournaments = link("tournaments", gettext("run or join a tournament"));
  patch(
    root,
    mine.length > 0 && tableCard("mine", gettext("Your games"), mine),
    playSomeoneCard(opponents, draw),
    el("div", { class: "starts columns" }, starts(lobby)),
    el(
      "div",
      { class: "columns" },
      tableCard("waiting", gettext("Open tables"), waiting, noneOpen),
      tableCard(
        "playing",
        gettext("Playing now"),
        playing,
        gettext("No public games to watch just now."),
      ),
    ),
    el("p", {}, gettextParts("On your own: {puzzles}", { puzzles })),
    el("p", {}, gettextParts("For a class, a club or an office: {tournaments}", { tournaments })),
    older.length > 0 &&
      el(
        "details",
        { class: "card" },
        el(
          "summary",
          { id: "older-count" },
          ngettext("{count} older unfinished game", "{count} older unfinished games", older.length),
        ),
        tableList("older", older),
      ),
  );
  // The button that had the focus goes as a seek begins or ends.
  if (hadFocus && document.activeElement === document.body)
    hadFocus.querySelector("h2")?.focus({ preventScroll: true });
  setTurn(lobby.own_turn);
}

async function loadTables() {
  lobby = await get("lobby/page");
  draw();
}

async function loadOpponents() {
  const sought = opponents?.own_seek;
  opponents = await get("online/page");
  if (opponents?.own_seek && !sought) announce(opponents.own_seek.title);
  draw();
}

const tables = keepFresh(loadTables, { feed: true, restMs: SETTLE_MS });
watch({}, tables.reload);
// The inbox changes as a turn comes or goes.
onInbox(tables.reload);
watch({ online: true }, keepFresh(loadOpponents, { feed: true, restMs: SETTLE_MS }).reload);
