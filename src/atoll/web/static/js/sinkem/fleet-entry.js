/** Placing the five ships by drag, tap or keyboard. The server judges every placement. */

import { act } from "../act.js";
import { get, post, Refusal } from "../api.js";
import { byId, el, fill, svg } from "../dom.js";
import { keyName } from "../keys.js";
import { session } from "../session.js";
import { play } from "../sound.js";
import { mountBoard } from "./board.js";
import { drag } from "./drag.js";
import { ownZone } from "./fleet-call.js";
import { forgetNamelessDraft, readDraft, saveDraft } from "./fleet-draft.js";
import { shipPicture } from "./ship-art.js";
import { clamp, columnOf, nameOf, placementsOf, rowOf, SIDE } from "./squares.js";
import { placedShipArt } from "./zone-art.js";

/** @typedef {import("./squares.js").Placement} Placement */

/** @param {Placement} placement */
const span = ({ at, length, upright }) =>
  `${nameOf(at)} to ${nameOf(at + (length - 1) * (upright ? SIDE : 1))}`;

/**
 * @param {Api<"Ship">[]} ships @param {(berths: Api<"Fleet">["berths"]) => Promise<unknown>} confirm
 * @returns {(league: Api<"League">) => void} Shows the ships that this player has placed so far.
 */
export function mountEntry(ships, confirm) {
  /** @type {Api<"Fleet">} */
  const empty = { berths: [], chart: [], missing: ships.map(({ number }) => number) };
  let fleet = empty;
  /** Whose ships these are. @type {{id: number, season: number, player?: number, lost: number} | undefined} */
  let owner;
  /** The ship that the next square is for. @type {Api<"Ship"> | undefined} */
  let held;
  let latest = ships[0];
  let upright = false;
  let dragging = false;
  // Each step waits for the server's word on the last, however fast the keys come.
  let steps = Promise.resolve();

  const board = mountBoard(byId("entry-board"), {
    onPress: (at, by) => enqueue(() => press(at, by)),
    onStep: (at) => preview(held && placementAt(held, at)),
  });
  const ghost = svg("svg", { class: "ghost", viewBox: "0 0 100 100", "aria-hidden": true });
  board.surface.append(ghost);
  const shipButtons = ships.map((ship) => {
    const where = el("small");
    const onclick = () => enqueue(() => hold(ship));
    const button = el(
      "button",
      { onclick },
      shipPicture(ship),
      el("span", {}, ship.name, " ", where),
    );
    button.onpointerdown = (event) => startDrag(event, ship, Math.floor(ship.length / 2));
    return { ship, button, where };
  });
  fill(
    byId("ship-list"),
    shipButtons.map(({ button }) => button),
  );

  /** @param {Api<"Ship">} ship */
  const placementOf = ({ number }) => placementsOf(fleet.chart).find(({ ship }) => ship === number);
  /** @param {number} at */
  const shipAt = (at) => ships.find(({ number }) => `${number}` === fleet.chart.join("")[at]);
  const cursor = () => board.cells.findIndex((cell) => cell.matches(":focus"));

  /**
   * A ship held by its `grip`th square, nudged in from the edge.
   * @param {Api<"Ship">} ship @param {number} at @returns {Placement}
   */
  function placementAt({ number, length }, at, down = upright, grip = 0) {
    const row = down ? clamp(rowOf(at) - grip, SIDE - length) : rowOf(at);
    const column = down ? columnOf(at) : clamp(columnOf(at) - grip, SIDE - length);
    return { ship: number, at: row * SIDE + column, length, upright: down };
  }

  /** @param {() => unknown} step */
  function enqueue(step) {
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

  /** @param {Placement} [placement] */
  function preview(placement) {
    fill(ghost, placement && placedShipArt(placement));
  }

  function draw(done = "") {
    board.draw("Your zone", { marks: [], wrecks: [], chart: fleet.chart }, ships);
    for (const { ship, button, where } of shipButtons) {
      const placement = placementOf(ship);
      button.setAttribute("aria-pressed", `${ship === held}`);
      button.classList.toggle("placed", !!placement);
      where.textContent = placement ? span(placement) : `${ship.length} long`;
    }
    byId("confirm-fleet").setAttribute("aria-disabled", `${fleet.missing.length > 0}`);
    const keyed = board.surface.querySelector(":focus-visible");
    preview(held && keyed ? placementAt(held, cursor()) : undefined);
    const way = upright ? "down" : "across";
    tell(
      `${done} ${held ? `Pick a square for the ${held.name}, lying ${way}.` : "The fleet is ready."}`.trim(),
    );
  }

  /** @param {Api<"Ship">} ship */
  function hold(ship) {
    held = latest = ship;
    upright = placementOf(ship)?.upright ?? upright;
    draw();
  }

  /** @param {Api<"Fleet">} checked @param {string} done */
  function setFleet(checked, done) {
    fleet = checked;
    if (owner && owner.player === session.me?.id) saveDraft(owner, fleet);
    held = ships.find(({ number }) => fleet.missing.includes(number));
    draw(done);
  }

  /** @param {Api<"Ship">} ship @param {Placement} [placement] None takes the ship out. */
  async function place(ship, placement) {
    const berths = fleet.berths.filter((other) => other.ship !== ship.number);
    if (placement)
      berths.push({
        ship: ship.number,
        square: nameOf(placement.at),
        heading: placement.upright ? "S" : "E",
      });
    const { season } = owner ?? {};
    const checked = await post("sinkem/fleet", { berths });
    if (owner?.season !== season) return;
    setFleet(checked, `${ship.name} ${placement ? `on ${span(placement)}` : "removed"}.`);
    latest = ship;
    play("place");
  }

  /** @param {Api<"Ship">} ship @param {number} [pivot] */
  function turn(ship, pivot) {
    const placement = placementOf(ship);
    if (!placement) return;
    const at = pivot ?? placement.at;
    return place(ship, placementAt(ship, at, !placement.upright, gripOf(placement, at)));
  }

  /** @param {Placement} placement @param {number} at */
  const gripOf = (placement, at) => (at - placement.at) / (placement.upright ? SIDE : 1);

  function rotate() {
    if (!held) return turn(shipAt(cursor()) ?? latest);
    if (placementOf(held) && cursor() < 0) return turn(held);
    upright = !upright;
    draw();
  }

  /** @param {number} at @param {string} by */
  function press(at, by) {
    const there = shipAt(at);
    if (there && by !== "key") return turn(there, at);
    if (held) return place(held, placementAt(held, at));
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
  function startDrag(event, ship, grip) {
    const down = placementOf(ship)?.upright ?? upright;
    const dragged = el("div", { class: "dragged-ship" }, shipPicture(ship));
    /** @type {Placement | undefined} */
    let placement;
    /** @param {PointerEvent} move */
    function follow(move) {
      dragging = true;
      const at = squareUnder(move);
      placement = at < 0 ? undefined : placementAt(ship, at, down, grip);
      preview(placement);
      dragged.hidden = !!placement;
      dragged.style.translate = `${move.clientX}px ${move.clientY}px`;
      document.body.append(dragged);
    }
    drag(event, follow, (dropped) => {
      dragging = false;
      dragged.remove();
      preview();
      if (dropped && placement) enqueue(() => place(ship, placement));
    });
  }

  board.surface.onpointerdown = (event) => {
    const at = squareUnder(event);
    const ship = shipAt(at);
    const placement = ship && placementOf(ship);
    if (ship && placement) startDrag(event, ship, gripOf(placement, at));
  };
  board.surface.onpointermove = board.surface.onpointerleave = (event) => {
    if (dragging || event.pointerType === "touch") return;
    const at = squareUnder(event);
    preview(held && at >= 0 && !shipAt(at) ? placementAt(held, at) : undefined);
  };
  byId("entry").onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = keyName(event);
    const numbered = ships.find(({ number }) => `${number}` === key);
    const there = shipAt(cursor());
    if (numbered) enqueue(() => hold(numbered));
    else if (key === "r") enqueue(rotate);
    else if (there && (key === "delete" || key === "backspace")) enqueue(() => place(there));
  };

  byId("rotate").onclick = () => enqueue(rotate);
  byId("shuffle").onclick = () =>
    enqueue(async () => setFleet(await get("sinkem/random-fleet"), "Placed at random."));
  byId("clear").onclick = () => enqueue(() => setFleet(empty, ""));
  byId("confirm-fleet").onclick = act(async () => {
    await steps;
    if (fleet.missing.length) tell("Place all five ships first.", true);
    else await confirm(fleet.berths);
  });
  draw();

  return (league) => {
    const { id, season } = league;
    const player = session.me?.id;
    // A refit starts from an empty zone, since everybody knows where the last fleet lay.
    const lost = ownZone(league)?.fleet ?? 0;
    if (owner?.season === season && owner.player === player && owner.lost === lost) return;
    // Ships placed before picking a name go with their player.
    const named = owner?.season === season && !owner.player && fleet.berths.length > 0;
    if (named) forgetNamelessDraft(id);
    owner = { id, season, player, lost };
    setFleet(named ? fleet : (readDraft(owner) ?? empty), "");
  };
}
