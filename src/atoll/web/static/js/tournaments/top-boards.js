/** The projector's live boards. One whose game ends moves on to the highest game still in play. */

import { Board } from "../atoms/board.js";
import { Cascade, traces } from "../atoms/cascade.js";
import { token } from "../atoms/seats.js";
import { el, fill } from "../dom.js";
import { watch } from "../live.js";
import { formatClock, timeUntil } from "../timer.js";
import { nameOf } from "./words.js";

/** Time to see how a game ended. */
const LINGER_MS = 5000;
const LONGEST_CASCADE_MS = 2000;

class LiveBoard {
  /** @type {string | null} */
  table = null;
  /** When it was first known to be decided. */
  decidedAt = Infinity;
  #title = el("h2");
  #sides = [el("p", { class: "side" }), el("p", { class: "side" })];
  #surface = el("div", { inert: true });
  element = el("section", { hidden: true }, this.#title, this.#surface, this.#sides);
  /** @type {string[]} */
  #names = [];
  /** @type {{board: Board, cascade: Cascade} | undefined} */
  #stage;
  /** @type {Api<"TableFrame">[]} */
  #backlog = [];
  #stop = () => {};

  /** @param {string | null} table @param {number} [number] @param {string[]} [names] */
  follow(table, number = 0, names = []) {
    this.#names = names;
    if (table === this.table) return;
    this.#stop();
    this.#stage?.cascade.stop();
    this.table = table;
    this.decidedAt = Infinity;
    this.#title.textContent = `Board ${number}`;
    this.#stop = () => {};
    if (!table) {
      this.element.hidden = true;
      return;
    }
    this.#stop = watch({ table, present: false }, (frame) => {
      if (frame.type === "table" && this.#backlog.push(frame) === 1) this.#catchUp();
    });
  }

  async #catchUp() {
    for (; this.#backlog.length; this.#backlog.shift()) {
      const { table, did, seat, waves } = this.#backlog[0];
      const current = () => table.id === this.table;
      if (current() && did === "placed" && seat && table.last && this.#backlog.length < 3)
        await this.#stage?.cascade.play(seat, table.last, waves, LONGEST_CASCADE_MS);
      if (current()) this.#draw(table, waves);
    }
  }

  /** @param {Api<"Table">} table @param {Api<"Wave">[]} waves */
  #draw({ position, critical, last, deadline, banks, outcome }, waves) {
    // Every game of a tournament is on the same board.
    if (!this.#stage && critical) {
      const board = new Board(this.#surface, critical);
      this.#stage = { board, cascade: new Cascade(board) };
    }
    const { turn } = position;
    const winner = outcome?.point ?? null;
    this.#stage?.board.draw(position, traces(last, waves));
    this.#stage?.board.light(winner ?? turn);
    this.#surface.classList.toggle("won", !!winner);
    for (const [index, side] of this.#sides.entries()) {
      const seat = index + 1;
      const bank = banks && formatClock(Math.ceil(banks[index]));
      const time = seat === turn && deadline ? timeUntil(deadline) : bank;
      const note = outcome ? seat === outcome.winner && "won" : time;
      side.classList.toggle("lit", seat === (winner ?? turn));
      fill(side, token(seat), el("bdi", {}, this.#names[index]), el("b", {}, note));
    }
    this.element.hidden = false;
  }
}

/** @type {LiveBoard[]} */
const boards = [];
let timer = 0;

/** @param {HTMLElement} element @param {Api<"Tournament">} tournament @param {number} most */
export function showTopBoards(element, tournament, most) {
  while (boards.length < most) element.append(boards[boards.push(new LiveBoard()) - 1].element);
  const round = tournament.state === "playing" ? (tournament.rounds.at(-1) ?? []) : [];
  const games = round.filter(({ table }) => table);
  const unseen = games.filter(
    ({ table }) => !boards.slice(0, most).some((one) => one.table === table),
  );
  const take = (/** @type {number} */ at) => (at < 0 ? undefined : unseen.splice(at, 1)[0]);
  const takeLive = () => take(unseen.findIndex(({ how }) => !how));
  for (const [index, board] of boards.entries()) {
    let game = games.find(({ table }) => table === board.table);
    if (game?.how) board.decidedAt = Math.min(board.decidedAt, performance.now());
    if (index >= most) game = undefined;
    else if (!game) game = takeLive() ?? take(0);
    else if (performance.now() - board.decidedAt >= LINGER_MS) game = takeLive() ?? game;
    const names = game?.players.map((id) => nameOf(tournament, id));
    board.follow(game?.table ?? null, game && games.indexOf(game) + 1, names);
  }
  clearTimeout(timer);
  if (unseen.some(({ how }) => !how))
    timer = setTimeout(() => showTopBoards(element, tournament, most), 1000);
}
