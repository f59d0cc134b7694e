/** The organiser's lists of players: who hasn't fired, who has no fleet, and what can be done for each. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId, confirmDialog, el, fill, keepingFocus, personLink, toast } from "../dom.js";
import { command } from "../live.js";
import { copyDialog } from "../share.js";
import { count } from "../words.js";
import { askRemoval, drawRemoval } from "./removal.js";
import { describeBot, describeFirstDay, listing, named } from "./words.js";

/** @param {number} league @param {Api<"Person">} player */
async function recover(league, player) {
  const detail =
    "For a guest who lost their browser's cookie. Whoever opens the link is signed in as them, so they and the league are told that you made one.";
  if (!(await confirmDialog(`Let ${named(player)} back in?`, detail, "Make the link"))) return;
  const { secret = "" } = await command({ do: "recover", league, player: player.id });
  copyDialog(
    `Recovery link for ${named(player)}`,
    "Send it to them alone. It works once.",
    "Recovery link",
    hallUrl(`recover?league=${league}#${encodeURIComponent(secret)}`),
  );
}

/** @param {string} verb @param {Api<"Person">} player @param {() => unknown} task */
const button = (verb, player, task) =>
  el(
    "button",
    {
      id: `${verb}-${player.id}`,
      class: verb === "Remove" ? "small danger" : "small",
      "aria-label": `${verb} ${player.name}`,
      onclick: act(task),
    },
    verb,
  );

/** @param {Node | string} name @param {string} facts @param {(HTMLElement | false)[]} buttons */
const row = (name, facts, ...buttons) =>
  el(
    "li",
    { class: "row fleet-row" },
    el("div", { class: "grow" }, el("b", {}, name), el("p", { class: "muted small" }, facts)),
    buttons,
  );

/** @param {Api<"League">} league */
function describeIdle({ state, first_day, zones }) {
  if (state === "paused") return "The league is paused, so nobody can fire.";
  if (first_day) return describeFirstDay(first_day);
  if (state !== "playing") return "No play today.";
  const afloat = zones.filter(({ afloat }) => afloat.length);
  const people = afloat.filter(({ level }) => !level);
  if (!people.length) return "No player has a fleet afloat yet.";
  if (afloat.length === 1) return "There is no rival to fire at yet.";
  const idle = people.filter(({ fired_today }) => !fired_today).map(({ player }) => named(player));
  return idle.length ? `Yet to fire today: ${listing(idle)}.` : "Everyone has fired today.";
}

/** @param {Api<"League">} league @param {() => Promise<void>} reload */
export function drawFleetList(league, reload) {
  const { id, state, zones, invited, removed, recoverable, host: organiser } = league;
  /** @param {Api<"Person">[]} people @param {Api<"Person">} player */
  const among = (people, player) => people.some(({ id }) => id === player.id);
  /** @param {Api<"Person">} player */
  const recovery = (player) =>
    among(recoverable, player) &&
    player.id !== organiser?.id &&
    button("Recover", player, () => recover(id, player));
  /** @param {Api<"Person">} player */
  const removal = (player) => button("Remove", player, () => askRemoval(league, player, reload));
  /** @param {Api<"Person">} player */
  const readmission = (player) =>
    button("Readmit", player, async () => {
      await command({ do: "readmit", league: id, player: player.id });
      byId("fleets-title").focus();
      toast(`${named(player)} is invited again. A removed fleet stays out until next season.`);
      reload();
    });

  const fleets = zones.map(({ player, level, score, afloat, fired_today }) => {
    const waiting = state === "playing" && "hasn't fired today";
    const today = !afloat.length ? "sunk" : fired_today ? "fired today" : waiting;
    const facts = [level && describeBot(level), count(score, "point"), today].filter(Boolean);
    const name = level ? player.name : personLink(player);
    return row(name, facts.join(" · "), recovery(player), removal(player));
  });
  const listed = [...zones.map(({ player }) => player), ...invited, ...removed];
  const others = recoverable.filter((one) => !among(listed, one) && one.id !== organiser?.id);
  const fleetless = [
    ...invited
      .filter((one) => !among(removed, one))
      .map((one) => row(personLink(one), "invited", recovery(one), removal(one))),
    ...others.map((one) => row(personLink(one), "played before", recovery(one))),
    ...removed.map((one) => row(personLink(one), "removed", recovery(one), readmission(one))),
  ];

  byId("idle").textContent = describeIdle(league);
  byId("fleetless-card").hidden = !fleetless.length;
  keepingFocus(() => {
    fill(byId("fleets"), fleets);
    fill(byId("fleetless"), fleetless);
  });
  drawRemoval(league);
}
