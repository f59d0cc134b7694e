/** Every zone in small, best score first. Choosing one is choosing a radio button. */

import { el } from "../dom.js";
import { gettext, ngettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { splash } from "./effects.js";
import { countPoints, describeBot } from "./words.js";
import { zonePicture } from "./zone-art.js";

const MANY_ZONES = 12;

/** @param {HTMLElement} container As given to `mountScoreboard`. */
export const scoreboardCard = (container) =>
  el(
    "section",
    { id: "scoreboard-card", class: "card stack", "aria-labelledby": "scoreboard-title" },
    el("h2", { id: "scoreboard-title" }, gettext("Scoreboard")),
    keep(container),
  );

/**
 * @param {HTMLElement} container
 * @param {(player: number, pointed: boolean) => void} onChoose `pointed` is false for the keyboard.
 */
export function mountScoreboard(container, onChoose) {
  /** Kept, so that a shot redraws two cards and not 200. @type {Map<number, ReturnType<typeof makeCard>>} */
  const cards = new Map();
  let sought = "";

  /** @param {number} player */
  function makeCard(player) {
    const radio = el("input", { type: "radio", name: "zone", id: `zone-${player}` });
    radio.onclick = (event) => onChoose(player, event.detail > 0);
    const surface = el("span", { class: "zone-surface" }, el("span"));
    const face = el("span", { "aria-hidden": true });
    return {
      root: el("div", { class: "zone-card" }, radio, face),
      radio,
      surface,
      face,
      drawn: "",
    };
  }

  /** @param {Api<"Zone">} zone @param {Api<"Ship">[]} ships @param {boolean} mine */
  function cardFor(zone, ships, mine) {
    const { player, place, score, afloat, level } = zone;
    const card = cards.get(player.id) ?? makeCard(player.id);
    cards.set(player.id, card);
    const state = JSON.stringify([zone, mine]);
    if (card.drawn === state) return card;
    card.drawn = state;
    const tag = mine ? gettext("you") : level ? gettext("bot") : "";
    const fleet = afloat.length
      ? ngettext("{count} ship afloat", "{count} ships afloat", afloat.length)
      : gettext("sunk");
    const who = `${player.name}${tag && ` (${mine ? tag : describeBot(level)})`}`;
    const facts = [who, gettext("place {place}", { place }), countPoints(score), fleet];
    card.radio.setAttribute("aria-label", facts.join(", "));
    card.root.classList.toggle("mine", mine);
    card.root.classList.toggle("sunk", !afloat.length);
    card.root.title = who;
    card.surface.firstChild?.replaceWith(zonePicture(zone, true));
    const rank = el("span", { class: place === 1 && score > 0 ? "rank leads" : "rank" }, place);
    const pips = ships.map(({ number }) =>
      el("i", { class: afloat.includes(number) ? null : "lost" }),
    );
    patch(
      card.face,
      el("span", { class: "who" }, rank, el("bdi", {}, player.name)),
      keep(card.surface),
      el(
        "span",
        { class: "facts" },
        el("span", { class: "ship-pips" }, pips),
        el("small", {}, tag),
        el("b", {}, score),
      ),
    );
    return card;
  }

  /** @param {Api<"Zone">[]} zones @param {Api<"Ship">[]} ships @param {number} [chosen] @param {number} [me] */
  function draw(zones, ships, chosen, me) {
    const many = zones.length > MANY_ZONES;
    const mine = zones.find(({ player }) => player.id === me);
    const found = zones
      .filter(({ player }) => !many || player.name.toLowerCase().includes(sought))
      .sort((a, b) => a.place - b.place)
      .map((zone) => {
        const card = cardFor(zone, ships, zone === mine);
        card.radio.checked = zone.player.id === chosen;
        return keep(card.root);
      });
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget }) => {
      sought = currentTarget.value.trim().toLowerCase();
      draw(zones, ships, chosen, me);
    };
    const hint = gettext("Find a player");
    const size = many ? "many" : zones.length > 4 ? "some" : "few";
    if (!many) sought = "";
    patch(
      container,
      many &&
        el(
          "div",
          { class: "inline-form" },
          el("input", {
            type: "search",
            class: "grow",
            "aria-label": hint,
            placeholder: hint,
            oninput,
          }),
          mine &&
            el(
              "button",
              { class: "small", onclick: () => onChoose(mine.player.id, true) },
              gettext("You: #{place}", { place: mine.place }),
            ),
        ),
      el(
        "div",
        {
          class: "zones",
          role: "radiogroup",
          "aria-label": gettext("Zones, by score"),
          "data-size": size,
        },
        found,
      ),
      !found.length &&
        el(
          "p",
          { class: "empty" },
          sought ? gettext("Nobody has that name.") : gettext("No fleets yet."),
        ),
    );
  }

  return {
    draw,

    /** @param {Api<"Shot">} shot */
    splash(shot) {
      const card = cards.get(shot.target.id);
      if (card) splash(card.surface, shot);
    },
  };
}
