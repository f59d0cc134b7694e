/** The dialog that sets up a table. */

import { act } from "../act.js";
import { get } from "../api.js";
import { el, openDialog } from "../dom.js";
import { gettext } from "../language.js";
import { createLoader } from "../loader.js";
import { keep, patch } from "../patch.js";
import { openTable } from "./quick-play.js";
import { token } from "./seats.js";

/** @typedef {{value: string, label: string}} Option */

const error = el("p", { class: "error", role: "alert" });

/** @param {string} name @param {Option[]} options @param {import("../dom.js").Attributes} [more] */
const select = (name, options, more) =>
  el(
    "select",
    { name, ...more },
    options.map(({ value, label }) => el("option", { value }, label)),
  );

/** @param {string} label @param {HTMLElement[]} content */
const field = (label, ...content) =>
  el("label", { class: "field", "data-key": label }, label, content);

/** @param {HTMLFormElement} form */
function readTerms(form) {
  const [, ...times] = (form.clock?.value ?? "").split(" ");
  const [clock, bank, increment] = times.map((/** @type {string} */ one) => Number(one) || null);
  return { board: form.board?.value || form.custom?.value, clock, bank, increment };
}

/** @param {HTMLFormElement} form @returns {string[]} */
const readSeats = (form) =>
  Array.from(
    { length: Number(form.players?.value ?? 2) },
    (_, index) => form[`seat${index}`]?.value ?? (index ? "open" : "me"),
  );

/** @param {HTMLFormElement} form @param {Api<"TableForm">} choices */
function seatRows(form, { seats, bots }) {
  const chosen = readSeats(form);
  return chosen.map((_, index) => {
    const shared = chosen.slice(0, index).includes("me");
    const options = [
      { value: "me", label: shared ? gettext("Someone on this device") : gettext("Me") },
      { value: "open", label: gettext("Open: a friend joins") },
      ...bots,
    ];
    const about = { class: "grow", "aria-label": seats[index], value: index ? "open" : "me" };
    return el("div", { class: "row" }, token(index + 1), select(`seat${index}`, options, about));
  });
}

/** @param {HTMLFormElement} form @param {Api<"TableForm">} choices */
function fields(form, choices) {
  const counts = choices.seats
    .slice(1)
    .map((_, at) => ({ value: `${at + 2}`, label: `${at + 2}` }));
  const boards = [...choices.boards, { value: "", label: gettext("Another size") }];
  return [
    field(gettext("Players"), select("players", counts)),
    el("div", { class: "stack" }, seatRows(form, choices)),
    el(
      "div",
      { class: "pair" },
      field(gettext("Board"), select("board", boards)),
      field(gettext("Clock"), select("clock", choices.clocks)),
    ),
    form.board?.value === "" &&
      field(
        gettext("Rows by columns"),
        el("input", { name: "custom", value: "5x12", required: true, maxlength: 20 }),
        el("small", {}, gettext("3 to 12 a side, and at most 64 squares.")),
      ),
    el("p", { id: "length", class: "muted small", role: "status" }, choices.length),
    el(
      "label",
      { class: "check" },
      el("input", { name: "listed", type: "checkbox", checked: true }),
      gettext("List it in the lobby, open to anyone"),
    ),
    keep(error),
    el(
      "div",
      { class: "row end" },
      el(
        "button",
        { type: "button", onclick: () => form.closest("dialog")?.close() },
        gettext("Cancel"),
      ),
      el("button", { class: "primary" }, gettext("Open the table")),
    ),
  ];
}

export async function askForTable() {
  /** @type {Api<"TableForm">} */
  const choices = await get("table-form");
  const form = el("form", { class: "stack" });
  /** @param {string} [length] */
  function draw(length = choices.length) {
    patch(form, fields(form, Object.assign(choices, { length })));
  }
  async function loadLength() {
    const given = Object.entries(readTerms(form)).filter(([, value]) => value);
    draw((await get(`table-form?${new URLSearchParams(given)}`)).length);
  }
  const { reload } = createLoader(loadLength, () => draw(""));
  form.onchange = () => {
    draw();
    reload();
  };
  form.onsubmit = act(() => {
    const seats = readSeats(form).map((one) =>
      one === "me" || one === "open" ? one : Number(one),
    );
    return openTable({ seats, ...readTerms(form), public: form.listed.checked });
  });
  patch(error);
  draw();
  const dialog = openDialog(gettext("Set up a table"), form);
  // Or Back would come to it still open.
  addEventListener("pagehide", () => dialog.close(), { once: true });
  return false;
}
