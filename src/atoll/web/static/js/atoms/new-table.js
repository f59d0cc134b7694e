/** The dialog that sets up a table. */

import { act } from "../act.js";
import { byId, el, fill } from "../dom.js";
import { openTable } from "./quick-play.js";
import { COLOURS, levelOptions, token } from "./seats.js";
import { describeClock, describeLength, usualMinutes } from "./terms.js";

const CLOCKS = [5, 10, 15, 30, 60, 120, 300, 3600, 28800, 86400, 259200, 604800, 1209600];
/** Each with its increment. */
const BANKS = [
  [60, 2],
  [180, 2],
  [300, 3],
  [600, 5],
  [1800, 0],
];

const dialog = byId("new-table", HTMLDialogElement);
const count = byId("seat-count", HTMLSelectElement);
const board = byId("board-size", HTMLSelectElement);
const custom = byId("custom-size", HTMLInputElement);
const clock = byId("clock", HTMLSelectElement);

const seats = COLOURS.map((colour, index) =>
  el(
    "select",
    { class: "grow", "aria-label": `${colour} seat` },
    el("option", { value: "me" }, index ? "Someone on this device" : "Me"),
    el("option", { value: "open", selected: index > 0 }, "Open: a friend joins"),
    levelOptions(),
  ),
);
const rows = seats.map((select, index) => el("div", { class: "row" }, token(index + 1), select));

/** @param {number | null} clock @param {number | null} bank @param {number} increment */
function clockOption(clock, bank = null, increment = 0) {
  const terms = { clock, bank, increment };
  return el("option", { value: JSON.stringify(terms) }, describeClock(terms));
}

/** @returns {Api<"Terms">} */
const chosenTerms = () => ({ board: board.value || custom.value, ...JSON.parse(clock.value) });

function showLength() {
  const terms = chosenTerms();
  byId("length").textContent = Number.isNaN(usualMinutes(terms))
    ? ""
    : usualMinutes(terms)
      ? `A game for two takes ${describeLength(terms)}.`
      : "It is played over days: come and go as you like.";
}

function show() {
  for (const [index, row] of rows.entries()) row.hidden = index >= Number(count.value);
  const first = seats.findIndex((select) => select.value === "me");
  for (const [index, select] of seats.entries()) {
    select.options[0].text = first < 0 || index <= first ? "Me" : "Someone on this device";
  }
  custom.disabled = byId("custom-field").hidden = board.value !== "";
  showLength();
}

fill(byId("seats"), rows);
fill(
  clock,
  clockOption(null),
  el(
    "optgroup",
    { label: "For the whole game" },
    BANKS.map((bank) => clockOption(null, ...bank)),
  ),
  el(
    "optgroup",
    { label: "For each move" },
    CLOCKS.map((seconds) => clockOption(seconds)),
  ),
);
custom.oninput = showLength;
dialog.onchange = show;
// Or Back would come to it still open.
addEventListener("pagehide", () => dialog.close());
byId("cancel-table").onclick = () => dialog.close();
byId("table-form").onsubmit = act(() =>
  openTable({
    seats: seats
      .slice(0, Number(count.value))
      .map(({ value }) => (value === "me" || value === "open" ? value : Number(value))),
    ...chosenTerms(),
    public: byId("public", HTMLInputElement).checked,
  }),
);

export function askForTable() {
  show();
  dialog.showModal();
}
