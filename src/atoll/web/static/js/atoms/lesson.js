/** Atoms in five moves. The server plays each one, so the lesson can't disagree with the game. */

import { act } from "../act.js";
import { post, Refusal } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { play } from "../sound.js";
import { Board, locate } from "./board.js";
import { Cascade, traces } from "./cascade.js";
import { celebrate } from "./confetti.js";
import { playBot } from "./quick-play.js";

/** @type {{title: string, moves: string, ask: string, square?: string, praise: string, toWin?: string}[]} */
const STAGES = [
  {
    title: "Place an atom",
    moves: "",
    ask: "You are Red, the circles. A turn adds one atom to an empty square, or to one of yours. Choose any square.",
    praise: "That's a whole turn. The fun starts when atoms pile up.",
  },
  {
    title: "Make it burst",
    moves: "A0 D2",
    square: "A0",
    ask: "A corner bursts at 2 atoms, a side at 3, and any other square at 4. Add an atom to your corner, A0.",
    praise:
      "It sent one atom to each neighbour. Atoms glow and tremble when one more would burst them.",
  },
  {
    title: "Capture",
    moves: "B1 B2 B1 C1 B1 D2",
    square: "B1",
    ask: "Your three atoms at B1 are next to two of Blue's triangles. Add a fourth.",
    praise: "Wherever your atoms land, everything there turns your colour.",
  },
  {
    title: "Chain reaction",
    moves: "B0 D2 B0 D0 B1 B2 B1 B2 B1 B2 A0 B3",
    square: "A0",
    ask: "A burst can set off the next square, and the next, even Blue's. Light the fuse at A0.",
    praise: "Blue's big pile burst for you. Take care: your own piles can be turned on you too.",
  },
  {
    title: "Win the game",
    moves: "C0 A1 A2 C1 B3 B0 D1 D0 A2 D2 C2 D3 B3 C1 D1 D3 C2 A1 B2 D3 C2 C3",
    toWin: "D1",
    ask: "The last colour on the board wins. One move here wipes Blue out. Can you find it?",
    praise: "Every atom is yours. That's all the rules, and you're ready for a real game.",
  },
];

/** @param {string} moves @returns {Promise<Api<"Replay">>} */
const replay = (moves) => post("atoms/replay", { record: `board: 4x4\n${moves}` });

const BLUE = 2;

/** Made from the first answer, which has the critical masses. @type {Board} */
let board;
/** @type {Cascade} */
let cascade;
let index = 0;
let misses = 0;
/** What a tap on the board meets. @type {"move" | "wait" | "next" | "play" | "retry"} */
let awaiting = "wait";

/** Beside the step's own words, which stay to be read. @param {string} words */
function remark(words) {
  byId("remark").textContent = words;
}

/** @param {string} words @param {"next" | "play" | "retry"} [button] The way on. */
function say(words, button) {
  awaiting = button ?? "move";
  byId("words").textContent = words;
  remark("");
  for (const id of ["next", "play", "retry"]) byId(id).hidden = id !== (button ?? "next");
  byId("next", HTMLButtonElement).disabled = !button;
  if (button) byId(button).focus();
}

/** @param {number} number */
async function begin(number) {
  const { title, moves, ask, square, toWin } = STAGES[number];
  const { start, steps, critical } = await replay(moves);
  board ??= new Board(byId("board"), critical);
  cascade ??= new Cascade(board);
  board.onChoose = choose;
  index = number;
  const hint = square ?? (misses > 1 ? toWin : undefined);
  board.draw(steps.at(-1)?.position ?? start, { hint: hint ? [hint] : [] });
  board.light(1, true);
  byId("step").textContent = `Step ${index + 1} of ${STAGES.length}`;
  fill(
    byId("progress"),
    STAGES.map((_, other) => el("span", { class: other <= index ? "reached" : null })),
  );
  byId("title").textContent = title;
  say(hint && toWin ? `${ask} Try ${hint}.` : ask);
  if (index) board.focus(hint);
}

/** @param {string} square */
async function choose(square) {
  if (awaiting === "wait") return;
  if (awaiting !== "move") return remark(`Press ${byId(awaiting).textContent} to go on.`);
  const wanted = STAGES[index].square;
  if (wanted && square !== wanted)
    return remark(`Not that one: choose ${wanted}, the ringed square.`);
  const [row, column] = locate(square);
  if (board.atoms.owner[row][column] === BLUE)
    return remark("That square is Blue's. Choose an empty one, or yours.");
  awaiting = "wait";
  try {
    await place(square);
  } catch (error) {
    awaiting = "move";
    if (!(error instanceof Refusal)) throw error;
    remark(`That move didn't get through. Choose ${square} again.`);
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
      "Blue is still there. Look for a trembling square of yours that touches Blue's.",
      "retry",
    );
  }
  play("win");
  celebrate(board.element, seat, "You win!");
  say(stage.praise, "play");
}

byId("next").onclick = act(() => begin(index + 1));
byId("retry").onclick = act(() => begin(index));
byId("play").onclick = act(() => playBot(1));

try {
  await begin(0);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  say(`The lesson can't start. ${error.message}`, "retry");
}
