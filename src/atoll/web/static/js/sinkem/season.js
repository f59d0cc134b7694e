/** A finished season: its recap, and its replay with every fleet shown. */

import { get, pathParts } from "../api.js";
import { byId, deadEnd, el } from "../dom.js";
import { gettext } from "../language.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { setTitle } from "../title.js";
import { leaguePath } from "./league-access.js";
import { keepLeagueFresh } from "./league-watch.js";
import { luckCard } from "./luck.js";
import { recapParts } from "./recap.js";
import { replay, showReplay, watchReplay } from "./replay.js";
import { allShots } from "./timeline.js";

// Only names and links can change here, while the running season may be busy.
const REST_MS = 3000;

const number = pathParts()[3];
const path = `${leaguePath}/seasons/${number}`;
/** All that can change in a recap, as it was last drawn. */
let drawnFor = "";
/** @type {Api<"Recap">} */
let recap;

function draw() {
  setTitle(recap.page.title);
  patch(
    byId("season"),
    recapParts(recap, draw, watchReplay),
    recap.page.has_shots && luckCard(recap, `${path}/luck`, draw),
    recap.ranking.length > 0 && [
      el("h2", { id: "replay-title" }, gettext("The replay")),
      keep(replay),
    ],
  );
}

async function load() {
  /** @type {Api<"League">} */
  const league = await get(`${leaguePath}?season=${number}`);
  const { name, running_season, shots, zones, ending } = league;
  const players = zones.map(({ player }) => player);
  const state = JSON.stringify([session.me?.id, name, running_season, shots, ending, players]);
  if (state !== drawnFor) {
    recap = await get(path);
    draw();
    showReplay(league, await allShots(league));
    drawnFor = state;
  }
  return league;
}

keepLeagueFresh(load, {
  onRefusal: (refusal) => deadEnd(gettext("No recap to show"), refusal),
  restMs: REST_MS,
});
