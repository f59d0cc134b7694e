/** A finished season's replay, with every fleet shown. */

import { announce, el, icon } from "../dom.js";
import { gettext, language, ngettext, pgettext } from "../language.js";
import { patch } from "../patch.js";
import { session } from "../session.js";
import { mountBoard } from "./board.js";
import { playShot } from "./effects.js";
import { mountScoreboard, scoreboardCard } from "./scoreboard.js";
import { LOG_LENGTH, shotsCard } from "./shot-log.js";
import { clamp, indexOfSquare } from "./squares.js";
import { refitsOf, timeline } from "./timeline.js";
import { named } from "./words.js";
import { neighbour, revealZone, zoneSection } from "./zone-view.js";

const SHOT_MS = 800;
const SPEEDS = [1, 4, 16, 64];
// Any faster, and the large zone would flicker from one player's to the next.
const FASTEST_FOLLOWED = 1;
const SHORTEST_FRAME_MS = 100;

export const replay = el("div", { id: "replay", class: "battle", "data-quick": true });
const board = mountBoard(el("div", { id: "board" }));
const scores = el("div", { id: "scoreboard", class: "stack" });
const scoreboard = mountScoreboard(scores, (player, pointed) => {
  choose(player);
  if (pointed) revealZone();
});

/** @type {Api<"League">} */
let league;
/** @type {Api<"Shot">[]} */
let shots = [];
/** @type {ReturnType<typeof timeline>} */
let zonesAfter;
/** @type {number | undefined} */
let chosen;
let fired = Infinity;
let following = true;
let speed = 1;
let timer = 0;

/** Called again, it takes up new names and keeps its place. @param {Api<"League">} season @param {Api<"Shot">[]} all */
export function showReplay(season, all) {
  [league, shots, zonesAfter] = [season, all, timeline(season, all)];
  fired = Math.min(fired, shots.length);
  chosen ??= league.zones.find(({ place }) => place === 1)?.player.id;
  draw();
}

export function watchReplay() {
  pause();
  replay.previousElementSibling?.scrollIntoView();
  /** @type {HTMLElement | null} */ (replay.querySelector("#play"))?.focus({ preventScroll: true });
  if (league) play();
}

function caption() {
  if (!fired) return gettext("Before the first shot.");
  const told = gettext("Shot {number} of {all}: {shot}", {
    number: fired,
    all: shots.length,
    shot: shots[fired - 1].text,
  });
  const names = (refitsOf(league.zones).get(fired) ?? []).map(({ player }) => named(player));
  const refit = ngettext("{names} hid a new fleet.", "{names} hid new fleets.", names.length, {
    names: new Intl.ListFormat(language).format(names),
  });
  return names.length ? `${refit} ${told}` : told;
}

function playback() {
  /** @param {string} picture @param {string} label @param {number} by */
  const stepper = (picture, label, by) =>
    el(
      "button",
      { class: "icon-button", "aria-label": label, onclick: () => step(by) },
      icon(picture),
    );
  /** @param {{currentTarget: HTMLInputElement}} moved */
  const oninput = ({ currentTarget }) => {
    pause();
    go(currentTarget.valueAsNumber);
  };
  const label = timer ? gettext("Pause") : pgettext("replay", "Play");
  const range = { type: "range", min: 0, max: shots.length, value: fired, oninput };
  return el(
    "div",
    { class: "playback" },
    el(
      "button",
      { id: "play", class: "primary", "aria-label": label, onclick: play },
      icon(timer ? "pause" : "play"),
    ),
    stepper("back", gettext("Previous shot"), -1),
    el("input", {
      ...range,
      id: "scrub",
      "aria-label": gettext("Shots fired"),
      "aria-valuetext": caption(),
    }),
    stepper("next", gettext("Next shot"), 1),
  );
}

function settings() {
  /** @param {{currentTarget: HTMLInputElement}} changed */
  const onchange = ({ currentTarget: { type, checked, value } }) => {
    if (type === "checkbox") following = checked;
    else speed = Number(value);
    draw();
  };
  const speeds = SPEEDS.map((value) => el("option", { value }, `${value}×`));
  return el(
    "div",
    { class: "row spread" },
    el(
      "label",
      { class: "check" },
      el("input", { type: "checkbox", checked: following, onchange }),
      gettext("Follow the shots"),
    ),
    el(
      "label",
      { class: "check" },
      gettext("Speed"),
      el("select", { value: speed, onchange }, speeds),
    ),
  );
}

function draw() {
  const [zones, shot, me] = [zonesAfter(fired), shots[fired - 1], session.me?.id];
  const { ships } = league;
  const zone = zones.find(({ player }) => player.id === chosen);
  const onStep = (/** @type {number} */ by) => choose(neighbour(zones, chosen, by));
  const latest = shots.slice(Math.max(0, fired - LOG_LENGTH), fired);
  scoreboard.draw(zones, ships, chosen, me);
  patch(
    replay,
    zone &&
      zoneSection(
        // The caption already says whose zone it is.
        { board, zone, ships, me, onStep, quiet: true },
        playback(),
        el("p", { id: "caption", class: "small" }, caption()),
      ),
    el("div", { class: "stack" }, settings(), scoreboardCard(scores), shotsCard(latest, me)),
  );
  board.highlight("latest", shot && shot.target.id === chosen ? [indexOfSquare(shot.square)] : []);
}

/** @param {number} [player] */
function choose(player) {
  chosen = player;
  following = false;
  draw();
}

/** @param {number} to */
function go(to, followed = following) {
  const next = to === fired + 1;
  fired = clamp(to, shots.length);
  const shot = shots[to - 1];
  if (followed && league.zones.some(({ player }) => player.id === shot?.target.id))
    chosen = shot.target.id;
  draw();
  if (!shot || !next) return;
  scoreboard.splash(shot);
  if (shot.target.id === chosen) playShot(board.surface, shot, league.ships);
}

function pause() {
  clearTimeout(timer);
  timer = 0;
}

function play() {
  if (timer) {
    pause();
    return draw();
  }
  if (fired === shots.length) fired = 0;
  run();
}

function run() {
  const ms = Math.max(SHORTEST_FRAME_MS, SHOT_MS / speed);
  const to = fired + Math.round((ms * speed) / SHOT_MS);
  timer = to < shots.length ? setTimeout(run, ms) : 0;
  go(to, following && speed <= FASTEST_FOLLOWED);
}

/** @param {number} by */
function step(by) {
  pause();
  go(fired + by);
  announce(caption());
}
