/**
 * A season's scores as a graph, and as a table. The first three and one chosen player each get a
 * colour, a dash and a shape. The rest are thin lines behind them, so that fifty stay legible.
 */

import { el, svg } from "../dom.js";
import { gettext, language } from "../language.js";
import { session } from "../session.js";

const LEADERS = 3;
const SHAPES = [
  "M-6 0a6 6 0 1 0 12 0 6 6 0 1 0-12 0",
  "M-5-5h10v10h-10z",
  "M0-7 7 5h-14z",
  "M0-7 7 0 0 7-7 0z",
];

/** A round step for the scale, of which at most five reach the top score. @param {number} top */
function scaleStep(top) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, top / 5)));
  return power * ([1, 2, 5].find((times) => 5 * times * power >= top) ?? 10);
}

/** @param {number} style @param {string | number} x @param {string | number} y */
const marker = (style, x, y) =>
  svg("svg", { x, y, class: `marker runner-${style}` }, svg("path", { d: SHAPES[style] }));

/**
 * Text and shapes are placed by percentages, and only the lines are stretched.
 * @param {Api<"Recap">} recap @param {number[]} featured Indexes into the ranking.
 */
function graph({ race, ranking, page }, featured) {
  const { steps } = race;
  const unit = scaleStep(ranking[0].score);
  const rungs = Math.max(1, Math.ceil(ranking[0].score / unit));
  const across = (/** @type {number} */ step) => (100 * step) / steps.length;
  const down = (/** @type {number} */ score) => 100 - (100 * score) / (rungs * unit);

  /** @param {number} who @param {string} style */
  function line(who, style) {
    const scores = [0, ...steps.map((step) => step.scores[who])];
    const points = scores.map((score, step) => `${across(step)},${down(score)}`).join(" ");
    return svg("polyline", { points, class: style });
  }

  const scale = Array.from({ length: rungs + 1 }, (_, rung) => {
    const y = `${down(rung * unit)}%`;
    return svg(
      "g",
      {},
      svg("line", { x2: "100%", y1: y, y2: y }),
      svg("text", { x: -6, y, dy: 4, "text-anchor": "end" }, rung * unit),
    );
  });
  const labels = [gettext("Start"), ...page.race_steps];
  const along = [...new Set([0, steps.length >> 1, steps.length])].map((step) => {
    const anchor = step === 0 ? "start" : step === steps.length ? "end" : "middle";
    const at = { x: `${across(step)}%`, y: "100%", dy: 20, "text-anchor": anchor };
    return svg("text", at, labels[step]);
  });
  // The winner is drawn last, and so lies on top.
  const front = [...featured.entries()].reverse();
  // Shapes of equal scores stand side by side.
  const ends = front.map(([style, who]) => {
    const { score } = ranking[who];
    const equals = featured.slice(0, style).filter((other) => ranking[other].score === score);
    return marker(style, `${100 - 5 * equals.length}%`, `${down(score)}%`);
  });
  const names = new Intl.ListFormat(language).format(featured.map((who) => page.ranking[who].name));
  const label = gettext("The points of {names} over the season. The figures follow.", { names });
  return svg(
    "svg",
    { role: "img", "aria-label": label },
    scale,
    along,
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      ranking.map((_, who) => !featured.includes(who) && line(who, "field")),
      front.map(([style, who]) => line(who, `runner-${style}`)),
    ),
    ends,
  );
}

/** @param {Api<"RecapFinisher">} finisher @param {number} style */
const keyEntry = ({ label, points }, style) =>
  el(
    "li",
    {},
    svg(
      "svg",
      { "aria-hidden": true },
      svg("polyline", { points: "0,8 40,8", class: `runner-${style}` }),
      marker(style, 40, 8),
    ),
    el("span", { class: "grow" }, label),
    el("b", {}, points),
  );

/** @param {Api<"Recap">} recap @param {number[]} featured */
function figures({ race, page }, featured) {
  const names = featured.map((who) => el("th", { class: "number" }, page.ranking[who].name));
  const rows = race.steps.map(({ scores }, step) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, page.race_steps[step]),
      featured.map((who) => el("td", { class: "number" }, scores[who])),
    ),
  );
  return el(
    "table",
    { id: "race-figures", class: "small" },
    el("thead", {}, el("tr", {}, el("th", {}, gettext("After")), names)),
    el("tbody", {}, rows),
  );
}

/** The player whom the person has picked out. @type {number | undefined} */
let picked;

/** @param {Api<"Recap">} recap @param {() => void} redraw */
export function raceCard(recap, redraw) {
  const { ranking } = recap.page;
  const rest = ranking.slice(LEADERS);
  const shown = rest.find(({ id }) => id === (picked ?? session.me?.id)) ?? rest[0];
  const featured = [...ranking.keys()].filter((n) => n < LEADERS || ranking[n] === shown);
  /** @param {{currentTarget: HTMLSelectElement}} changed */
  const onchange = ({ currentTarget }) => {
    picked = Number(currentTarget.value);
    redraw();
  };
  const choices = rest.map(({ id, label }) => el("option", { value: id }, label));
  const key = featured.map((who, style) => keyEntry(ranking[who], style));
  return el(
    "section",
    { id: "race", class: "card stack", "aria-labelledby": "race-title" },
    el("h2", { id: "race-title" }, gettext("The race")),
    el("div", { class: "race-graph" }, graph(recap, featured)),
    el("ul", { id: "race-key", class: "list race-key" }, key),
    rest.length > 1 &&
      el(
        "label",
        { id: "race-choice", class: "check" },
        gettext("Also show"),
        el("select", { class: "grow", value: shown.id, onchange }, choices),
      ),
    el("details", {}, el("summary", {}, gettext("The race in figures")), figures(recap, featured)),
  );
}
