/** The cards that were made on this page, ready to print. The hall never gives them again. */

import { card, line, small } from "../account/parts.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";

/** @type {Api<"CardSheet"> | undefined} */
let sheet;
let printed = false;

/** They take the place of those pupils' earlier cards. @param {Api<"CardSheet">} made */
export function addToSheet(made) {
  const replaced = new Set(made.cards.map(({ player }) => player.id));
  const earlier = sheet?.cards.filter(({ player }) => !replaced.has(player.id)) ?? [];
  sheet = { ...made, cards: [...earlier, ...made.cards] };
  printed = false;
}

export function clearSheet() {
  sheet = undefined;
}

/** @param {Api<"PupilCard">} made @param {string} className @param {string} address */
const pupilCard = ({ player, code, qr_code }, className, address) =>
  el(
    "div",
    { class: "pupil-card", "data-key": player.id },
    el("img", { src: qr_code, alt: gettext("QR code") }),
    el(
      "div",
      { class: "stack grow" },
      el("h3", {}, el("bdi", {}, player.name)),
      el("p", {}, el("bdi", {}, className)),
      el("p", {}, gettext("Scan this, or type the code at {address}", { address })),
      el("p", { class: "card-code" }, code),
    ),
  );

/** @param {Api<"ClassPage">} shown */
export function sheetCard({ name, pupils }) {
  const cards = sheet?.cards.filter(({ player }) => pupils.some(({ id }) => id === player.id));
  if (!sheet || !cards?.length) return null;
  // A browser that is given no scheme may try only HTTPS.
  const address = sheet.address.replace(/^https:\/\//, "");
  return card(
    "new-cards",
    gettext("New cards"),
    small(gettext("Print them now, or save them as a PDF. They can't be shown again.")),
    line("notice", sheet.local && gettext("This address works only on the hall's own computer.")),
    el("div", {}, el("button", { class: "primary", onclick: () => print() }, gettext("Print"))),
    el(
      "div",
      { class: "sheet" },
      cards.map((one) => pupilCard(one, name, address)),
    ),
  );
}

addEventListener("afterprint", () => (printed = true));
addEventListener("beforeunload", (event) => {
  if (document.querySelector(".sheet") && !printed) event.preventDefault();
});
