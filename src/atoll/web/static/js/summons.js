/**
 * Takes a player to a game that has begun without them, or calls them to it or to a challenge.
 * The inbox loads this only when there is one.
 *
 * A browser goes by itself once to each game. So a second tab stays put, and Back works.
 */

import { pathParts } from "./api.js";
import { byId, el, icon, isTyping } from "./dom.js";
import { gettext } from "./language.js";
import { recall, remember } from "./preferences.js";
import { play } from "./sound.js";
import { setAlarm } from "./title.js";

const REMEMBERED = 20;
/** Two windows may claim a game at once. After this long they agree on whose claim was last. */
const CLAIM_MS = 150;

const thisTab = `${Math.random()}`;
/** @type {Api<"InboxEntry">[]} */
let entries = [];
/** @type {HTMLElement | undefined} */
let banner;
/** @type {Set<string>} */
const sounded = new Set();
/** @type {Set<string>} */
const putOff = new Set();
/** The game that this tab has claimed, and is about to go to. @type {Api<"InboxEntry"> | undefined} */
let leaving;

/** @param {Api<"InboxEntry">} entry */
const keyOf = ({ table, league, begun }) => `${begun ? "game" : "challenge"}-${table ?? league}`;

/** Which tab dealt with each. @returns {Record<string, string>} */
const claims = () => JSON.parse(recall("summoned") ?? "{}");

/** @param {Api<"InboxEntry">} entry @param {string} [tab] Empty gives it up. */
function claim(entry, tab = thisTab) {
  const latest = Object.entries({ ...claims(), [keyOf(entry)]: tab }).slice(-REMEMBERED);
  remember("summoned", JSON.stringify(Object.fromEntries(latest)));
}

const inLiveGame = () => document.body.dataset.playing === "live";

/** Whether leaving this page now would lose or interrupt nothing. */
function isIdle() {
  const [page, , part] = pathParts();
  if (isTyping()) return false;
  if ((page === "t" || page === "b") && !part) return document.body.dataset.playing === "no";
  return ["", "atoms", "sinkem", "leaders", "p", "c"].includes(page) && !part;
}

/** @param {Api<"InboxEntry">} entry */
function isOpenHere({ table, league }) {
  const [page, id, part] = pathParts();
  return !part && (page === "t" ? id === table : page === "b" && id === `${league}`);
}

/** @param {Api<"InboxEntry">[]} [latest] The games that have begun, and the challenges. */
export function summon(latest = entries) {
  entries = latest;
  if (leaving) return;
  for (const entry of entries) if (isOpenHere(entry) && !claims()[keyOf(entry)]) claim(entry);
  const elsewhere = entries.filter((entry) => !isOpenHere(entry));
  const unclaimed = elsewhere.filter((entry) => !claims()[keyOf(entry)]);
  const game = unclaimed.find(({ begun }) => begun);
  if (game && !document.hidden && isIdle()) return go(game);
  // The front page lists challenges already, and against a clock they can wait.
  const challenge = pathParts()[0] && !inLiveGame() ? unclaimed[0] : undefined;
  show(elsewhere.find((entry) => entry.begun && !putOff.has(keyOf(entry))) ?? challenge);
}

/** @param {Api<"InboxEntry">} entry */
function go(entry) {
  leaving = entry;
  claim(entry);
  sound(entry);
  setTimeout(() => {
    leaving = undefined;
    if (claims()[keyOf(entry)] === thisTab) location.href = entry.url;
    else summon();
  }, CLAIM_MS);
}

/** @param {Api<"InboxEntry">} entry */
function sound(entry) {
  if (sounded.has(keyOf(entry))) return;
  sounded.add(keyOf(entry));
  play("summons");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}

/** @param {Api<"InboxEntry">} [entry] */
function show(entry) {
  setAlarm(entry ? (entry.begun ? gettext("Your game has begun") : gettext("A challenge")) : "");
  // Nothing outside an open dialog can be pressed.
  const parent = document.querySelector("dialog[open]") ?? byId("hall-notices");
  if (entry && banner?.dataset.key === keyOf(entry) && banner.parentNode === parent) return;
  banner?.remove();
  banner = undefined;
  if (!entry) return;
  const projecting = pathParts()[2] === "projector";
  const later = () => {
    if (entry.begun) putOff.add(keyOf(entry));
    else claim(entry);
    summon();
  };
  banner = el(
    "div",
    { id: "summons", role: "alert", class: entry.begun ? "begun" : null, "data-key": keyOf(entry) },
    el("bdi", { class: "grow" }, entry.text),
    el(
      "a",
      { class: "button", href: entry.url, target: projecting ? "_blank" : null },
      entry.begun ? gettext("Go to the game") : gettext("Answer"),
    ),
    (!entry.begun || inLiveGame() || projecting) &&
      el(
        "button",
        { class: "icon-button", "aria-label": gettext("Later"), onclick: later },
        icon("close"),
      ),
  );
  parent.append(banner);
  if (!claims()[keyOf(entry)]) sound(entry);
}

document.addEventListener("visibilitychange", () => summon());
// The player was on their way to another page, which takes them instead.
addEventListener("pagehide", () => leaving && claim(leaving, ""));
addEventListener("close", () => summon(), true);
// A table's page has learnt whether the player is in the middle of its game.
new MutationObserver(() => summon()).observe(document.body, { attributeFilter: ["data-playing"] });
