/** The page of tournaments: joining by a code, one's own, and the public ones. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { byId, el } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { watch } from "../live.js";
import { patch } from "../patch.js";
import "./new-tournament.js";

const SETTLE_MS = 1000;

/** @param {Api<"ListedTournament">} tournament */
const row = ({ id, name, state, summary }) =>
  el(
    "li",
    { class: "row", "data-key": id },
    el(
      "div",
      { class: "grow" },
      el("a", { href: hallUrl(`c/${id}`) }, el("b", {}, el("bdi", {}, name))),
      el("p", { class: "muted small" }, summary.facts),
    ),
    el("span", { class: state === "playing" ? "badge urgent" : "badge" }, summary.stage),
  );

/** @param {string} id @param {string} title @param {Api<"ListedTournament">[]} tournaments */
const card = (id, title, tournaments) =>
  tournaments.length > 0 &&
  el(
    "section",
    { id, class: "card", "aria-label": title },
    el("h2", {}, title),
    el("ul", { class: "list" }, tournaments.map(row)),
  );

async function load() {
  /** @type {Api<"TournamentLists">} */
  const { mine, open } = await get("tournaments");
  patch(
    byId("lists"),
    card("mine", gettext("Your tournaments"), mine),
    card("open", gettext("Open to everyone"), open),
  );
}

watch({}, keepFresh(load, { restMs: SETTLE_MS }).reload);

const form = byId("join-form", HTMLFormElement);
form.onsubmit = act(async () => {
  // A whole link may have been pasted.
  const typed = form.code.value.split("/c/").at(-1);
  const code = typed.split(/[/?#]/)[0].replace(/[^\p{L}\d]/gu, "") || "-";
  location.href = hallUrl(`c/${(await get(`tournaments/${code}/page?rows=1`)).id}`);
});
