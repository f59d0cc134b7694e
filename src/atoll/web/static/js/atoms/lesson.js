/** Atoms in five moves. The server plays each one, so the lesson can't disagree with the game. */

import { post } from "../api.js";
import { action, byId, deadEnd, el, fill, report } from "../dom.js";
import { play } from "../sound.js";
import { Board } from "./board.js";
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

/** @param {Board} board */
function teach(board) {
  const cascade = new Cascade(board);
  let index = 0;
  let misses = 0;
  let open = false;

  /** @param {string} words @param {"next" | "play" | "retry"} [button] The way on. */
  function say(words, button) {
    byId("words").textContent = words;
    for (const id of ["next", "play", "retry"]) byId(id).hidden = id !== (button ?? "next");
    byId("next", HTMLButtonElement).disabled = !button;
    if (button) byId(button).focus();
  }

  /** @param {number} number */
  async function begin(number) {
    const { title, moves, ask, square, toWin } = STAGES[number];
    const { start, steps } = await replay(moves);
    index = number;
    const hint = square ?? (misses > 1 ? toWin : undefined);
    board.draw(steps.at(-1)?.position ?? start, { hint: hint ? [hint] : [] });
    board.light(1, true);
    open = true;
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
    const stage = STAGES[index];
    if (stage.square && square !== stage.square)
      return say(`Not that one: choose ${stage.square}, the ringed square.`);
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

  board.onChoose = async (square) => {
    if (!open) return;
    open = false;
    await choose(square).catch((error) => {
      // The server's words are about a record, which the learner has never seen.
      if (error.status >= 400 && error.status < 429)
        say("That square is Blue's. Choose an empty one, or one of yours.");
      else report(error);
    });
    open = board.element.classList.contains("open");
  };
  byId("next").onclick = action(() => begin(index + 1));
  byId("retry").onclick = action(() => begin(index));
  byId("play").onclick = action(() => playBot(1));
  return begin(0);
}

try {
  await teach(new Board(byId("board"), (await replay("")).critical));
} catch (error) {
  deadEnd("The lesson can't start", error);
}
