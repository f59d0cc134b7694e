/** A game move by move, with the computer's opinion of each. */

import { act } from "../act.js";
import { get, hallUrl, pathParts } from "../api.js";
import { byId, el, fill, icon, keepingFocus, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { watch } from "../live.js";
import { setTitle } from "../title.js";
import { Board } from "./board.js";
import { Cascade, traces } from "./cascade.js";
import { drawChances } from "./chances.js";
import { describe, LEAVING, noResult, stepOf } from "./commentary.js";
import { openTable, usualLevel } from "./quick-play.js";
import { showScores } from "./scoreboard.js";
import { COLOURS, mySeats, seatNames, token } from "./seats.js";
import { showHeadline } from "./status.js";
import { WhatIf } from "./what-if.js";

const AUTOPLAY_MS = 650;
/** A game still being played may change many times a second. */
const SETTLE_MS = 500;

const id = pathParts()[1];

/** @param {number} chance */
const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {Api<"Comment">} comment */
const swing = ({ seat, before, after }) =>
  `${percent(before[seat - 1])} to ${percent(after[seat - 1])}`;

/**
 * A player keeps their own side. Anyone else takes the side to move.
 * @param {Api<"Table">} table @param {Api<"Position">} position
 */
function sideToTake(table, { turn, out }) {
  const mine = mySeats(table).filter((seat) => !out.includes(seat));
  return !turn || mine.includes(turn) ? turn : (mine[0] ?? turn);
}

const slider = byId("moves", HTMLInputElement);

/** @type {Api<"Table">} */
let table;
/** @type {Api<"Replay">} */
let replay;
/** @type {Board} */
let board;
/** @type {Cascade} */
let cascade;
/** @type {WhatIf} */
let whatIf;
/** @type {Api<"Comment">[]} */
let comments = [];
let moveCursor = (/** @type {number} */ _steps) => {};
/** How many steps have been made on the board. */
let at = 0;
let timer = 0;
let running = false;

const positionAt = (/** @type {number} */ steps) =>
  replay.steps[steps - 1]?.position ?? replay.start;

/** Leaving the game is a step, but not a move. @param {number} steps */
const movesIn = (steps) => replay.steps.slice(0, steps).filter(({ square }) => square).length;

/** An opening was played in another game, perhaps by others. @param {number} step From 0. */
const namesAt = (step) => (step < replay.opening ? COLOURS : seatNames(table));

const calledOffHere = () => table.called_off && at === replay.steps.length;

/** @returns {import("./status.js").Headline} */
function headline() {
  const { turn: seat, winner } = positionAt(at);
  if (calledOffHere()) return { seat: null, words: noResult(table) };
  if (winner) return { seat: winner, name: seatNames(table)[winner - 1], words: "wins" };
  const made = movesIn(at);
  if (replay.steps[at]?.square) return { seat, words: `Move ${made + 1} of ${movesIn(Infinity)}` };
  return { seat, words: made ? `After move ${made}` : "Before any move" };
}

function commentary() {
  if (calledOffHere()) return table.outcome?.text ?? "";
  if (!at) return "The board is empty.";
  const words = describe(replay.steps[at - 1], positionAt(at - 1), namesAt(at - 1));
  if (at <= replay.opening) return `In the earlier game, ${words}`;
  return replay.steps[at]?.square ? `Before it, ${words}` : words;
}

function show() {
  const position = positionAt(at);
  const step = replay.steps[at - 1];
  const next = comments[at];
  const better = next?.played && next.best !== next.played ? next.best : null;
  const heading = headline();
  board.light(heading.seat);
  board.draw(position, {
    ...traces(step?.square ?? null, step?.waves ?? []),
    ...(better && next.played && !running && { played: [next.played], hint: [better] }),
  });
  slider.max = `${replay.steps.length}`;
  slider.value = `${at}`;
  moveCursor(at);
  showHeadline(heading);
  byId("commentary").textContent = commentary();
  showPlayers();
  showVerdict(better);
  byId("better-line").hidden = !better || running;
  byId("leave-line").hidden = true;
  byId("try-tip").hidden = !next || running;
  const side = sideToTake(table, position);
  byId("play-on").hidden = table.state !== "over";
  byId("play-on").setAttribute("aria-disabled", `${!side}`);
  byId("play-on").textContent = `Play on from here${side ? ` as ${COLOURS[side - 1]}` : ""}`;
}

function showPlayers() {
  const position = positionAt(at);
  const chances = position.turn && (comments[at]?.before ?? comments[at - 1]?.after);
  const players = seatNames(table).map((name, index) => {
    const why = replay.steps
      .slice(0, at)
      .find(({ seat, left }) => left && seat === index + 1)?.left;
    return { name, note: why ? LEAVING[why] : chances ? `${percent(chances[index])} to win` : "" };
  });
  showScores(byId("players"), calledOffHere() ? { ...position, winner: null } : position, players);
}

/** @param {string | null} better Than the move that comes next. */
function showVerdict(better) {
  const next = comments[at];
  byId("verdict").hidden = !comments.length;
  if (!next?.played) return fill(byId("verdict"));
  const opinion = better
    ? ["The computer prefers ", el("b", { class: "hint-key" }, better), "."]
    : "The computer found nothing better.";
  return fill(
    byId("verdict"),
    el("bdi", {}, namesAt(at)[next.seat - 1]),
    " now chose ",
    el("b", { class: better ? "played-key" : null }, next.played),
    next.reason ? ". " : `, going from ${swing(next)}. `,
    next.reason ?? opinion,
  );
}

/** Plays another move than the next, and what would follow. @param {string} square */
async function tryMove(square) {
  if (whatIf.active) return jump(at);
  if (!positionAt(at).turn) return toast("The game is over here. Go back a move to try another.");
  if (!comments.length) return toast("You can try other moves once the review is ready.");
  jump(at);
  const trial = await whatIf.play(`tables/${id}/review/${at + 1}/${square}`, positionAt(at), () => {
    showHeadline({ seat: positionAt(at).turn, words: `What if ${square}?` });
    byId("better-line").hidden = byId("try-tip").hidden = true;
    byId("leave-line").hidden = false;
    fill(byId("verdict"));
  });
  if (!trial) return;
  byId("commentary").textContent = `The line: ${trial.steps.map((s) => s.square).join(", ")}.`;
  byId("verdict").textContent = trial.text;
  const names = seatNames(table);
  const players = trial.chances.map((c, n) => ({ name: names[n], note: `${percent(c)} to win` }));
  showScores(byId("players"), trial.steps[trial.steps.length - 1].position, players);
}

function showTurningPoints() {
  const rows = comments
    .filter((comment) => comment.turning_point && comment.played)
    .map((comment) => {
      const { number, seat } = comment;
      const words = `Move ${movesIn(number)}: ${namesAt(number - 1)[seat - 1]}.`;
      const onclick = () => {
        jump(number - 1);
        // On a phone this list is a screen below the board.
        if (byId("status").getBoundingClientRect().top < 0) byId("status").scrollIntoView();
      };
      return el(
        "li",
        {},
        el(
          "button",
          { id: `point-${number}`, onclick },
          token(seat),
          el("span", { class: "grow" }, el("b", {}, words), " ", comment.reason),
        ),
      );
    });
  const none = el("li", { class: "muted" }, "No single move threw this game away.");
  keepingFocus(() => fill(byId("turning-points"), rows.length ? rows : none));
}

/** @param {boolean} on */
function run(on) {
  running = on;
  clearTimeout(timer);
  fill(byId("autoplay"), icon(on ? "pause" : "play"));
  byId("autoplay").setAttribute("aria-label", on ? "Pause" : "Play");
}

/** @param {number} steps */
function jump(steps) {
  run(false);
  whatIf.leave();
  cascade.stop();
  at = Math.max(0, Math.min(replay.steps.length, steps));
  show();
}

async function advance() {
  const step = replay.steps[at];
  if (!step) return jump(at);
  whatIf.leave();
  cascade.stop();
  board.draw(positionAt(at));
  const target = ++at;
  if (step.square) await cascade.play(step.seat, step.square, step.waves);
  if (at !== target) return;
  show();
  clearTimeout(timer);
  if (running) timer = setTimeout(advance, AUTOPLAY_MS);
}

function forward() {
  run(false);
  advance();
}

/** Shows what has been loaded, and leaves the person at the step that they chose. */
function redraw() {
  setTitle(`Review: ${seatNames(table).join(" v ")}`);
  showTurningPoints();
  // A cascade draws the page when it ends.
  if (!board.grid.hasAttribute("aria-busy") && !whatIf.active) show();
}

/** @param {Frame} frame */
function follow(frame) {
  if (frame.type !== "table") return;
  const step = stepOf(frame);
  if (frame.table.moves < replay.steps.length) {
    // Moves were taken back.
    replay.steps.length = frame.table.moves;
    jump(at);
  }
  if (step && frame.table.moves === replay.steps.length + 1) replay.steps.push(step);
  page.reload();
}

async function loadGame() {
  /** @type {Api<"Table">} */
  const now = await get(`tables/${id}`);
  if (!replay || table.state === "waiting" || now.moves > replay.steps.length)
    replay = await get(`tables/${id}/replay`);
  table = now;
  if (!board) {
    board = new Board(byId("board"), replay.critical);
    board.onChoose = (square) => act(() => tryMove(square))(new Event("choice"));
    cascade = new Cascade(board);
    whatIf = new WhatIf(board, cascade);
    at = replay.opening;
    watch({ table: id, present: false }, follow);
  }
  byId("table").hidden = false;
  redraw();
  opinions.reload();
}

async function loadComments() {
  if (!table || comments.length) return;
  if (table.state !== "over") return explain("The review comes once the game is over.");
  if (!movesIn(Infinity)) return explain("No move was made, so there is nothing to review.");
  explain("The computer is going over the game. The first review can take a while.");
  comments = await get(`tables/${id}/review`);
  byId("thinking").hidden = true;
  byId("findings").hidden = false;
  moveCursor = drawChances(byId("chances"), comments, jump);
  redraw();
}

/** Why there are no comments. @param {string} words */
function explain(words) {
  byId("thinking").textContent = words;
}

const page = keepFresh(loadGame, { deadEnd: "No game to replay", restMs: SETTLE_MS });
const opinions = keepFresh(loadComments, { onRefusal: ({ message }) => explain(message) });

slider.oninput = () => jump(slider.valueAsNumber);
byId("better-line").onclick = act(() => tryMove(comments[at].best ?? ""));
byId("leave-line").onclick = () => jump(at);
byId("first").onclick = () => jump(0);
byId("back").onclick = () => jump(at - 1);
byId("forward").onclick = forward;
byId("last").onclick = () => jump(Infinity);
byId("autoplay").onclick = () => {
  if (running) return jump(at);
  if (at === replay.steps.length) jump(0);
  run(true);
  advance();
};
addEventListener("keydown", (event) => {
  const taken =
    event.target instanceof HTMLInputElement ||
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey;
  if (taken || !board) return;
  if (event.key === "ArrowLeft") jump(at - 1);
  if (event.key === "ArrowRight") forward();
});
byId("play-on").onclick = act(async () => {
  const side = sideToTake(table, positionAt(at));
  if (!side) return toast("The game is over here. Go back a move to play on.");
  await openTable({
    seats: table.seats.map((seat, index) =>
      index + 1 === side ? "me" : seat?.level || usualLevel(),
    ),
    board: table.board,
    public: false,
    opening: replay.steps.slice(0, at).map(({ seat, square }) => square ?? `resign${seat}`),
  });
});
byId("record", HTMLAnchorElement).href = hallUrl(`api/v1/tables/${id}/record`);
byId("back-to-table", HTMLAnchorElement).href = hallUrl(`t/${id}`);
