/** One puzzle on the board. The hall answers each move, so this knows no rules. */

import { Board } from "../atoms/board.js";
import { Cascade, traces } from "../atoms/cascade.js";
import { el } from "../dom.js";
import { session } from "../session.js";
import { countLines, noteLine, sendLine } from "./nameless.js";

export const RED = 1;
const BEFORE_REPLY_MS = 450;

export class Attempt {
  /** @type {Api<"PuzzleAnswer">["verdict"] | "open"} */
  stage = "open";
  /** Until there are some, the puzzle's opening words stand. @type {Api<"PuzzleWords"> | null} */
  words = null;
  /** While a move is being answered or played out. */
  busy = false;
  /** @type {Api<"PuzzleWords"> | null} */
  #retry = null;
  /** @type {Api<"Step">[]} */
  #steps = [];
  #cascade;

  /** @param {Api<"DailyPuzzle"> | Api<"RunPuzzle">} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = new Board(el("div", { id: "board" }), puzzle.critical);
    this.#cascade = new Cascade(this.board);
    this.#draw();
  }

  get finished() {
    return this.stage === "solved" || this.stage === "shown";
  }

  /** @param {string} square */
  play(square) {
    const made = this.#steps.flatMap((step) => (step.seat === RED ? [step.square ?? ""] : []));
    return this.#ask([...made, square], this.#steps.length);
  }

  showSolution() {
    return this.#ask(null, 0);
  }

  /** Shows an answer's end at once. @param {Api<"PuzzleAnswer">} answer */
  show({ verdict, headline, text, retry, steps }) {
    Object.assign(this, { stage: verdict, words: { headline, text } });
    [this.#steps, this.#retry] = [steps, retry];
    this.#draw();
  }

  /** A wrong move, and its refutation. */
  takeBack() {
    Object.assign(this, { stage: "open", words: this.#retry });
    this.#steps = this.#steps.slice(0, -2);
    this.#draw();
  }

  /** @param {string[] | null} moves @param {number} seen How many steps stay on the board. */
  async #ask(moves, seen) {
    if (this.busy) return;
    this.busy = true;
    try {
      const named = session.me;
      // A look at the solution must reach the hall before a solve does.
      if (named) await countLines();
      const answer = await sendLine(this.puzzle.id, moves);
      if (!named) noteLine(this.puzzle.id, moves, answer);
      this.#steps = answer.steps.slice(0, seen);
      this.#draw();
      for (const step of answer.steps.slice(seen)) {
        if (this.#steps.length > seen || !moves)
          await new Promise((go) => setTimeout(go, BEFORE_REPLY_MS));
        await this.#cascade.play(step.seat, step.square ?? "", step.waves);
        this.#steps.push(step);
        this.#draw();
      }
      this.show(answer);
    } finally {
      this.busy = false;
      this.#draw();
    }
  }

  #draw() {
    const last = this.#steps.at(-1);
    this.board.draw(
      last?.position ?? this.puzzle.position,
      last && traces(last.square, last.waves),
    );
    this.board.light(RED, !this.busy && !this.finished && this.stage !== "wrong");
  }
}
