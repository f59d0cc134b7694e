/** Placing the five ships by drag, tap or keyboard. The server judges every placement. */

import { act } from "../act.js";
import { get, post, Refusal } from "../api.js";
import { el, icon, svg } from "../dom.js";
import { keyName } from "../keys.js";
import { gettext, gettextParts, pgettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { play } from "../sound.js";
import { mountBoard } from "./board.js";
import { drag } from "./drag.js";
import { forgetNamelessDraft, readDraft, saveDraft } from "./fleet-draft.js";
import { shipPicture } from "./ship-art.js";
import { clamp, columnOf, nameOf, placementsOf, rowOf, SIDE } from "./squares.js";
import { placedShipArt } from "./zone-art.js";

/** @typedef {import("./squares.js").Placement} Placement */

/** @param {Placement} placement */
const span = ({ at, length, upright }) =>
  gettext("{first} to {last}", {
    first: nameOf(at),
    last: nameOf(at + (length - 1) * (upright ? SIDE : 1)),
  });

/**
 * @param {Api<"Ship">[]} ships @param {(berths: Api<"Fleet">["berths"]) => Promise<unknown>} confirm
 * @param {() => void} redraw
 */
export function mountEntry(ships, confirm, redraw) {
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
  /** What was just done, or else why it wasn't. */
  let status = { done: "", problem: "" };
  // Each step waits for the server's word on the last, however fast the keys come.
  let steps = Promise.resolve();

  const board = mountBoard(el("div", { id: "entry-board" }), {
    onPress: (at, by) => enqueue(() => press(at, by)),
    onStep: (at) => preview(held && placementAt(held, at)),
  });
  const ghost = svg("svg", { class: "ghost", viewBox: "0 0 100 100", "aria-hidden": true });
  board.surface.append(ghost);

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
      (error) => (error instanceof Refusal ? refuse(error.message) : reportError(error)),
    );
  }

  /** @param {string} problem */
  function refuse(problem) {
    status = { done: "", problem };
    redraw();
  }

  /** @param {Placement} [placement] */
  function preview(placement) {
    patch(ghost, placement && placedShipArt(placement));
  }

  function draw(done = "") {
    status = { done, problem: "" };
    const keyed = board.surface.querySelector(":focus-visible");
    preview(held && keyed ? placementAt(held, cursor()) : undefined);
    redraw();
  }

  /** @param {Api<"Ship">} ship */
  function hold(ship) {
    held = latest = ship;
    upright = placementOf(ship)?.upright ?? upright;
    draw();
  }

  /** @param {Api<"Fleet">} checked */
  function setFleet(checked) {
    fleet = checked;
    if (owner && owner.player === session.me?.id) saveDraft(owner, fleet);
    held = ships.find(({ number }) => fleet.missing.includes(number));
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
    setFleet(checked);
    draw(
      placement
        ? gettext("{ship} on {squares}.", { ship: ship.label, squares: span(placement) })
        : gettext("{ship} removed.", { ship: ship.label }),
    );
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
    draw(gettext("To move a ship, drag it, or choose it in the list and pick a square."));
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
    function carry(move) {
      dragging = true;
      const at = squareUnder(move);
      placement = at < 0 ? undefined : placementAt(ship, at, down, grip);
      preview(placement);
      dragged.style.translate = `${move.clientX}px ${move.clientY}px`; // untranslated
      if (placement) dragged.remove();
      else document.body.append(dragged);
    }
    drag(event, carry, (dropped) => {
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

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = keyName(event);
    const numbered = ships.find(({ number }) => `${number}` === key);
    const there = shipAt(cursor());
    if (numbered) enqueue(() => hold(numbered));
    else if (key === "r") enqueue(rotate);
    else if (there && (key === "delete" || key === "backspace")) enqueue(() => place(there));
  }

  async function shuffle() {
    setFleet(await get("sinkem/random-fleet"));
    draw(gettext("Placed at random."));
  }

  function clear() {
    setFleet(empty);
    draw();
  }

  const sail = act(async () => {
    await steps;
    if (fleet.missing.length) refuse(gettext("Place all five ships first."));
    else await confirm(fleet.berths);
  });

  /** Takes up the ships that this player has placed so far. @param {Api<"League">} league */
  function follow({ id, season, zones }) {
    const player = session.me?.id;
    // A refit starts from an empty zone, since everybody knows where the last fleet lay.
    const lost = zones.find((zone) => zone.player.id === player)?.fleet ?? 0;
    if (owner?.season === season && owner.player === player && owner.lost === lost) return;
    // Ships placed before picking a name go with their player.
    const named = owner?.season === season && !owner.player && fleet.berths.length > 0;
    if (named) forgetNamelessDraft(id);
    owner = { id, season, player, lost };
    status = { done: "", problem: "" };
    setFleet(named ? fleet : (readDraft(owner) ?? empty));
  }

  function nextStep() {
    if (!held) return gettext("The fleet is ready.");
    return upright
      ? gettext("Pick a square for the {ship}, lying down.", { ship: held.label })
      : gettext("Pick a square for the {ship}, lying across.", { ship: held.label });
  }

  /** @param {Api<"Ship">} ship */
  function shipButton(ship) {
    const placement = placementOf(ship);
    const where = placement ? span(placement) : gettext("{length} long", { length: ship.length });
    return el(
      "button",
      {
        "data-key": ship.number,
        class: placement && "placed",
        "aria-pressed": ship === held,
        onclick: () => enqueue(() => hold(ship)),
        onpointerdown: (event) => startDrag(event, ship, Math.floor(ship.length / 2)),
      },
      shipPicture(ship),
      el("span", {}, ship.label, " ", el("small", {}, where)),
    );
  }

  return {
    /** @param {Api<"League">} league @param {import("../patch.js").Child[]} more For the foot of its card. */
    section(league, ...more) {
      follow(league);
      board.draw(gettext("Your zone"), { marks: [], wrecks: [], chart: fleet.chart }, ships);
      const said = status.problem || `${status.done} ${nextStep()}`.trim();
      return el(
        "section",
        { id: "entry", class: "battle", "aria-labelledby": "entry-title", onkeydown },
        el(
          "div",
          { class: "zone" },
          el(
            "div",
            { class: "zone-head" },
            el(
              "div",
              { class: "grow" },
              el("h2", { id: "entry-title" }, gettext("Hide your fleet")),
              el(
                "p",
                {
                  id: "entry-status",
                  class: status.problem ? "small error" : "small",
                  role: "status",
                },
                said,
              ),
            ),
          ),
          keep(board.element),
        ),
        el(
          "div",
          { class: "card stack" },
          el(
            "div",
            {
              class: "ship-list",
              role: "group",
              "aria-label": gettext("Ships"),
              "data-quick": true,
            },
            ships.map(shipButton),
          ),
          el(
            "div",
            { class: "row tools", "data-quick": true },
            el(
              "button",
              { id: "shuffle", class: "secondary", onclick: () => enqueue(shuffle) },
              gettext("Random"),
            ),
            el("button", { onclick: () => enqueue(rotate) }, icon("again"), gettext("Rotate")),
            el("button", { onclick: () => enqueue(clear) }, gettext("Clear")),
          ),
          el(
            "button",
            {
              id: "confirm-fleet",
              class: "primary large",
              "aria-disabled": fleet.missing.length > 0,
              onclick: sail,
            },
            gettext("Set sail"),
          ),
          instructions(),
          more,
        ),
      );
    },
  };
}

function instructions() {
  /** @param {string | number} key */
  const kbd = (key) => el("kbd", {}, key);
  const keys = gettextParts(
    "In the zone: arrows move, {enter} places or picks up, {r} rotates, {first} to {last} choose a ship, {remove} removes one.",
    {
      enter: kbd("Enter"),
      r: kbd("R"),
      first: kbd(1),
      last: kbd(5),
      remove: kbd(pgettext("key", "Delete")),
    },
  );
  const byHand = gettext(
    "Drag a ship into the zone, or pick a square for it. Tap a ship there to turn it. Once you set sail, the ships can't be moved.",
  );
  return [el("p", { class: "muted small" }, byHand), el("p", { class: "muted small keys" }, keys)];
}
