/** What only the organiser can do. */

import { levelOptions } from "../atoms/seats.js";
import { action, byId, confirmDialog, el, fill, icon, openDialog, replaceChanged } from "../dom.js";
import { command } from "../live.js";
import { active, describeLength, inLastRound, nameOf } from "./words.js";

const DEFAULT_LEVEL = "2";

const level = fill(byId("bot-level", HTMLSelectElement), levelOptions());
level.value = DEFAULT_LEVEL;

/** @param {Api<"Tournament">} tournament */
function advice(tournament) {
  const players = active(tournament).length;
  if (inLastRound(tournament)) return "It ends by itself when this round's games are over.";
  if (tournament.paused) return "Games that have begun go on. No round starts until you resume.";
  if (tournament.state === "playing") return "Each round starts by itself.";
  if (players < 2) return "Put the code on the projector, or send the link. It takes two to start.";
  return `${describeLength(tournament, players, tournament.planned_rounds)} Latecomers can still join.`;
}

/** @param {Api<"Tournament">} tournament @param {boolean} organising */
export function showControls(tournament, organising) {
  const { id, state, paused } = tournament;
  byId("controls").hidden = !organising || state === "over";
  byId("advice").textContent = advice(tournament);
  byId("start").hidden = state !== "waiting";
  byId("start", HTMLButtonElement).disabled = active(tournament).length < 2;
  byId("start").onclick = action(() => command({ do: "start_tournament", tournament: id }));
  byId("pause").hidden = state !== "playing" || inLastRound(tournament);
  byId("bots").hidden = !!tournament.too_late;
  byId("pause").className = paused ? "primary large" : "large";
  byId("pause").textContent = paused ? "Resume" : "Pause after this round";
  byId("pause").onclick = action(
    (event) =>
      // The button turns into its opposite, so a double click would undo itself.
      /** @type {UIEvent} */ (event).detail > 1 ||
      command({ do: paused ? "resume_tournament" : "pause_tournament", tournament: id }),
  );
  byId("add-bot").onclick = action(() =>
    command({ do: "enter_bot", tournament: id, level: Number(level.value) }),
  );
  const [verb, detail] =
    state === "waiting"
      ? ["Cancel the tournament", "It can't be started afterwards."]
      : ["End it now", "The standings become final. Unfinished games stop, and count for nobody."];
  byId("end").textContent = verb;
  byId("end").onclick = action(async () => {
    if (await confirmDialog(`${verb}?`, detail, "End it"))
      await command({ do: "end_tournament", tournament: id });
  });
  byId("removed-part").hidden = !tournament.removed.length;
  replaceChanged(
    byId("removed"),
    tournament.removed.map((player) => removedRow(id, player)),
  );
}

/** @param {string} tournament @param {Api<"Person">} player */
function removedRow(tournament, { id, name }) {
  const onclick = action(() => command({ do: "readmit_entrant", tournament, player: id }));
  const label = `Let back in: ${name}`;
  return el(
    "li",
    { class: "row" },
    el("bdi", { class: "grow" }, name),
    el(
      "button",
      { id: `readmit-${id}`, class: "small", "aria-label": label, onclick },
      "Let back in",
    ),
  );
}

/** @param {string} tournament @param {Api<"Person">} player */
export function removeButton(tournament, { id, name }) {
  const onclick = action(async () => {
    const detail = "A game that they are playing stops, and their opponent gets the point. You can let them back in.";
    if (await confirmDialog(`Remove ${name}?`, detail, "Remove"))
      await command({ do: "remove_entrant", tournament, player: id });
  });
  const about = { id: `remove-${id}`, title: "Remove", "aria-label": `Remove ${name}` };
  return el("button", { ...about, class: "icon-button", onclick }, icon("close"));
}

/** @param {Api<"Tournament">} tournament @param {string} table @param {number[]} players */
export function correctButton(tournament, table, players) {
  const names = players.map((id) => nameOf(tournament, id));
  const onclick = () => {
    /** @param {number | null} winner @param {string} words */
    const choice = (winner, words) => {
      const choose = action(async () => {
        dialog.close();
        await command({ do: "correct_result", tournament: tournament.id, table, winner });
      });
      return el("button", { onclick: choose }, el("bdi", {}, words));
    };
    const dialog = openDialog(
      "Who gets the point?",
      el("p", { class: "muted" }, "A game that is on stops. Pairings already made stay."),
      players.map((id, seat) => choice(id, names[seat])),
      choice(null, "Neither"),
      el(
        "form",
        { method: "dialog", class: "row end" },
        el("button", { class: "quiet", autofocus: true }, "Cancel"),
      ),
    );
  };
  const about = { id: `correct-${table}`, "aria-label": `Set result: ${names.join(" v ")}` };
  return el("button", { ...about, class: "quiet small", onclick }, "Set result");
}
