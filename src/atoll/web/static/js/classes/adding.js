/** Adding pupils: the organiser pastes a list, checks how it was read, and makes the cards. */

import { card, form, line, small } from "../account/parts.js";
import { act } from "../act.js";
import { post } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";

/** What was last pasted, and how the hall read it. @type {{text: string, read?: Api<"ListPreview">}} */
let pasted = { text: "" };
/** Counts readings, so that one's ticks are not carried over to the next. */
let readings = 0;

export function forgetList() {
  pasted = { text: "" };
}

/** @param {string} path @param {string} text @param {number[]} [columns] */
async function read(path, text, columns) {
  pasted = { text, read: await post(`${path}/list`, { text, columns }) };
  readings++;
}

/** @param {HTMLFormElement} within @param {string} kind */
const ticked = (within, kind) =>
  /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(`.${kind} :checked`)]).map(
    ({ value }) => value,
  );

/** @param {string} path @param {Api<"ListColumn">[]} columns */
function columnChoice(path, columns) {
  const onchange = act(({ currentTarget }) => {
    const { form } = /** @type {HTMLInputElement} */ (currentTarget);
    return form && read(path, pasted.text, ticked(form, "column").map(Number));
  });
  return el(
    "fieldset",
    { "data-key": `columns-${readings}` },
    el("legend", {}, gettext("Columns that make a name")),
    el(
      "div",
      { class: "row" },
      columns.map(({ number, example, taken }) =>
        el(
          "label",
          { class: "check column" },
          el("input", { type: "checkbox", value: number, checked: taken, onchange }),
          el("bdi", {}, example),
        ),
      ),
    ),
  );
}

/** @param {Api<"ListedName">} pupil */
const nameChoice = ({ listed, name, note, addable }) =>
  el(
    "label",
    { class: "check pupil" },
    el("input", { type: "checkbox", value: listed, checked: addable, disabled: !addable }),
    el("span", {}, el("bdi", {}, name), " ", note && el("small", { class: "muted" }, note)),
  );

/** @param {string} path @param {Api<"ListPreview">} preview @param {(names: string[]) => Promise<unknown>} add */
function checkForm(path, { columns, names, remark }, add) {
  /** @param {HTMLFormElement} sent */
  const send = async (sent) => {
    const boxes = /** @type {HTMLInputElement[]} */ ([...sent.querySelectorAll(".pupil input")]);
    // Those already there go too: a second Ann is new only if the list has the first.
    const wanted = names.filter(({ present }, at) => present || boxes[at].checked);
    await add(wanted.map(({ listed }) => listed));
    forgetList();
  };
  const back = act(() => {
    pasted.read = undefined;
  });
  return form(
    "checked",
    send,
    columns.length > 0 && columnChoice(path, columns),
    line("notice", remark),
    el("div", { "data-key": `names-${readings}` }, names.map(nameChoice)),
    el(
      "div",
      { class: "row end" },
      el("button", { type: "button", onclick: back }, gettext("Change the list")),
      names.some(({ addable }) => addable) &&
        el("button", { class: "primary" }, gettext("Make the cards")),
    ),
  );
}

/** @param {string} path */
const pasteForm = (path) =>
  form(
    "pasted",
    ({ names }) => read(path, names.value),
    el(
      "label",
      { class: "field" },
      gettext("Paste the names from a spreadsheet, or type one on each line"),
      el("textarea", { name: "names", rows: 8, required: true, autocomplete: "off" }, pasted.text),
    ),
    small(gettext("Other players will see these names. First names or nicknames are enough.")),
    el("div", {}, el("button", { class: "primary" }, gettext("Check the list"))),
  );

/** @param {string} path Of the class, in the API. @param {(names: string[]) => Promise<unknown>} add */
export const addingCard = (path, add) =>
  card(
    "adding",
    gettext("Add pupils"),
    pasted.read ? checkForm(path, pasted.read, add) : pasteForm(path),
  );
