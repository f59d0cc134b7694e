/** The list of leagues, the player's own first. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { byId, el, fill, keepingFocus } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { serverNow } from "../live.js";
import { session } from "../session.js";
import { setTurn } from "../title.js";
import { count } from "../words.js";
import { showCreateDialog } from "./create-league.js";
import { startPractice } from "./start-practice.js";
import { describeOptions, describeSeason, named } from "./words.js";
import { zonePicture } from "./zone-art.js";

const REFRESH_SECONDS = 60;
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

/** @param {Api<"LeagueCard">} card */
const shotsToTake = ({ has_target, shots_left }) => (has_target ? shots_left : 0);

/** @param {Api<"LeagueCard">} card */
function row(card) {
  const { id, name, host: organiser, fleets, afloat, state, options } = card;
  const { has_fleet, may_refit, shots_left, has_target, played_before } = card;
  const fleetCount = fleets ? `${afloat} of ${count(fleets, "fleet")} afloat` : "no fleets yet";
  const facts = [
    describeSeason(card),
    fleetCount,
    organiser && `run by ${named(organiser)}`,
  ].filter(Boolean);
  const ready = has_target && shots_left > 0;
  const verb = ready ? "Fire" : may_refit ? "Refit" : has_fleet ? "Look" : "Join";
  return el(
    "li",
    { class: "listed" },
    el(
      "div",
      { class: "grow" },
      el(
        "div",
        { class: "row" },
        el("h3", {}, el("bdi", {}, name)),
        ready && el("span", { class: "badge urgent" }, `${count(shots_left, "shot")} left`),
        played_before && el("span", { class: "badge urgent" }, "enter a fleet"),
        may_refit && el("span", { class: "badge urgent" }, "hide a new fleet"),
        state !== "playing" && el("span", { class: "badge" }, state),
      ),
      el("p", { class: "small" }, facts.join(" · ")),
      el("p", { class: "muted small" }, describeOptions(options)),
    ),
    el(
      "a",
      {
        class: ready || may_refit ? "button primary" : "button",
        href: hallUrl(`l/${id}`),
        "aria-label": `${verb}: ${name}`,
      },
      verb,
    ),
  );
}

async function refresh() {
  /** @type {Api<"LeagueCard">[]} */
  const cards = await get("leagues");
  // An invite-only league is listed only for those who are invited.
  const mine = cards.filter(
    ({ has_fleet, played_before, host: organiser, options }) =>
      has_fleet ||
      played_before ||
      options.invite_only ||
      (organiser && organiser.id === session.me?.id),
  );
  const others = cards.filter((card) => !mine.includes(card));
  const shots = mine.reduce((sum, card) => sum + shotsToTake(card), 0);
  keepingFocus(() => {
    fill(byId("mine"), mine.sort((a, b) => shotsToTake(b) - shotsToTake(a)).map(row));
    fill(byId("others"), others.sort((a, b) => b.afloat - a.afloat).map(row));
  });
  byId("my-leagues").hidden = !mine.length;
  byId("others").hidden = !others.length;
  byId("no-others").hidden = others.length > 0;
  setTurn(shots > 0, `${count(shots, "shot")} to take`);
  // Nothing tells this page of other people's leagues and fleets, so it also asks now and then.
  page.reloadAt(
    Math.min(serverNow() + REFRESH_SECONDS, ...cards.flatMap(({ next_day }) => next_day ?? [])),
  );
}

byId("example-zone").append(zonePicture(EXAMPLE_ZONE));
byId("practise").onclick = act(startPractice);
byId("create").onclick = showCreateDialog;
const page = keepFresh(refresh, { feed: true });
