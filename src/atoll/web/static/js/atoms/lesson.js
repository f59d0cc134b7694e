/** Atoms in five moves. The server plays each one, so the lesson can't disagree with the game. */

import { act } from "../act.js";
import { hallUrl, post, Refusal } from "../api.js";
import { byId, el } from "../dom.js";
import { gettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { play } from "../sound.js";
import { Board, locate } from "./board.js";
import { Cascade, traces } from "./cascade.js";
import { celebrate } from "./confetti.js";
import { playBot } from "./quick-play.js";

/** @type {{title: string, moves: string, ask: string, square?: string, praise: string, toWin?: string}[]} */
const STAGES = [
  {
    title: gettext("Place an atom"),
    moves: "",
    ask: gettext(
      "You are Red, the circles. A turn adds one atom to an empty square, or to one of yours. Choose any square.",
    ),
    praise: gettext("That's a whole turn. The fun starts when atoms pile up."),
  },
  {
    title: gettext("Make it burst"),
    moves: "A0 D2",
    square: "A0",
    ask: gettext(
      "A corner bursts at 2 atoms, a side at 3, and any other square at 4. Add an atom to your corner, A0.",
    ),
    praise: gettext(
      "It sent one atom to each neighbour. Atoms glow and tremble when one more would burst them.",
    ),
  },
  {
    title: gettext("Capture"),
    moves: "B1 B2 B1 C1 B1 D2",
    square: "B1",
    ask: gettext("Your three atoms at B1 are next to two of Blue's triangles. Add a fourth."),
    praise: gettext("Wherever your atoms land, everything there turns your colour."),
  },
  {
    title: gettext("Chain reaction"),
    moves: "B0 D2 B0 D0 B1 B2 B1 B2 B1 B2 A0 B3",
    square: "A0",
    ask: gettext(
      "A burst can set off the next square, and the next, even Blue's. Light the fuse at A0.",
    ),
    praise: gettext(
      "Blue's big pile burst for you. Take care: your own piles can be turned on you too.",
    ),
  },
  {
    title: gettext("Win the game"),
    moves: "C0 A1 A2 C1 B3 B0 D1 D0 A2 D2 C2 D3 B3 C1 D1 D3 C2 A1 B2 D3 C2 C3",
    toWin: "D1",
    ask: gettext(
      "The last colour on the board wins. One move here wipes Blue out. Can you find it?",
    ),
    praise: gettext("Every atom is yours. That's all the rules, and you're ready for a real game."),
  },
];

/** @param {string} moves @returns {Promise<Api<"Replay">>} */
const replay = (moves) => post("atoms/replay", { record: `board: 4x4\n${moves}` });

const BLUE = 2;
/** @type {Record<"next" | "play" | "retry", {label: string, run: () => Promise<unknown>}>} */
const WAYS_ON = {
  next: { label: gettext("Next"), run: () => begin(index + 1) },
  play: { label: gettext("Play a bot"), run: () => playBot(1) },
  retry: { label: gettext("Try again"), run: () => begin(index) },
};

const root = byId("lesson");
/** Made from the first answer, which has the critical masses. @type {Board} */
let board;
/** @type {Cascade} */
let cascade;
let index = 0;
let misses = 0;
let words = "";
/** Null while the lesson waits for a move. @type {keyof typeof WAYS_ON | null} */
let wayOn = null;
let placing = false;

/** @param {string} [remark] Beside the step's own words, which stay to be read. */
function draw(remark = "") {
  const { label, run } = WAYS_ON[wayOn ?? "next"];
  const step = gettext("Step {number} of {total}", { number: index + 1, total: STAGES.length });
  patch(
    root,
    el(
      "div",
      { class: "card stack" },
      el(
        "div",
        { class: "row spread" },
        el("p", { class: "muted small" }, step),
        el(
          "div",
          { class: "progress", "aria-hidden": true },
          STAGES.map((_, other) => el("span", { class: other <= index ? "reached" : null })),
        ),
      ),
      el(
        "div",
        { class: "stack words", "aria-live": "polite" },
        el("h1", {}, STAGES[index].title),
        el("p", { id: "words" }, words),
      ),
      el(
        "div",
        { class: "row" },
        el("button", { class: "primary", disabled: !wayOn, onclick: act(run) }, label),
        wayOn === "play" && el("a", { href: hallUrl("rules") }, gettext("Rules")),
        el("p", { class: "grow small remark", role: "status" }, remark),
      ),
    ),
    board && keep(board.element),
  );
}

/** @param {string} said @param {keyof typeof WAYS_ON | null} [button] */
function say(said, button = null) {
  [words, wayOn] = [said, button];
  draw();
  if (button) root.querySelector("button")?.focus();
}

/** @param {number} number */
async function begin(number) {
  const { moves, ask, square, toWin } = STAGES[number];
  const { start, steps, critical } = await replay(moves);
  board ??= new Board(el("div", { id: "board" }), critical);
  cascade ??= new Cascade(board);
  board.onChoose = choose;
  index = number;
  const hint = square ?? (misses > 1 ? toWin : undefined);
  board.draw(steps.at(-1)?.position ?? start, { hint: hint ? [hint] : [] });
  board.light(1, true);
  say(hint && toWin ? `${ask} ${gettext("Try {square}.", { square: hint })}` : ask);
  if (index) board.focus(hint);
}

/** @param {string} square */
async function choose(square) {
  if (placing) return;
  if (wayOn) return draw(gettext("Press {button} to go on.", { button: WAYS_ON[wayOn].label }));
  const wanted = STAGES[index].square;
  if (wanted && square !== wanted)
    return draw(gettext("Not that one: choose {square}, the ringed square.", { square: wanted }));
  const [row, column] = locate(square);
  if (board.atoms.owner[row][column] === BLUE)
    return draw(gettext("That square is Blue's. Choose an empty one, or yours."));
  placing = true;
  try {
    await place(square);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    draw(gettext("That move didn't get through. Choose {square} again.", { square }));
  } finally {
    placing = false;
  }
}

/** @param {string} square */
async function place(square) {
  const stage = STAGES[index];
  const { steps } = await replay(`${stage.moves} ${square}`);
  const { seat, waves, position } = steps[steps.length - 1];
  await cascade.play(seat, square, waves);
  board.draw(position, traces(square, waves));
  board.light(1);
  if (!stage.toWin) return say(stage.praise, "next");
  if (!position.winner) {
    misses++;
    return say(
      gettext("Blue is still there. Look for a trembling square of yours that touches Blue's."),
      "retry",
    );
  }
  play("win");
  celebrate(board.element, seat, gettext("You win!"));
  say(stage.praise, "play");
}

try {
  await begin(0);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  say(gettext("The lesson can't start. {why}", { why: error.message }), "retry");
}
