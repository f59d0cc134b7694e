/** The lesson: a few guided shots at a fixed zone, which the server answers by the real rules. */

import { act } from "../act.js";
import { post, Refusal } from "../api.js";
import { announce, byId, el, fill, report, toast } from "../dom.js";
import { count } from "../words.js";
import { playShot } from "./effects.js";
import { mountFiring } from "./firing.js";
import { indexOfSquare } from "./squares.js";
import { startPractice } from "./start-practice.js";
import { markPicture } from "./zone-art.js";
import { drawFleet } from "./zone-view.js";

/**
 * A step with `squares` takes shots only there. It lasts until a shot's result is `until`.
 * @type {{title: string, words: string, squares?: string[], until?: string}[]}
 */
const STEPS = [
  {
    title: "Five ships hide here",
    words:
      "This is a rival's zone. You see the shots in it, but never the ships. Pick the glowing square, F3, and fire.",
    squares: ["F3"],
    until: "miss",
  },
  {
    title: "A ring is a miss",
    words: "Everyone sees every shot, so your miss helps the others too. Now try C4.",
    squares: ["C4"],
    until: "hit",
  },
  {
    title: "A hit scores 1",
    words:
      "Ships lie in straight lines, so the rest of this one is next door. Try the squares around C4 until it sinks.",
    squares: ["B4", "C3", "C5", "D4"],
    until: "sunk",
  },
  {
    title: "Sinking scores big",
    words:
      "The shot that sinks a ship also scores its length, whoever hit it before. A rival has just left a ship wounded at E1 and F1. Steal it!",
    squares: ["D1", "G1"],
    until: "sunk",
  },
  {
    title: "That's Sink'em",
    words:
      "You get five shots a day, at anyone, and unused ones are lost. Lose your fleet and you can only watch. When one fleet is left, the highest score wins, sunk or not.",
  },
];
const RIVAL_SHOTS = { step: 3, squares: ["E1", "F1"] };
const RETRY_MS = 2000;

/** @type {string[]} */
let fired = [];
let step = 0;
let waiting = Promise.resolve();

const firing = mountFiring(byId("board"), byId("fire"), (square) => {
  waiting = waiting.then(() => fire(square)).catch(report);
  return waiting;
});

/** The zone after these shots. @param {string[]} squares @returns {Promise<Api<"Drill">>} */
const zoneAfter = (squares) => post("sinkem/drill", { squares });

/** @param {Api<"Drill">} drill */
function draw({ marks, afloat, shots, ships }) {
  const { title, words, squares = [], until } = STEPS[step];
  if (byId("title").textContent !== title) {
    byId("title").textContent = title;
    byId("words").textContent = words;
  }
  byId("step").textContent = `Learn Sink'em: ${step + 1} of ${STEPS.length}`;
  fill(
    byId("progress"),
    STEPS.map((_, n) => el("span", { class: n <= step ? "reached" : null })),
  );
  const wrecks = shots.filter(({ ship }) => ship).map(({ square }) => square);
  firing.board.draw("A rival's zone", { marks, wrecks }, ships);
  firing.board.highlight(
    "hinted",
    squares.filter((square) => !fired.includes(square)).map(indexOfSquare),
  );
  firing.arm(!!until);
  drawFleet(byId("fleet"), ships, afloat);
  const mine = shots.filter(({ square }) => !RIVAL_SHOTS.squares.includes(square));
  const score = mine.reduce((sum, { points }) => sum + points, 0);
  const key = ["miss", "hit", "sunk"].flatMap((result) => [markPicture(result), result]);
  fill(byId("key"), key, el("b", {}, count(score, "point")));
  const leaving = !until && document.activeElement === byId("fire");
  byId("fire").hidden = !until;
  byId("practise").hidden = byId("leagues").hidden = !!until;
  if (leaving) byId("practise").focus();
}

/** @param {string} square */
async function fire(square) {
  const { squares = [], until } = STEPS[step];
  const open = squares.filter((hinted) => !fired.includes(hinted));
  if (!open.includes(square)) return toast(`For now, fire at ${open.join(" or ")}.`);
  let drill = await zoneAfter([...fired, square]);
  const shot = drill.shots[drill.shots.length - 1];
  const passed = shot.result === until;
  if (passed && step + 1 === RIVAL_SHOTS.step)
    drill = await zoneAfter([...fired, square, ...RIVAL_SHOTS.squares]);
  // Nothing counts until every answer is in, so after a failure the same shot can be fired again.
  fired = drill.shots.map(({ square }) => square);
  if (passed) step++;
  announce(
    `${square}: ${shot.ship ? `${shot.ship} sunk` : shot.result}. ${count(shot.points, "point")}.`,
  );
  draw(drill);
  playShot(firing.board.surface, shot, drill.ships);
}

async function begin() {
  try {
    draw(await zoneAfter([]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("words").textContent = `${error.message} Trying again…`;
    setTimeout(begin, RETRY_MS);
  }
}

byId("practise").onclick = act(startPractice);
begin();
