/** The list of leagues, the player's own first. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { byId, el, icon } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { serverNow } from "../live.js";
import { patch } from "../patch.js";
import { setTurn } from "../title.js";
import { showCreateDialog } from "./create-league.js";
import { seekBattle, startBattle } from "./start-battle.js";
import { startPractice } from "./start-practice.js";
import { zonePicture } from "./zone-art.js";

const REFRESH_SECONDS = 60;
const FIRST_ROWS = 20;
const EXAMPLE_ZONE = {
  chart:
    ".......... .11111.... ........3. ........3. .2......3. .2........ .2..55.... .2........ .....444.. ..........".split(
      " ",
    ),
  marks:
    "......o... ..xx...... o....o.... ...o....x. ......o... .........o ...oxxo... .......... o.o....... ......o..o".split(
      " ",
    ),
  wrecks: ["G5"],
  afloat: [1, 2, 3, 4],
};

/** @param {Api<"LeagueListRow">} league */
const row = ({ id, name, waiting, closed, facts, terms, action }) =>
  el(
    "li",
    { class: "listed", "data-key": id },
    el(
      "div",
      { class: "grow" },
      el(
        "div",
        { class: "row" },
        el("h3", {}, el("bdi", {}, name)),
        waiting && el("span", { class: "badge urgent" }, waiting),
        closed && el("span", { class: "badge" }, closed),
      ),
      el("p", { class: "small" }, facts),
      el("p", { class: "muted small" }, terms),
    ),
    actionButton(action),
  );

/** @param {string} id @param {string} title @param {Api<"LeagueListRow">[]} leagues */
const card = (id, title, leagues) =>
  el(
    "section",
    { class: "card stack", "data-key": id, "aria-label": title },
    el("h2", {}, title),
    leagues.length
      ? el("ul", { id, class: "list" }, leagues.map(row))
      : el(
          "p",
          { class: "empty" },
          gettext("None to join just now. Found one, and send your friends the link."),
        ),
  );

/** @param {Api<"LeagueForm">} form */
function intro(form) {
  const pitch = gettext(
    "Hide five ships, then hunt everyone else's: in a battle of ten minutes, or in a league, with five shots a day.",
  );
  const battle = { class: "primary large", onclick: act(startBattle) };
  const seek = { class: "large", onclick: act(seekBattle) };
  const practise = { class: "large", onclick: act(startPractice) };
  const found = { class: "secondary large", onclick: () => showCreateDialog(form) };
  return el(
    "div",
    { class: "intro" },
    el(
      "div",
      { class: "stack" },
      el("h1", {}, "Sink'em"), // untranslated
      el("p", {}, pitch),
      el(
        "div",
        { class: "row" },
        el("button", battle, icon("target"), gettext("Start a battle")),
        el("button", seek, icon("person"), gettext("Play someone")),
        el("button", practise, icon("bot"), gettext("Practise against bots")),
        el("button", found, icon("flag"), gettext("Found a league")),
      ),
      el(
        "p",
        { class: "row" },
        el("a", { href: hallUrl("learn/sinkem") }, gettext("New to it? Learn in a minute")),
        el("a", { href: hallUrl("rules#sinkem") }, gettext("Rules")),
      ),
    ),
    el("div", { id: "example-zone", class: "zone-surface" }, zonePicture(EXAMPLE_ZONE)),
  );
}

let query = `?rows=${FIRST_ROWS}`;

function showAll() {
  query = "";
  page.reload();
}

async function load() {
  /** @type {Api<"LeagueListPage">} */
  const { mine, others, more, shots_to_take, next_day, form } = await get(`league-list${query}`);
  patch(
    byId("leagues"),
    mine.length > 0 && card("mine", gettext("Your leagues"), mine),
    intro(form),
    card("others", gettext("Open leagues"), others),
    more && el("button", { class: "quiet small", onclick: showAll }, gettext("Show all")),
  );
  setTurn(!!shots_to_take, shots_to_take);
  // Nothing tells this page of other people's leagues and fleets, so it also asks now and then.
  page.reloadAt(Math.min(serverNow() + REFRESH_SECONDS, next_day ?? Infinity));
}

const page = keepFresh(load, { feed: true });
