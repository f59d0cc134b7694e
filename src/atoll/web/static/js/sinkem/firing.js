/** Aiming and firing. A finger only ever aims, so that a stray tap costs no shot. */

import { el, report } from "../dom.js";
import { gettext } from "../language.js";
import { mountBoard } from "./board.js";
import { nameOf } from "./squares.js";

/** Its board and its button go on a page by `keep`. @param {(square: string) => Promise<unknown>} shoot */
export function mountFiring(shoot) {
  const container = el("div", { id: "board" });
  const button = el("button", {
    id: "fire",
    class: "primary fire",
    "data-quick": true,
    onclick: fire,
  });
  /** @type {number | null} */
  let aim = null;
  let armed = false;
  let reason = "";
  let zone = "";

  /** @param {number | null} at */
  function aimAt(at) {
    aim = armed ? at : null;
    board.highlight("aimed", aim === null ? [] : [aim]);
    button.textContent =
      aim === null
        ? reason || gettext("Pick a square")
        : gettext("Fire at {square}", { square: nameOf(aim) });
    // Not `disabled`, which would drop the keyboard's focus after each shot.
    button.setAttribute("aria-disabled", `${aim === null}`);
  }

  // The aim is spent first, so a second click finds nothing to fire at.
  function fire() {
    if (aim === null) return;
    const square = nameOf(aim);
    aimAt(null);
    shoot(square).catch(report);
  }

  const board = mountBoard(container, {
    onStep: aimAt,
    onPress: (at, by) => (at === aim && (by === "mouse" || by === "key") ? fire() : aimAt(at)),
  });

  return {
    board,
    button,
    /** An aim is at one zone, and is dropped when another takes its place. @param {string} shown */
    setZone(shown) {
      if (shown !== zone) aimAt(null);
      zone = shown;
    },
    /** @param {boolean} ready @param {string} [why] On the button, if not. */
    arm(ready, why = "") {
      [armed, reason] = [ready, why];
      container.classList.toggle("armed", ready);
      aimAt(aim);
    },
  };
}
