/** One round's games: the latest, unless an earlier one was chosen. */

import { hallUrl } from "../api.js";
import { token } from "../atoms/seats.js";
import { byId, el, keepingFocus, replaceChanged } from "../dom.js";
import { session } from "../session.js";
import { correctButton } from "./organiser.js";
import { nameOf } from "./words.js";

const NOTES = { played: "", bye: "", forfeit: "by forfeit", corrected: "set by the organiser" };

/** From 1. @type {number | null} */
let chosen = null;

/** @param {Api<"Tournament">} tournament @param {boolean} organising */
export function showGames(tournament, organising) {
  const latest = tournament.rounds.length;
  const number = chosen ?? latest;
  byId("games-card").hidden = !latest;
  byId("games-title").textContent = `Round ${number}`;
  for (const [id, to] of /** @type {const} */ ([
    ["earlier", number - 1],
    ["later", number + 1],
  ])) {
    const possible = to >= 1 && to <= latest;
    byId(id).hidden = latest < 2;
    byId(id).setAttribute("aria-disabled", `${!possible}`);
    byId(id).onclick = () => {
      if (!possible) return;
      chosen = to === latest ? null : to;
      keepingFocus(() => showGames(tournament, organising));
    };
  }
  const matches = [...(tournament.rounds[number - 1] ?? [])];
  // What there is to watch comes first. The organiser's rows have controls, so they stay put.
  if (!organising) matches.sort((a, b) => Number(!!a.how) - Number(!!b.how));
  replaceChanged(
    byId("games"),
    matches.map((match) => row(tournament, match, organising)),
  );
}

/** @param {Api<"Tournament">} tournament @param {Api<"Match">} match @param {boolean} organising */
function row(tournament, match, organising) {
  const { table, players, winner, how } = match;
  const names = players.map((id) => nameOf(tournament, id));
  const mine = players.includes(session.me?.id ?? 0);
  const live = !how && tournament.state === "playing";
  const note = match.note ?? (how ? NOTES[how] : !live && "not finished");
  const verb = live ? (mine ? "Play" : "Watch") : "See";
  const sides = players.map((id, seat) =>
    el(
      "p",
      { class: id === winner ? "side winner" : "side" },
      table && token(seat + 1),
      el("bdi", {}, names[seat]),
      id === winner && el("span", { class: "badge" }, table ? "won" : "bye: 1 point"),
    ),
  );
  return el(
    "li",
    { class: mine ? "game me" : "game" },
    el("div", { class: "grow" }, sides, !!note && el("p", { class: "muted small" }, note)),
    table && organising && correctButton(tournament, table, players),
    table &&
      el(
        "a",
        {
          href: hallUrl(`t/${table}`),
          class: `button small ${live ? (mine ? "primary" : "secondary") : ""}`,
          "aria-label": `${verb} ${names.join(" v ")}`,
        },
        verb,
      ),
  );
}
