/** An organiser's classes, or one of them. */

import { card, focusOn, form, line, list, oneField, row } from "../account/parts.js";
import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { get, hallUrl, pathParts, post, request } from "../api.js";
import { byId, el } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { patch } from "../patch.js";
import { session } from "../session.js";
import { askName } from "../sign-in.js";
import { addingCard, forgetList } from "./adding.js";
import { addToSheet, clearSheet, sheetCard } from "./sheet.js";

const id = pathParts()[1];
const path = `classes/${id}`;
/** Whose page was last drawn. @type {number | undefined} */
let shownTo;

/** @param {string} title @param {string} about @param {Node} [back] */
const heading = (title, about, back) =>
  el(
    "div",
    { class: "class-heading stack" },
    back,
    el("h1", {}, el("bdi", {}, title)),
    line("muted", about),
  );

const classesHeading = () =>
  heading(
    gettext("Classes"),
    gettext(
      "Paste a list of names, and print a card for each pupil. It signs them in on any device.",
    ),
  );

/** @param {Api<"ClassesPage">} shown */
function classesPage({ classes, no_adding }) {
  /** @param {HTMLFormElement} sent */
  const create = async ({ called }) => {
    location.href = hallUrl(`classes/${(await post("classes", { name: called.value })).id}`);
  };
  const rows = classes.map(({ id, name, size }) =>
    row(id, el("a", { href: hallUrl(`classes/${id}`) }, name), size),
  );
  const guest = gettext(
    "You're a guest. Set a password in your account, to come back under this name.",
  );
  return [
    classesHeading(),
    line("notice", no_adding || (!!session.me?.guest && guest)),
    rows.length > 0 && card("own", gettext("Your classes"), list("own-classes", rows)),
    !no_adding &&
      card(
        "new",
        gettext("New class"),
        form(
          "new-class",
          create,
          oneField(gettext("Its name"), gettext("Its name"), gettext("Create")),
        ),
      ),
  ];
}

/** @param {string} part @param {object} body */
async function makeCards(part, body) {
  addToSheet(await post(`${path}/${part}?root=${encodeURIComponent(hallUrl(""))}`, body));
  addEventListener("patched", () => scrollTo(0, 0), { once: true });
  focusOn("#new-cards");
}

/** @param {Api<"PupilRow">} pupil */
function pupilRow({ id: player, name, note, actions }) {
  /** @param {Api<"Action">} action */
  const run = ({ name }) =>
    name === "replace"
      ? makeCards("cards", { player })
      : request("DELETE", `${path}/pupils/${player}`);
  return row(
    player,
    name,
    note,
    actions.map((one) => actionButton(one, { look: "small", run })),
  );
}

/** @param {Api<"Action">} action */
async function forWholeClass({ name }) {
  if (name === "replace") return makeCards("cards", {});
  await request("DELETE", path);
  patch(byId("classes"));
  location.replace(hallUrl("classes"));
  return false;
}

/** @param {Api<"ClassPage">} shown */
const classPage = (shown) => [
  heading(shown.name, shown.about, el("a", { href: hallUrl("classes") }, gettext("Your classes"))),
  sheetCard(shown),
  shown.pupils.length > 0 &&
    card("pupils", gettext("Pupils"), list("pupil-list", shown.pupils.map(pupilRow))),
  line("notice", shown.no_adding) || addingCard(path, (names) => makeCards("pupils", { names })),
  el(
    "div",
    { class: "row" },
    shown.actions.map((one) => actionButton(one, { run: forWholeClass })),
  ),
];

async function load() {
  const root = byId("classes");
  if (session.me?.id !== shownTo) {
    clearSheet();
    forgetList();
    patch(root);
  }
  shownTo = session.me?.id;
  if (session.me)
    return patch(root, id ? classPage(await get(path)) : classesPage(await get("classes")));
  const onclick = act(() => askName(true));
  patch(
    root,
    classesHeading(),
    el("div", {}, el("button", { class: "primary", onclick }, gettext("Sign in"))),
  );
}

keepFresh(load, { feed: true, deadEnd: gettext("Classes") });
