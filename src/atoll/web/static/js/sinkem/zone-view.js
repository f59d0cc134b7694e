/** The chosen zone in large, under its owner's name and over the state of their fleet. */

import { byId, el, icon } from "../dom.js";
import { gettext, ngettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { shipPicture } from "./ship-art.js";
import { countPoints, describeBot, named } from "./words.js";

/** @param {Api<"Ship">[]} ships @param {number[]} afloat */
export function fleetList(ships, afloat) {
  const items = ships.map((ship) => {
    const lost = !afloat.includes(ship.number);
    const state = lost ? gettext("sunk") : gettext("{length} long", { length: ship.length });
    return el(
      "li",
      { "data-key": ship.number, class: lost ? "lost" : null },
      shipPicture(ship),
      ship.label,
      el("span", { class: "visually-hidden" }, `, ${state}`),
    );
  });
  return el("ul", { class: "fleet", "aria-label": gettext("The fleet") }, items);
}

/**
 * Draws the board too.
 * @param {object} shown
 * @param {import("./board.js").Board} shown.board
 * @param {Api<"Zone">} shown.zone
 * @param {Api<"Ship">[]} shown.ships
 * @param {number} [shown.me]
 * @param {number[]} [shown.odds]
 * @param {(by: number) => void} [shown.onStep] To the next zone, or the one before.
 * @param {boolean} [shown.quiet] Something else tells a screen reader whose zone it is.
 * @param {(import("../patch.js").Child | import("../patch.js").Child[])[]} children Under the board.
 */
export function zoneSection({ board, zone, ships, me, odds, onStep, quiet }, ...children) {
  const { player, score, level, room_left } = zone;
  const title =
    player.id === me ? gettext("Your zone") : gettext("{name}'s zone", { name: named(player) });
  const facts = [
    countPoints(score),
    level && describeBot(level),
    room_left !== null &&
      ngettext("room for {count} shot today", "room for {count} shots today", room_left),
  ];
  /** @param {number} by @param {string} label @param {string} picture */
  const step = (by, label, picture) =>
    onStep &&
    el(
      "button",
      { class: "icon-button", "aria-label": label, onclick: () => onStep(by) },
      icon(picture),
    );
  board.draw(title, zone, ships, odds);
  return el(
    "section",
    { id: "zone", class: "zone", "aria-labelledby": "zone-title" },
    el(
      "div",
      { class: "zone-head", "data-quick": true },
      step(-1, gettext("Previous zone"), "back"),
      el(
        "div",
        { class: "grow" },
        el("h2", { id: "zone-title", "aria-live": quiet ? null : "polite" }, title),
        el("p", { id: "zone-facts", class: "small" }, facts.filter(Boolean).join(" · ")),
      ),
      step(1, gettext("Next zone"), "next"),
    ),
    keep(board.element),
    ...children,
    fleetList(ships, zone.afloat),
  );
}

/** @param {Api<"Zone">[]} zones @param {number | undefined} player @param {number} by */
export function neighbour(zones, player, by) {
  const ranked = zones.toSorted((a, b) => a.place - b.place).map((zone) => zone.player.id);
  return ranked.at((ranked.indexOf(player ?? -1) + by) % ranked.length);
}

/** On a phone the large zone is above the small ones, out of sight. */
export function revealZone() {
  const section = byId("zone");
  const zone = section.closest(".main-column") ?? section;
  if (zone.getBoundingClientRect().top < 0) zone.scrollIntoView();
}
