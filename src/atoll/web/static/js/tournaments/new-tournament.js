/** The form that makes a tournament, and says how long it would take. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { describeTerms, describeLength as gameLength, termsOf } from "../atoms/terms.js";
import { byId, el, fill, keepingInput } from "../dom.js";
import { command } from "../live.js";
import { needPlayer } from "../sign-in.js";
import { describeLength } from "./words.js";

const form = byId("new-form", HTMLFormElement);
const choice = byId("terms", HTMLSelectElement);

/** @type {Api<"OfferedTerms">[]} */
let offered = [];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @returns {Api<"Terms">} */
function chosenTerms() {
  const usual = offered.find(({ name }) => name === choice.value);
  if (usual) return termsOf(usual);
  const [bank, increment, clock] = field("clock").value.split(" ").map(Number);
  return { board: field("board").value, clock: clock || null, bank: bank || null, increment };
}

function readPlan() {
  const format = field("format").value === "swiss" ? "swiss" : "round_robin";
  return {
    ...chosenTerms(),
    format: /** @type {"swiss" | "round_robin"} */ (format),
    name: field("title").value.trim() || field("title").placeholder,
    rounds: Number(field("rounds").value) || null,
    pause: Number(field("pause").value),
    chat: field("chat").checked,
    public: field("public").checked,
  };
}

function show() {
  const plan = readPlan();
  const players = Math.min(200, Math.max(2, Math.round(Number(field("players").value)) || 2));
  byId("custom").hidden = choice.value !== "";
  byId("rounds-field").hidden = plan.format !== "swiss";
  const lasts = gameLength(plan)
    .replace(/^about/, "takes about")
    .replace(/^over/, "is played over");
  byId("game-length").textContent = `${describeTerms(plan)}. A game ${lasts}.`;
  const length = describeLength(plan, players, plan.rounds);
  if (byId("length").textContent !== length) byId("length").textContent = length;
}

/** @param {Api<"OfferedTerms">[]} choices */
export function offerTerms(choices) {
  if (JSON.stringify(choices) === JSON.stringify(offered)) return;
  offered = choices;
  keepingInput(() =>
    fill(
      choice,
      offered.map(({ name, board }) => el("option", { value: name }, `${name}, ${board}`)),
      el("option", { value: "" }, "Another board or clock"),
    ),
  );
  byId("create", HTMLButtonElement).disabled = false;
  show();
}

form.oninput = () => offered.length && show();
form.onsubmit = act(async () => {
  if (!(await needPlayer())) return;
  const { tournament } = await command({ do: "create_tournament", ...readPlan() });
  location.href = hallUrl(`c/${tournament}`);
});
