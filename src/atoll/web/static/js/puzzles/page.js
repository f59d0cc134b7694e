/** The puzzle of the day, and the endless run. */

import { act } from "../act.js";
import { get, hallUrl, pathParts, post } from "../api.js";
import { celebrate } from "../atoms/confetti.js";
import { byId, confirmDialog } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { session } from "../session.js";
import { copyDialog } from "../share.js";
import { needPlayer } from "../sign-in.js";
import { play } from "../sound.js";
import { setTitle } from "../title.js";
import { count } from "../words.js";
import { Attempt } from "./attempt.js";

const HEADLINES = { solved: "Solved!", wrong: "Not that way", shown: "The solution", right: "" };
const inRun = pathParts()[1] === "run";

/** What the hall last set. It is ahead of `attempt` once that is done. @type {Api<"DailyPuzzle"> | Api<"RunPuzzle">} */
let latest;
/** @type {Attempt | undefined} */
let attempt;
/** What a stranger has sent, to be counted if they take a name. @type {string[][]} */
let unkept = [];

const fresh = keepFresh(async () => {
  // The run follows a player's level, so a stranger gets the day's puzzle.
  latest = await get(inRun && session.me ? "puzzles/run" : "puzzles/daily");
  fresh.reloadAt("ends" in latest ? latest.ends : null);
  // A finished puzzle of the run stays until Next. Yesterday's gives way, unless it is half done.
  const begun = attempt && (attempt.busy || attempt.verdict);
  const inUse = begun && (inRun || !attempt?.finished);
  if (latest.id !== attempt?.puzzle.id && !inUse) begin();
  draw();
});

function begin() {
  const begun = new Attempt(latest);
  attempt = begun;
  unkept = [];
  begun.board.onChoose = (square) => act(() => choose(begun, square))(new Event("choice"));
  const which = "level" in latest ? `Endless run · level ${latest.level}` : "Puzzle of the day";
  byId("which").textContent = which;
  setTitle(which);
}

/** @param {Attempt} now @param {string} square */
async function choose(now, square) {
  if (now.busy || now.finished) return;
  if (now.verdict === "wrong") return retry();
  const moves = [...now.moves, square];
  await now.play(square);
  if (now.verdict && !session.me) unkept.push(moves);
  if (now.verdict === "solved") {
    play("win");
    celebrate(now.board.element, 1, "Solved!");
  }
  draw();
  if (now.finished) byId("next").focus();
  await fresh.reload();
}

function retry() {
  attempt?.takeBack();
  attempt?.board.focus();
  draw();
}

function draw() {
  if (!attempt || attempt.busy) return;
  const { verdict, finished, text, movesLeft } = attempt;
  const daily = "day" in latest && latest.id === attempt.puzzle.id ? latest : null;
  const doneBefore = !verdict && daily?.outcome;
  byId("title").textContent = (verdict && HEADLINES[verdict]) || `Win in ${movesLeft}`;
  byId("title").dataset.verdict = verdict ?? "";
  const news = daily?.solvers ? ` ${count(daily.solvers, "player")} solved it today.` : "";
  byId("words").textContent = doneBefore
    ? `${daily.result ? "You have solved today's" : "You have seen today's solution"}. There is a new one tomorrow.${news}`
    : text + (finished ? news : "");
  byId("score").textContent =
    "level" in latest
      ? `${latest.in_a_row} in a row · best ${latest.best}`
      : latest.streak
        ? `${count(latest.streak, "day")} in a row`
        : "";
  byId("retry").hidden = verdict !== "wrong";
  byId("next").hidden = !(finished || doneBefore);
  byId("share").hidden = !daily?.result || verdict === "wrong";
  byId("keep").hidden = !!session.me || verdict !== "solved";
  byId("solution").hidden = finished || !!doneBefore;
  byId("other").textContent = "level" in latest ? "Puzzle of the day" : "Endless run";
  byId("other", HTMLAnchorElement).href = hallUrl("level" in latest ? "puzzles" : "puzzles/run");
}

/** Asks a stranger for a name, and then counts what they had played. */
async function keepScore() {
  const [id, lines] = [attempt?.puzzle.id, unkept];
  if (!(await needPlayer())) return false;
  for (const moves of lines) await post(`puzzles/${id}/moves`, { moves });
  await fresh.reload();
  return true;
}

async function next() {
  if (!(await keepScore())) return;
  if (!inRun) return location.assign(hallUrl("puzzles/run"));
  begin();
  draw();
  attempt?.board.focus();
}

byId("retry").onclick = retry;
byId("keep").onclick = act(keepScore);
byId("next").onclick = act(next);
byId("other").onclick = act(async () => {
  const { href } = byId("other", HTMLAnchorElement);
  if (await keepScore()) location.assign(href);
});
byId("solution").onclick = act(async () => {
  const sure = await confirmDialog(
    "Show the solution?",
    "It then counts as not solved.",
    "Show it",
  );
  if (!sure || !attempt || attempt.busy) return;
  await attempt.showSolution();
  draw();
  await fresh.reload();
});
byId("share").onclick = () => {
  if (!("day" in latest)) return;
  const text = `${"🟥".repeat(latest.mistakes)}🟩 ${latest.result} ${hallUrl("puzzles")}`;
  copyDialog("Share your result", "It gives nothing away.", "Your result", text);
};
