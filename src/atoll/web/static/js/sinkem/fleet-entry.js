/** Placing the five ships by drag, tap or keyboard. The server judges every placement. */

import { get, post, Refusal } from "../api.js";
import { action, byId, el, fill, svg } from "../dom.js";
import { play } from "../sound.js";
import { mountBoard } from "./board.js";
import { drag } from "./drag.js";
import { shipPicture } from "./ship-art.js";
import { columnOf, hullsOf, nameOf, rowOf, SIDE, within } from "./squares.js";
import { berthed } from "./zone-art.js";

/** @typedef {import("./squares.js").Hull} Hull */

/** @param {Hull} hull */
const span = ({ at, length, upright }) =>
  `${nameOf(at)} to ${nameOf(at + (length - 1) * (upright ? SIDE : 1))}`;

/**
 * @param {Api<"Ship">[]} ships @param {(berths: Api<"Fleet">["berths"]) => Promise<unknown>} confirm
 * @returns {() => void} Empties the zone, for a new season.
 */
export function mountEntry(ships, confirm) {
  /** @type {Api<"Fleet">} */
  let fleet;
  /** The ship that the next square is for. @type {Api<"Ship"> | undefined} */
  let held;
  let latest = ships[0];
  let upright = false;
  let dragging = false;
  // Each step waits for the server's word on the last, however fast the keys come.
  let steps = Promise.resolve();

  const board = mountBoard(byId("entry-board"), {
    onPress: (at, by) => inTurn(() => press(at, by)),
    onStep: (at) => preview(held && hullAt(held, at)),
  });
  const ghost = svg("svg", { class: "ghost", viewBox: "0 0 100 100", "aria-hidden": true });
  board.water.append(ghost);
  const dock = ships.map((ship) => {
    const where = el("small");
    const onclick = () => inTurn(() => hold(ship));
    const button = el(
      "button",
      { onclick },
      shipPicture(ship),
      el("span", {}, ship.name, " ", where),
    );
    button.onpointerdown = (event) => carry(event, ship, Math.floor(ship.length / 2));
    return { ship, button, where };
  });
  fill(
    byId("dock"),
    dock.map(({ button }) => button),
  );

  /** @param {Api<"Ship">} ship */
  const hullOf = ({ number }) => hullsOf(fleet.chart).find(({ ship }) => ship === number);
  /** @param {number} at */
  const shipAt = (at) => ships.find(({ number }) => `${number}` === fleet.chart.join("")[at]);
  const cursor = () => board.cells.findIndex((cell) => cell.matches(":focus"));

  /**
   * A ship held by its `grip`th square, nudged in from the edge.
   * @param {Api<"Ship">} ship @param {number} at @returns {Hull}
   */
  function hullAt({ number, length }, at, down = upright, grip = 0) {
    const row = down ? within(rowOf(at) - grip, SIDE - length) : rowOf(at);
    const column = down ? columnOf(at) : within(columnOf(at) - grip, SIDE - length);
    return { ship: number, at: row * SIDE + column, length, upright: down };
  }

  /** @param {() => unknown} step */
  function inTurn(step) {
    steps = steps.then(step).then(
      () => {},
      (error) => (error instanceof Refusal ? tell(error.message, true) : reportError(error)),
    );
  }

  /** @param {string} text */
  function tell(text, problem = false) {
    byId("entry-status").textContent = text;
    byId("entry-status").classList.toggle("error", problem);
  }

  /** @param {Hull} [hull] */
  function preview(hull) {
    fill(ghost, hull && berthed(hull));
  }

  function draw(done = "") {
    board.draw("Your zone", { marks: [], wrecks: [], chart: fleet.chart }, ships);
    for (const { ship, button, where } of dock) {
      const hull = hullOf(ship);
      button.setAttribute("aria-pressed", `${ship === held}`);
      button.classList.toggle("placed", !!hull);
      where.textContent = hull ? span(hull) : `${ship.length} long`;
    }
    byId("confirm-fleet").setAttribute("aria-disabled", `${fleet.missing.length > 0}`);
    const keyed = board.water.querySelector(":focus-visible");
    preview(held && keyed ? hullAt(held, cursor()) : undefined);
    const way = upright ? "down" : "across";
    tell(
      `${done} ${held ? `Pick a square for the ${held.name}, lying ${way}.` : "The fleet is ready."}`.trim(),
    );
  }

  /** @param {Api<"Ship">} ship */
  function hold(ship) {
    held = latest = ship;
    upright = hullOf(ship)?.upright ?? upright;
    draw();
  }

  /** @param {Api<"Fleet">} checked @param {string} done */
  function adopt(checked, done) {
    fleet = checked;
    held = ships.find(({ number }) => fleet.missing.includes(number));
    draw(done);
  }

  /** @param {Api<"Ship">} ship @param {Hull} [hull] None takes the ship out. */
  async function berth(ship, hull) {
    const berths = fleet.berths.filter((other) => other.ship !== ship.number);
    if (hull)
      berths.push({
        ship: ship.number,
        square: nameOf(hull.at),
        heading: hull.upright ? "S" : "E",
      });
    adopt(
      await post("sinkem/fleet", { berths }),
      `${ship.name} ${hull ? `on ${span(hull)}` : "removed"}.`,
    );
    latest = ship;
    play("place");
  }

  /** @param {Api<"Ship">} ship @param {number} [pivot] */
  function turn(ship, pivot) {
    const hull = hullOf(ship);
    if (!hull) return;
    const at = pivot ?? hull.at;
    return berth(ship, hullAt(ship, at, !hull.upright, gripOf(hull, at)));
  }

  /** @param {Hull} hull @param {number} at */
  const gripOf = (hull, at) => (at - hull.at) / (hull.upright ? SIDE : 1);

  function rotate() {
    if (!held) return turn(shipAt(cursor()) ?? latest);
    if (hullOf(held) && cursor() < 0) return turn(held);
    upright = !upright;
    draw();
  }

  /** @param {number} at @param {string} by */
  function press(at, by) {
    const there = shipAt(at);
    if (there && by !== "key") return turn(there, at);
    if (held) return berth(held, hullAt(held, at));
    if (there) return hold(there);
    tell("To move a ship, drag it, or choose it in the list and pick a square.");
  }

  /** @param {PointerEvent} event */
  function squareUnder({ clientX, clientY }) {
    return board.cells.indexOf(
      /** @type {HTMLDivElement} */ (document.elementFromPoint(clientX, clientY)),
    );
  }

  /** @param {PointerEvent} event @param {Api<"Ship">} ship @param {number} grip */
  function carry(event, ship, grip) {
    const down = hullOf(ship)?.upright ?? upright;
    const cargo = el("div", { class: "cargo" }, shipPicture(ship));
    /** @type {Hull | undefined} */
    let hull;
    /** @param {PointerEvent} move */
    function follow(move) {
      dragging = true;
      const at = squareUnder(move);
      hull = at < 0 ? undefined : hullAt(ship, at, down, grip);
      preview(hull);
      cargo.hidden = !!hull;
      cargo.style.translate = `${move.clientX}px ${move.clientY}px`;
      document.body.append(cargo);
    }
    drag(event, follow, (dropped) => {
      dragging = false;
      cargo.remove();
      preview();
      if (dropped && hull) inTurn(() => berth(ship, hull));
    });
  }

  board.water.onpointerdown = (event) => {
    const at = squareUnder(event);
    const ship = shipAt(at);
    const hull = ship && hullOf(ship);
    if (ship && hull) carry(event, ship, gripOf(hull, at));
  };
  board.water.onpointermove = board.water.onpointerleave = (event) => {
    if (dragging || event.pointerType === "touch") return;
    const at = squareUnder(event);
    preview(held && at >= 0 && !shipAt(at) ? hullAt(held, at) : undefined);
  };
  byId("entry").onkeydown = ({ key, altKey, ctrlKey, metaKey }) => {
    if (altKey || ctrlKey || metaKey) return;
    const numbered = ships.find(({ number }) => `${number}` === key);
    const there = shipAt(cursor());
    if (numbered) inTurn(() => hold(numbered));
    else if (key.toLowerCase() === "r") inTurn(rotate);
    else if (there && (key === "Delete" || key === "Backspace")) inTurn(() => berth(there));
  };

  const clear = () =>
    adopt({ berths: [], chart: [], missing: ships.map(({ number }) => number) }, "");
  byId("rotate").onclick = () => inTurn(rotate);
  byId("shuffle").onclick = () =>
    inTurn(async () => adopt(await get("sinkem/random-fleet"), "Placed at random."));
  byId("clear").onclick = () => inTurn(clear);
  byId("confirm-fleet").onclick = action(async () => {
    await steps;
    if (fleet.missing.length) tell("Place all five ships first.", true);
    else await confirm(fleet.berths);
  });
  clear();
  return clear;
}
