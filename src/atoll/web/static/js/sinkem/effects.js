/** What a shot looks and sounds like as it lands. The style sheet does the moving. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { reducedMotion } from "../preferences.js";
import { play } from "../sound.js";
import { shipPicture } from "./ship-art.js";
import { columnOf, indexOfSquare, rowOf } from "./squares.js";

const DROPS = 9;

/** @param {Element} surface @param {HTMLElement} effect @param {number} ms */
function showFor(surface, effect, ms) {
  effect.setAttribute("aria-hidden", "true");
  surface.append(effect);
  setTimeout(() => effect.remove(), ms);
}

/** Rings and spray, or a fireball and sparks. @param {Element} surface @param {Api<"Shot">} shot */
export function splash(surface, { square, result, points }) {
  if (reducedMotion() || document.hidden) return;
  const drops = Array.from({ length: DROPS }, (_, n) => {
    const drop = el("i");
    drop.style.rotate = `${(n + Math.random()) / DROPS}turn`;
    drop.style.scale = `${0.7 + Math.random() * 0.6}`;
    return drop;
  });
  const effect = el(
    "span",
    { class: `splash ${result}` },
    drops,
    points > 0 && el("b", {}, `+${points}`),
  );
  effect.style.left = `${columnOf(indexOfSquare(square)) * 10}%`;
  effect.style.top = `${rowOf(indexOfSquare(square)) * 10}%`;
  showFor(surface, effect, 1300);
}

/** The full show, for the large zone. @param {Element} surface @param {Api<"Shot">} shot @param {Api<"Ship">[]} ships */
export function playShot(surface, shot, ships) {
  splash(surface, shot);
  play(shot.result === "miss" ? "splash" : shot.result);
  const ship = ships.find(({ name }) => name === shot.ship);
  if (!ship) return;
  // Where the rest of the ship lay is not told, so it goes down on a banner, clear of the shot.
  const side = rowOf(indexOfSquare(shot.square)) < 5 ? "low" : "high";
  const wreck = el("span", {}, shipPicture(ship));
  surface.querySelector(".sinking")?.remove();
  const words = gettext("{ship} sunk!", { ship: ship.label });
  showFor(surface, el("span", { class: `sinking ${side}` }, wreck, words), 2400);
}
