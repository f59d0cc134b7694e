/** A game move by move, with the computer's opinion of each. */

import { actionButton } from "../actions.js";
import { get, hallUrl, pathParts } from "../api.js";
import { byId, el, icon, report, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext, pgettext } from "../language.js";
import { watch } from "../live.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { setTitle } from "../title.js";
import { traces } from "./cascade.js";
import { chancesGraph } from "./chances.js";
import { Playback } from "./playback.js";
import { openTable, usualLevel } from "./quick-play.js";
import { scoreList } from "./scoreboard.js";
import { token } from "./seats.js";
import { statusCard } from "./status.js";

/** A game still being played may change many times a second. */
const SETTLE_MS = 500;

const id = pathParts()[1];
const root = byId("table");

/** @type {Api<"ReplayPage">} */
let page;
/** @type {Playback} */
let playback;
/** @type {Api<"ReviewPage"> | undefined} */
let review;
/** Whom the review was worded for, and with which names. */
let reviewedFor = "";
let refusal = "";

function draw() {
  const { at, board, trial, running, animating, position, replay } = playback;
  const moment = page.moments[at];
  // A step that came in a frame is ahead of its words.
  if (!moment) return;
  const opinion = review?.moments[at];
  if (!animating && !trial) {
    const step = replay.steps[at - 1];
    const { played, better } = (!running && opinion) || {};
    board.light(moment.headline.seat);
    board.draw(position, {
      ...traces(step?.square ?? null, step?.waves ?? []),
      ...(played && better && { played: [played], hint: [better] }),
    });
  }
  const status = statusCard((trial ?? moment).headline, (trial ?? moment).commentary);
  const verdict = marked(trial?.text ?? opinion?.verdict ?? "", trial ? undefined : opinion);
  if (review) status.append(el("p", { id: "verdict", class: "verdict" }, verdict));
  for (const line of status.querySelectorAll("p")) line.setAttribute("aria-live", "polite");
  patch(
    root,
    status,
    el("div", { class: "stage" }, keep(board.element), otherLines(opinion), controls()),
    el(
      "section",
      { class: "card stack panel", "aria-labelledby": "chances-title" },
      el("h2", { id: "chances-title" }, gettext("Winning chances")),
      findings(),
    ),
    playersCard(moment, opinion),
  );
}

/** Rings the two squares as the board does. @param {string} text @param {Api<"ReviewMoment">} [opinion] */
const marked = (text, opinion) =>
  text.split(/\b([A-L]\d+)\b/).map((part) => {
    const key = part === opinion?.played ? "played-key" : part === opinion?.better && "hint-key";
    return key ? el("b", { class: key }, part) : part;
  });

/** @param {Api<"ReviewMoment">} [opinion] */
function otherLines(opinion) {
  const { trial, running, position } = playback;
  const back = { class: "secondary small", "data-key": "back", onclick: () => jump(playback.at) };
  const run = () => tryMove(opinion?.better ?? "").then(() => false);
  return el(
    "p",
    { class: "what-if row small" },
    trial
      ? el("button", back, gettext("Back to the game"))
      : !running && [
          actionButton(opinion?.show_better, { look: "secondary small", run }),
          opinion &&
            !!position.turn &&
            el("span", { class: "muted" }, gettext("Tap a square to try it")),
        ],
  );
}

function controls() {
  const { at, running } = playback;
  /** @param {string} shape @param {string} label @param {() => void} onclick @param {string} [look] */
  const button = (shape, label, onclick, look) =>
    el("button", { class: look, "aria-label": label, onclick }, icon(shape));
  const [shape, label] = running
    ? ["pause", gettext("Pause")]
    : ["play", pgettext("replay", "Play")];
  return el(
    "div",
    { class: "playback", "data-quick": true },
    button("first", gettext("To the start"), () => jump(0)),
    button("back", gettext("Back a move"), () => jump(playback.at - 1)),
    button(shape, label, () => playback.playOrPause(), "primary"),
    button("next", gettext("Forward a move"), () => playback.forward()),
    button("last", gettext("To the end"), () => jump(Infinity)),
    el("input", {
      type: "range",
      max: page.moves.length,
      value: at,
      "aria-label": gettext("Moves made"),
      oninput: ({ currentTarget }) => jump(currentTarget.valueAsNumber),
    }),
  );
}

function findings() {
  const thinking = gettext(
    "The computer is going over the game. The first review can take a while.",
  );
  if (!review)
    return el("p", { class: "muted", role: "status" }, page.no_review || refusal || thinking);
  /** @param {Api<"TurningPoint">} point */
  const row = ({ steps, seat, title, reason }) => {
    const onclick = () => {
      jump(steps);
      // On a phone this list is a screen below the board.
      if (root.getBoundingClientRect().top < 0) root.firstElementChild?.scrollIntoView();
    };
    const words = el("span", { class: "grow" }, el("b", {}, title), " ", reason);
    return el("li", {}, el("button", { onclick }, token(seat), words));
  };
  return [
    chancesGraph(review, playback.at, jump),
    el("h3", {}, gettext("Turning points")),
    el(
      "ol",
      { id: "turning-points", class: "turning-points" },
      review.turning_points.map(row),
      review.remark && el("li", { class: "muted" }, review.remark),
    ),
  ];
}

/** @param {Api<"ReplayMoment">} moment @param {Api<"ReviewMoment">} [opinion] */
function playersCard({ headline, notes, play_on }, opinion) {
  const { trial, position } = playback;
  const players = page.names.map((name, index) => ({
    name,
    note: notes[index] || (trial ?? opinion)?.notes[index],
  }));
  // A game with no result has no seat in its headline, and no winner.
  const scored = trial?.steps.at(-1)?.position ?? {
    ...position,
    winner: headline.seat && position.winner,
  };
  const record = { href: hallUrl(`api/v1/tables/${id}/record`), download: "atoms-game.txt" };
  return el(
    "section",
    { class: "card stack aside", "aria-label": gettext("Players") },
    scoreList(scored, players),
    el(
      "div",
      { class: "row" },
      actionButton(play_on, { look: "secondary small", run: playOn }),
      el("a", { ...record, class: "button small" }, icon("download"), gettext("Record")),
      el("a", { class: "small", href: hallUrl(`t/${id}`) }, gettext("Back to the table")),
    ),
  );
}

/** @param {number} steps */
const jump = (steps) => playback.jump(steps);

function playOn() {
  const { side } = page.moments[playback.at];
  return openTable({
    seats: page.levels.map((level, index) => (index + 1 === side ? "me" : level || usualLevel())),
    board: page.board,
    public: false,
    opening: page.moves.slice(0, playback.at),
  });
}

/** @param {string} square */
async function tryMove(square) {
  const { trial, at } = playback;
  const over = page.moments[at]?.play_on?.unavailable;
  if (trial) jump(at);
  else if (over) toast(over);
  else if (!review) toast(gettext("You can try other moves once the review is ready."));
  else await playback.tryMove(`tables/${id}/review/${at + 1}/${square}`);
}

/** Takes a new move from its frame, since a long replay is large. @param {Frame} frame */
function follow(frame) {
  if (frame.type !== "table") return;
  const { did, seat, waves, table } = frame;
  const { steps } = playback.replay;
  if (did === "placed" && seat && table.moves === steps.length + 1)
    steps.push({ seat, square: table.last, left: null, waves, position: table.position });
  game.reload();
}

async function loadGame() {
  /** @type {Api<"ReplayPage">} */
  const now = await get(`tables/${id}/replay/page`);
  let replay = playback?.replay;
  /** @param {Api<"Step">} [step] */
  const written = (step) => step && (step.square ?? `resign${step.seat}`);
  const reseated = now.names.length !== page?.names.length;
  if (reseated || now.moves.some((move, index) => move !== written(replay.steps[index])))
    replay = await get(`tables/${id}/replay`);
  page = now;
  replay.steps.splice(page.moves.length);
  if (!playback) {
    playback = new Playback(replay, draw);
    playback.board.onChoose = (square) => tryMove(square).catch(report);
    watch({ table: id, present: false }, follow);
  }
  playback.replay = replay;
  setTitle(page.title);
  if (playback.at > replay.steps.length) jump(Infinity);
  else draw();
  opinions.reload();
}

async function loadReview() {
  const reader = JSON.stringify([session.me?.id, page?.names]);
  if (!page || page.no_review || reader === reviewedFor) return;
  review = await get(`tables/${id}/review/page`);
  reviewedFor = reader;
  draw();
}

const game = keepFresh(loadGame, { deadEnd: gettext("No game to replay"), restMs: SETTLE_MS });
const opinions = keepFresh(loadReview, {
  onRefusal({ message }) {
    refusal = message;
    draw();
  },
});

addEventListener("keydown", ({ key, target, defaultPrevented, altKey, metaKey }) => {
  if (!playback || target instanceof HTMLInputElement || defaultPrevented || altKey || metaKey)
    return;
  if (key === "ArrowLeft") jump(playback.at - 1);
  if (key === "ArrowRight") playback.forward();
});
