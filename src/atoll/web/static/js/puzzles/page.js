/** The puzzle of the day, and the endless run. */

import { actionButton } from "../actions.js";
import { get, hallUrl, pathParts } from "../api.js";
import { locate } from "../atoms/board.js";
import { celebrate } from "../atoms/confetti.js";
import { byId, el, report, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { onRemembered } from "../preferences.js";
import { session } from "../session.js";
import { copyDialog } from "../share.js";
import { needPlayer } from "../sign-in.js";
import { play } from "../sound.js";
import { setTitle } from "../title.js";
import { Attempt, RED } from "./attempt.js";
import { countLines, endingOf, NAMELESS, sendLine } from "./nameless.js";

const root = byId("puzzle");
const inRun = pathParts()[1] === "run";

/** In the run, it is ahead of `attempt` once that is done. @type {Api<"DailyPuzzle"> | Api<"RunPuzzle">} */
let latest;
/** @type {Attempt} */
let attempt;
/** The day's puzzle, or a finished one, stays on the board until the player asks for another. */
let wantsAnother = true;
/** Whose attempt it is. A stranger's goes on under the name that they take. @type {number | undefined} */
let player;

async function load() {
  const { me } = session;
  if (me) await countLines();
  const another = wantsAnother || (!!player && player !== me?.id);
  const day = !another && "day" in attempt.puzzle && attempt.puzzle.day;
  // The run follows a player's level, so a stranger gets the day's puzzle.
  latest = await get(
    day ? `puzzles/daily?day=${day}` : inRun && me ? "puzzles/run" : "puzzles/daily",
  );
  fresh.reloadAt("day" in latest ? Math.min(latest.ends, latest.counts_until ?? Infinity) : null);
  if (another || (latest.id !== attempt.puzzle.id && !attempt.busy && !attempt.finished)) {
    attempt = new Attempt(latest);
    attempt.board.onChoose = (square) => choose(square).catch(report);
  }
  if (another) wantsAnother = false;
  player = me?.id;
  const ending = !me && !attempt.busy && !attempt.finished && endingOf(latest.id);
  if (ending) attempt.show(await sendLine(ending.id, ending.moves));
  draw();
}

function draw() {
  const { stage, board, puzzle, finished } = attempt;
  const { page } = latest;
  const { title } = (puzzle.id === latest.id ? latest : puzzle).page;
  const { headline, text } = attempt.words ?? page.opening;
  const done = finished || (stage === "open" && "outcome" in latest && latest.outcome);
  setTitle(title);
  patch(
    root,
    el(
      "div",
      { class: "card stack" },
      el(
        "div",
        { class: "row spread small muted" },
        el("p", { id: "which" }, title),
        el("p", { id: "score" }, page.score),
      ),
      el(
        "div",
        { class: "stack words", "aria-live": "polite" },
        el("h1", { "data-verdict": stage }, headline),
        el("p", { id: "words" }, text, done && ` ${page.solvers}`),
        page.notice && el("p", { class: "notice" }, page.notice),
      ),
      el(
        "div",
        { class: "row" },
        page.actions[stage].map((one) =>
          actionButton(one, { look: one.tone === "plain" ? "secondary" : "", run }),
        ),
      ),
    ),
    el(
      "div",
      { class: "stack" },
      keep(board.element),
      el(
        "p",
        { class: "row spread small" },
        actionButton(page.other, { look: "quiet small", run }),
        el("a", { href: hallUrl("rules") }, gettext("Rules")),
        el("a", { href: hallUrl("learn/atoms") }, gettext("Learn to play")),
      ),
    ),
  );
}

/** @param {string} square */
async function choose(square) {
  const now = attempt;
  if (now.busy || now.finished) return;
  if (now.stage === "wrong") return retry();
  const [row, column] = locate(square);
  if (now.board.atoms.owner[row][column] > RED)
    return toast(
      gettext("{square} is Blue's. Choose an empty square, or one of yours.", { square }),
    );
  await now.play(square);
  draw();
  if (now.finished) {
    play("win");
    celebrate(now.board.element, RED, now.words?.headline ?? "");
    /** @type {HTMLElement | null} */ (root.querySelector(".primary"))?.focus();
  }
  if (now.stage !== "right") await fresh.reload();
}

function retry() {
  attempt.takeBack();
  draw();
  attempt.board.focus();
}

/** @param {Api<"Action">} action */
async function run({ name }) {
  if (name === "retry") retry();
  else if (name === "solution") return attempt.showSolution().then(draw);
  else if (name === "share") share();
  else if (name === "keep") return !!(await needPlayer());
  else if (name !== "daily" && !(await needPlayer())) return false;
  else if (inRun === (name === "daily"))
    location.assign(hallUrl(inRun ? "puzzles" : "puzzles/run"));
  else {
    wantsAnother = true;
    await fresh.reload();
    attempt.board.focus();
  }
  return false;
}

function share() {
  if (!("day" in latest)) return;
  const text = `${"🟥".repeat(latest.mistakes)}🟩 ${latest.result} ${hallUrl("puzzles")}`;
  copyDialog(
    gettext("Share your result"),
    gettext("It gives nothing away."),
    gettext("Your result"),
    text,
  );
}

const fresh = keepFresh(load, { deadEnd: gettext("No puzzle to show") });
onRemembered(NAMELESS, fresh.reload);
