/** The front page's chain reaction. It plays once, and again when pointed at. */

import { post } from "../api.js";
import { reducedMotion } from "../preferences.js";
import { Board } from "./board.js";
import { Cascade } from "./cascade.js";

const RECORD = `players: 3
board: 4x7
D5 A2 C2 D5 B5 C6 A0 C4 B3 D5 D0 B2 D2 A5 C3 B6 C0 B1 C1 A3 A1 D5 C4 B1 B4
D1 A4 B4 B5 B1 C1 C4 B0 A0 A5 C2 B4 B5 A4 A6 D3 C6 C5 A2 C3 C1 D0 B2 A6`;

/** @param {HTMLElement} element @param {HTMLElement} trigger */
export async function showDemo(element, trigger) {
  /** @type {Api<"Replay">} */
  const { steps, critical } = await post("atoms/replay", { record: RECORD });
  const [before, { seat, square, waves, position }] = steps.slice(-2);
  const board = new Board(element, critical);
  const cascade = new Cascade(board);
  let playing = false;

  async function play() {
    if (playing) return;
    board.draw(before.position);
    if (reducedMotion() || !square) return;
    playing = true;
    if (await cascade.pause(900)) {
      await cascade.play(seat, square, waves);
      board.draw(position);
    }
    playing = false;
  }

  trigger.onpointerenter = play;
  await play();
}
