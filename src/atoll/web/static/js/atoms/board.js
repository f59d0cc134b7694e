/** Draws a board and takes a choice of square, by pointer or keyboard. It knows no rules. */

import { el, ruler } from "../dom.js";
import { keyName } from "../keys.js";
import { gettext, ngettext } from "../language.js";
import { nodesOf } from "../patch.js";

/** @typedef {Pick<Api<"Position">, "owner" | "mass">} Atoms */

/** @type {Record<string, [rows: number, columns: number]>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  w: [-1, 0],
  s: [1, 0],
  a: [0, -1],
  d: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

/** What a screen reader is told of each mark. */
const MARKS = {
  last: gettext("last move"),
  hint: gettext("suggested"),
  played: gettext("played"),
  sent: gettext("sending"),
  blown: gettext("exploded"),
};

/** By seat, since a colour agrees with its noun. @type {((count: number) => string)[]} */
const ATOMS = [
  (count) => ngettext("{count} Red atom", "{count} Red atoms", count),
  (count) => ngettext("{count} Blue atom", "{count} Blue atoms", count),
  (count) => ngettext("{count} Yellow atom", "{count} Yellow atoms", count),
  (count) => ngettext("{count} Green atom", "{count} Green atoms", count),
  (count) => ngettext("{count} Pink atom", "{count} Pink atoms", count),
  (count) => ngettext("{count} White atom", "{count} White atoms", count),
];

/** @param {number} row */
const letter = (row) => String.fromCharCode(65 + row);

/** @param {string} square */
export const locate = (square) => [square.charCodeAt(0) - 65, Number(square.slice(1))];

export class Board {
  /** @type {(square: string) => void} */
  onChoose = () => {};
  /** @type {Atoms} */
  atoms = { owner: [], mass: [] };
  /** @type {Partial<Record<keyof typeof MARKS, string[]>>} */
  #marks = {};
  #cursor = "A0";

  /** @param {HTMLElement} element @param {number[][]} critical Each square's critical mass. */
  constructor(element, critical) {
    this.element = element;
    this.critical = critical;
    this.squares = critical.map((masses, row) =>
      masses.map((_, column) =>
        el("button", {
          class: "square",
          tabindex: row + column ? -1 : 0,
          value: letter(row) + column,
        }),
      ),
    );
    const rows = this.squares.map((squares) =>
      el(
        "div",
        { role: "row" },
        squares.map((square) => el("div", { role: "gridcell" }, square)),
      ),
    );
    this.grid = el(
      "div",
      { class: "board-grid", role: "grid", "aria-label": gettext("Board"), "data-quick": true },
      rows,
    );
    this.effects = el("div", { class: "effects" });
    element.replaceChildren(
      ruler("top", [...critical[0].keys()]),
      ruler("side", [...critical.keys()].map(letter)),
      this.grid,
      this.effects,
    );
    element.classList.add("board");
    element.style.setProperty("--rows", `${critical.length}`);
    element.style.setProperty("--columns", `${critical[0].length}`);
    this.grid.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.focus(target.value);
      this.onChoose(target.value);
    };
    this.grid.onkeydown = (event) => this.#press(event);
  }

  /** @param {string} square */
  button(square) {
    const [row, column] = locate(square);
    return this.squares[row][column];
  }

  focus(square = this.#cursor) {
    this.button(this.#cursor).tabIndex = -1;
    this.#cursor = square;
    this.button(square).tabIndex = 0;
    this.button(square).focus({ preventScroll: true });
  }

  /** Lights the board in a seat's colour. @param {number | null} seat @param {boolean} [open] To a move from here. */
  light(seat, open = false) {
    this.element.dataset.seat = `${seat ?? 0}`;
    this.element.classList.toggle("open", open);
  }

  /** @param {Atoms} atoms @param {Partial<Record<keyof typeof MARKS, string[]>>} [marks] */
  draw(atoms, marks = {}) {
    this.atoms = atoms;
    this.#marks = marks;
    this.squares.forEach((squares, row) => {
      for (const column of squares.keys()) this.#drawSquare(row, column);
    });
  }

  /** Changes one kind of mark and keeps the rest. @param {keyof typeof MARKS} kind @param {string[]} squares */
  mark(kind, ...squares) {
    this.draw(this.atoms, { ...this.#marks, [kind]: squares });
  }

  /** @param {number} row @param {number} column */
  #drawSquare(row, column) {
    const button = this.squares[row][column];
    const seat = this.atoms.owner[row][column];
    const mass = this.atoms.mass[row][column];
    const room = this.critical[row][column] - mass;
    const state = room < 1 ? "overfull" : room === 1 ? "primed" : "";
    const marks = Object.entries(MARKS).filter(([kind]) =>
      this.#marks[/** @type {keyof typeof MARKS} */ (kind)]?.includes(button.value),
    );
    button.className = ["square", state, ...marks.map(([kind]) => kind)].join(" ");
    const words = [
      button.value,
      mass ? ATOMS[seat - 1](mass) : gettext("empty"),
      room === 1 && gettext("about to explode"),
      room < 1 && gettext("overfull"),
      ...marks.map(([, said]) => said),
    ];
    button.setAttribute("aria-label", words.filter(Boolean).join(", "));
    if (button.dataset.atoms === `${seat}x${mass}`) return;
    button.dataset.atoms = `${seat}x${mass}`;
    button.replaceChildren(...nodesOf([mass > 0 && cluster(seat, mass)]));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // A key held down would go on to play the next turn too.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const step = STEPS[keyName(event)];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const limits = [this.squares.length, this.squares[0].length];
    const [row, column] = locate(this.#cursor).map((at, axis) =>
      Math.max(0, Math.min(limits[axis] - 1, at + step[axis])),
    );
    this.focus(letter(row) + column);
    this.squares[row][column].scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} seat @param {number} mass */
function cluster(seat, mass) {
  const atoms = Array.from({ length: mass }, (_, index) => {
    const atom = el("i", { class: "atom" });
    atom.style.setProperty("--angle", `${(index + (mass % 2 ? 0 : 0.5)) / mass}turn`);
    return atom;
  });
  const element = el("span", { class: "cluster", "data-seat": seat, "data-mass": mass }, atoms);
  // Out of step with each other, or the whole board would seem to shake.
  element.style.animationDelay = `${-Math.random()}s`;
  return element;
}
