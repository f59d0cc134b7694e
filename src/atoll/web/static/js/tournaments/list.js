/** The page of tournaments: joining by a code, one's own, and the public ones. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { byId, el, fill, keepingFocus } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { watch } from "../live.js";
import { count } from "../words.js";
import { offerTerms } from "./new-tournament.js";
import { describePlan } from "./words.js";

const SETTLE_MS = 1000;
const STATES = { waiting: "not started", playing: "playing now", over: "finished" };

/** @param {Api<"ListedTournament">} tournament */
function row(tournament) {
  const { id, name, state, players, organising } = tournament;
  const facts = [count(players, "player"), describePlan(tournament), organising && "you organise"];
  return el(
    "li",
    { class: "row" },
    el(
      "div",
      { class: "grow" },
      el("a", { href: hallUrl(`c/${id}`) }, el("b", {}, el("bdi", {}, name))),
      el("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
    ),
    el("span", { class: state === "playing" ? "badge urgent" : "badge" }, STATES[state]),
  );
}

async function load() {
  /** @type {Api<"TournamentLists">} */
  const lists = await get("tournaments");
  keepingFocus(() => {
    for (const part of /** @type {const} */ (["mine", "open"])) {
      byId(`${part}-card`).hidden = !lists[part].length;
      fill(byId(part), lists[part].map(row));
    }
  });
}

watch({}, keepFresh(load, { restMs: SETTLE_MS }).reload);
keepFresh(async () => offerTerms((await get("online")).offered));

byId("join-form").onsubmit = act(async () => {
  // A whole link may have been pasted.
  const typed = byId("code", HTMLInputElement).value.split("/c/").at(-1) ?? "";
  /** @type {Api<"Tournament">} */
  const { id } = await get(
    `tournaments/${typed.split(/[/?#]/)[0].replace(/[^\p{L}\d]/gu, "") || "-"}`,
  );
  location.href = hallUrl(`c/${id}`);
});
