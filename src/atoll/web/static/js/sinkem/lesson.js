/** The lesson: a few guided shots at a fixed zone, which the server answers by the real rules. */

import { act } from "../act.js";
import { hallUrl, post } from "../api.js";
import { announce, byId, el, report, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext, language } from "../language.js";
import { keep, patch } from "../patch.js";
import { playShot } from "./effects.js";
import { mountFiring } from "./firing.js";
import { indexOfSquare } from "./squares.js";
import { startPractice } from "./start-practice.js";
import { countPoints } from "./words.js";
import { markPicture } from "./zone-art.js";
import { fleetList } from "./zone-view.js";

/**
 * A step with `squares` takes shots only there. It lasts until a shot's result is `until`.
 * @type {{title: string, words: string, squares?: string[], until?: string}[]}
 */
const STEPS = [
  {
    title: gettext("Five ships hide here"),
    words: gettext(
      "This is a rival's zone. You see the shots in it, but never the ships. Pick the glowing square, F3, and fire.",
    ),
    squares: ["F3"],
    until: "miss",
  },
  {
    title: gettext("A ring is a miss"),
    words: gettext("Everyone sees every shot, so your miss helps the others too. Now try C4."),
    squares: ["C4"],
    until: "hit",
  },
  {
    title: gettext("A hit scores 1"),
    words: gettext(
      "Ships lie in straight lines, so the rest of this one is next door. Try the squares around C4 until it sinks.",
    ),
    squares: ["B4", "C3", "C5", "D4"],
    until: "sunk",
  },
  {
    title: gettext("Sinking scores big"),
    words: gettext(
      "The shot that sinks a ship also scores its length, whoever hit it before. A rival has just left a ship wounded at E1 and F1. Steal it!",
    ),
    squares: ["D1", "G1"],
    until: "sunk",
  },
  {
    title: gettext("That's Sink'em"),
    words: gettext(
      "You get five shots a day, at anyone, and unused ones are lost. If you're sunk, you hide a new fleet on the next playing day, unless the league has no refits. When the season ends, the highest score wins.",
    ),
  },
];
const RIVAL_SHOTS = { step: 3, squares: ["E1", "F1"] };

const root = byId("lesson");

/** @type {string[]} */
let fired = [];
let step = 0;
let waiting = Promise.resolve();

const firing = mountFiring((square) => {
  waiting = waiting.then(() => fire(square)).catch(report);
  return waiting;
});

/** The zone after these shots. @param {string[]} squares @returns {Promise<Api<"Drill">>} */
const zoneAfter = (squares) => post("sinkem/drill", { squares });

/** @param {Api<"Drill">} drill */
function draw({ marks, afloat, shots, ships }) {
  const { title, words, squares = [], until } = STEPS[step];
  const wrecks = shots.filter(({ ship }) => ship).map(({ square }) => square);
  const label = gettext("A rival's zone");
  firing.board.draw(label, { marks, wrecks }, ships);
  firing.board.highlight(
    "hinted",
    squares.filter((square) => !fired.includes(square)).map(indexOfSquare),
  );
  firing.arm(!!until);
  const mine = shots.filter(({ square }) => !RIVAL_SHOTS.squares.includes(square));
  const score = mine.reduce((sum, { points }) => sum + points, 0);
  const results = { miss: gettext("miss"), hit: gettext("hit"), sunk: gettext("sunk") };
  const key = Object.entries(results).flatMap(([result, word]) => [markPicture(result), word]);
  const leaving = !until && document.activeElement === firing.button;
  const progress = STEPS.map((_, n) => el("span", { class: n <= step ? "reached" : null }));
  patch(
    root,
    el(
      "div",
      { class: "card stack" },
      el(
        "div",
        { class: "row spread" },
        el(
          "p",
          { id: "step", class: "muted small" },
          gettext("Learn Sink'em: {step} of {steps}", { step: step + 1, steps: STEPS.length }),
        ),
        el("div", { class: "progress", "aria-hidden": true }, progress),
      ),
      el(
        "div",
        { class: "stack words", "aria-live": "polite" },
        el("h1", { id: "title" }, title),
        el("p", { id: "words" }, words),
      ),
      el(
        "div",
        { class: "row" },
        until
          ? keep(firing.button)
          : [
              el(
                "button",
                {
                  id: "practise",
                  class: "primary",
                  "data-action": "practise",
                  onclick: act(startPractice),
                },
                gettext("Practise against bots"),
              ),
              el("a", { class: "button", href: hallUrl("sinkem") }, gettext("Find a league")),
              el("a", { href: hallUrl("rules#sinkem") }, gettext("Rules")),
            ],
      ),
    ),
    el(
      "section",
      { class: "zone", "aria-label": label },
      el("p", { id: "key", class: "row key" }, key, el("b", {}, countPoints(score))),
      keep(firing.board.element),
      fleetList(ships, afloat),
    ),
  );
  if (leaving) byId("practise").focus();
}

/** @param {string} square */
async function fire(square) {
  const { squares = [], until } = STEPS[step];
  const open = squares.filter((hinted) => !fired.includes(hinted));
  if (!open.includes(square)) {
    const either = new Intl.ListFormat(language, { type: "disjunction" }).format(open);
    return toast(gettext("For now, fire at {squares}.", { squares: either }));
  }
  let drill = await zoneAfter([...fired, square]);
  const shot = drill.shots[drill.shots.length - 1];
  const passed = shot.result === until;
  if (passed && step + 1 === RIVAL_SHOTS.step)
    drill = await zoneAfter([...fired, square, ...RIVAL_SHOTS.squares]);
  // Nothing counts until every answer is in, so after a failure the same shot can be fired again.
  fired = drill.shots.map(({ square }) => square);
  if (passed) step++;
  announce(`${shot.text} ${countPoints(shot.points)}.`);
  draw(drill);
  playShot(firing.board.surface, shot, drill.ships);
}

// Nothing in the hall changes the lesson, so it is asked for only until it has come.
keepFresh(async () => root.childElementCount || draw(await zoneAfter([])));
