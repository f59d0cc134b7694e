/** The projector's live boards. One whose game ends moves on to the highest game still in play. */

import { Board } from "../atoms/board.js";
import { Cascade, traces } from "../atoms/cascade.js";
import { token } from "../atoms/seats.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { watch } from "../live.js";
import { keep, patch } from "../patch.js";
import { formatClock, timeUntil } from "../timer.js";

/** Time to see how a game ended. */
const LINGER_MS = 5000;
const LONGEST_CASCADE_MS = 2000;

class LiveBoard {
  /** @type {Api<"GameRow"> | undefined} */
  game;
  /** When it was first known to be decided. */
  decidedAt = Infinity;
  element = el("section");
  #surface = el("div", { inert: true });
  /** @type {Api<"Table"> | undefined} */
  #table;
  /** @type {{board: Board, cascade: Cascade} | undefined} */
  #stage;
  /** @type {Api<"TableFrame">[]} */
  #backlog = [];
  #stop = () => {};

  /** @param {Api<"GameRow">} [game] */
  follow(game) {
    const table = game?.table;
    const same = table === this.game?.table;
    this.game = game;
    if (same) return this.#caption();
    this.#stop();
    this.#stage?.cascade.stop();
    this.decidedAt = Infinity;
    this.#stop = () => {};
    if (!table) return;
    this.#stop = watch({ table, present: false }, (frame) => {
      if (frame.type === "table" && this.#backlog.push(frame) === 1) this.#catchUp();
    });
  }

  async #catchUp() {
    for (; this.#backlog.length; this.#backlog.shift()) {
      const { table, did, seat, waves } = this.#backlog[0];
      const current = () => table.id === this.game?.table;
      if (current() && did === "placed" && seat && table.last && this.#backlog.length < 3)
        await this.#stage?.cascade.play(seat, table.last, waves, LONGEST_CASCADE_MS);
      if (current()) this.#draw(table, waves);
    }
  }

  /** @param {Api<"Table">} table @param {Api<"Wave">[]} waves */
  #draw(table, waves) {
    const { position, critical, last, outcome } = table;
    // Every game of a tournament is on the same board.
    if (!this.#stage && critical) {
      const board = new Board(this.#surface, critical);
      this.#stage = { board, cascade: new Cascade(board) };
    }
    this.#stage?.board.draw(position, traces(last, waves));
    this.#stage?.board.light(outcome?.point ?? position.turn);
    this.#surface.classList.toggle("won", !!outcome?.point);
    this.#table = table;
    this.#caption();
  }

  #caption() {
    if (!this.game || this.#table?.id !== this.game.table) return;
    const { position, deadline, banks, outcome } = this.#table;
    const sides = this.game.names.map((name, index) => {
      const seat = index + 1;
      const bank = banks && formatClock(Math.ceil(banks[index]));
      const time = seat === position.turn && deadline ? timeUntil(deadline) : bank;
      return el(
        "p",
        { class: seat === (outcome?.point ?? position.turn) ? "side lit" : "side" },
        token(seat),
        el("bdi", {}, name),
        el("b", {}, outcome ? seat === outcome.winner && gettext("won") : time),
      );
    });
    const title = gettext("Board {number}", { number: this.game.board });
    patch(this.element, el("h2", {}, title), keep(this.#surface), sides);
  }
}

/** @type {LiveBoard[]} */
const boards = [];
let timer = 0;

/** @param {HTMLElement} element @param {Api<"TournamentRound"> | null} round @param {number} most */
export function showTopBoards(element, round, most) {
  while (boards.length < most) boards.push(new LiveBoard());
  const games = round?.games.filter(({ table }) => table) ?? [];
  const unseen = games.filter(
    ({ table }) => !boards.slice(0, most).some((one) => one.game?.table === table),
  );
  const take = (/** @type {number} */ at) => (at < 0 ? undefined : unseen.splice(at, 1)[0]);
  const takeLive = () => take(unseen.findIndex(({ live }) => live));
  for (const [index, board] of boards.entries()) {
    let game = games.find(({ table }) => table === board.game?.table);
    if (game && !game.live) board.decidedAt = Math.min(board.decidedAt, performance.now());
    if (index >= most) game = undefined;
    else if (!game) game = takeLive() ?? take(0);
    else if (performance.now() - board.decidedAt >= LINGER_MS) game = takeLive() ?? game;
    board.follow(game);
  }
  patch(
    element,
    boards.map((board) => board.game && keep(board.element)),
  );
  clearTimeout(timer);
  if (unseen.some(({ live }) => live))
    timer = setTimeout(() => showTopBoards(element, round, most), 1000);
}
