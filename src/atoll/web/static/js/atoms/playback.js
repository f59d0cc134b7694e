/** A replay's board: the step that it is at, playing by itself, and lines that were not played. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { Board } from "./board.js";
import { Cascade, traces } from "./cascade.js";

const AUTOPLAY_MS = 650;
const BETWEEN_MOVES_MS = 600;
const ADDRESS_RETRY_MS = 1000;

export class Playback {
  /** How many of the game's steps have been made on the board. */
  at = 0;
  /** Whether it plays by itself. */
  running = false;
  /** While a move is played out, nothing else may draw the board. */
  animating = false;
  /** The line on the board, in place of the game. @type {Api<"Trial"> | null} */
  trial = null;
  /** Goes up when the person moves on, so that what was begun before is dropped. */
  #turn = 0;
  #addressTimer = 0;
  #cascade;
  #draw;

  /** @param {Api<"Replay">} replay @param {() => void} draw */
  constructor(replay, draw) {
    this.replay = replay;
    this.board = new Board(el("div", { id: "board" }), replay.critical);
    this.#cascade = new Cascade(this.board);
    this.#draw = draw;
    const kept = new URLSearchParams(location.search).get("step") ?? "";
    this.at = /^\d+$/.test(kept) ? Math.min(Number(kept), replay.steps.length) : replay.opening;
  }

  get position() {
    return this.replay.steps[this.at - 1]?.position ?? this.replay.start;
  }

  /** @param {number} steps */
  jump(steps) {
    this.running = false;
    this.#moveTo(steps);
    this.#draw();
  }

  /** @param {boolean} [running] Go on to the end. */
  async forward(running = false) {
    const step = this.replay.steps[this.at];
    if (!step) return this.jump(this.at);
    this.board.draw(this.position);
    this.running = running;
    const turn = this.#moveTo(this.at + 1);
    this.animating = true;
    if (step.square) await this.#cascade.play(step.seat, step.square, step.waves);
    if (turn !== this.#turn) return;
    this.animating = false;
    this.#draw();
    if (running) setTimeout(() => turn === this.#turn && this.forward(true), AUTOPLAY_MS);
  }

  playOrPause() {
    if (this.running) return this.jump(this.at);
    if (this.at === this.replay.steps.length) this.jump(0);
    this.forward(true);
    this.#draw();
  }

  /** Plays another move than the next, and what would follow. @param {string} path Of its answer. */
  async tryMove(path) {
    this.jump(this.at);
    const turn = this.#turn;
    /** @type {Api<"Trial">} */
    const trial = await get(path);
    if (turn !== this.#turn) return;
    Object.assign(this, { trial, animating: true });
    this.#draw();
    this.board.draw(this.position);
    for (const [index, { seat, square, waves, position }] of trial.steps.entries()) {
      if (index) await this.#cascade.pause(BETWEEN_MOVES_MS);
      if (turn === this.#turn) await this.#cascade.play(seat, square ?? "", waves);
      if (turn !== this.#turn) return;
      this.board.draw(position, traces(square, waves));
    }
    this.animating = false;
    this.#draw();
  }

  /** @param {number} steps */
  #moveTo(steps) {
    this.#cascade.stop();
    Object.assign(this, { trial: null, animating: false });
    this.at = Math.max(0, Math.min(this.replay.steps.length, steps));
    this.#keepInAddress();
    return ++this.#turn;
  }

  /** For a reload, Back, or a link. Browsers ignore or refuse a long run of quick changes. */
  #keepInAddress() {
    const search = `?step=${this.at}`;
    clearTimeout(this.#addressTimer);
    if (location.search === search) return;
    this.#addressTimer = setTimeout(() => this.#keepInAddress(), ADDRESS_RETRY_MS);
    try {
      history.replaceState(null, "", search);
    } catch {
      // The timer tries again.
    }
  }
}
