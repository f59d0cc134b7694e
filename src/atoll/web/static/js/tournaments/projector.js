/** A tournament for a whole room to see. It needs nobody at the keyboard. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { celebrate } from "../atoms/confetti.js";
import { byId, el, fill, replaceChanged } from "../dom.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { timeSince, timeUntil } from "../timer.js";
import { setTitle } from "../title.js";
import { count } from "../words.js";
import { followTournament } from "./follow.js";
import { showPodium } from "./podium.js";
import { showTopBoards } from "./top-boards.js";
import { active, describePlan, describeStage, inLastRound, undecided } from "./words.js";

const ROWS = 15;
const PAGE = 2 * ROWS;
const PAGE_MS = 8000;

/** @type {Api<"Tournament"> | undefined} */
let shown;
let page = 0;

/** @param {Api<"Tournament">} tournament @param {Api<"TournamentLink">} link */
function show(tournament, { link, qr_code, local }) {
  const { id, name, state, standings } = tournament;
  const justOver = state === "over" && shown?.state === "playing";
  shown = tournament;
  setTitle(`${name} on the projector`);
  byId("name").textContent = name;
  byId("stage").textContent =
    state === "waiting" ? describePlan(tournament) : describeStage(tournament);
  fill(byId("clock"), clock(tournament));
  byId("clock").classList.toggle("soon", tournament.next_round !== null);
  byId("join").hidden = state === "over" || inLastRound(tournament);
  byId("tie-breaks").textContent = tournament.rounds.length
    ? `Equal points are ranked by ${tournament.tie_breaks.join(", then by ")}.`
    : "";
  byId("address").textContent = link.replace(/^http:\/\//, "").slice(0, -id.length);
  byId("code").textContent = id.toUpperCase();
  byId("qr-code").setAttribute("src", qr_code);
  byId("local-only").hidden = !local;
  byId("ending").textContent = tournament.over === "finished" ? "" : tournament.ending;
  byId("result").hidden = state !== "over";
  showPodium(byId("podium"), tournament);
  const wide = standings.length > ROWS;
  byId("boards").hidden = state !== "playing";
  showTopBoards(byId("boards"), tournament, wide ? 2 : 3);
  showStandings();
  showControls(tournament);
  Object.assign(byId("projector").dataset, { state, wide });
  byId("projector").hidden = false;
  const winners = standings.filter(({ place, points }) => place === 1 && points);
  if (justOver && winners.length === 1)
    celebrate(byId("podium"), 3, `${winners[0].player.name} wins`);
}

/** @param {Api<"Tournament">} tournament */
function clock(tournament) {
  const { state, next_round, round_began, paused, rounds } = tournament;
  const left = undecided(tournament).length;
  const small = (/** @type {string} */ words) => el("small", {}, words);
  if (state === "waiting") return [count(active(tournament).length, "player")];
  if (state === "over") return [];
  if (next_round !== null) return [small(`Round ${rounds.length + 1} in`), timeUntil(next_round)];
  if (!left) return [paused && "Paused"];
  const words = `${count(left, "game")} left${paused ? ", then a pause" : ""}`;
  return [small(words), timeSince(round_began ?? 0)];
}

function showStandings() {
  if (!shown) return;
  const { standings, rounds } = shown;
  const scored = standings.some(({ points }) => points);
  const pages = Math.ceil(standings.length / PAGE) || 1;
  page %= pages;
  // Before the start the newest come first, since each looks for their own name.
  const all = rounds.length ? standings : [...standings].reverse();
  const rows = all
    .slice(page * PAGE, (page + 1) * PAGE)
    .map(({ place, player, points, out }) =>
      el(
        "li",
        { class: out && "out" },
        scored && el("span", { class: "place", "data-place": place }, place),
        el("bdi", {}, player.name),
        rounds.length > 0 && el("b", {}, points),
      ),
    );
  const columns = standings.length > ROWS ? 2 : 1;
  const tall = pages > 1 ? ROWS : Math.max(8, Math.ceil(rows.length / columns));
  byId("standings").style.setProperty("--rows", `${tall}`);
  replaceChanged(byId("standings"), rows);
  byId("standings-title").textContent = rounds.length ? "Standings" : "Who's in";
  byId("page").textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
}

/** The organiser's one screen may be the projector. @param {Api<"Tournament">} tournament */
function showControls(tournament) {
  const { id, state, paused, organiser } = tournament;
  const ready = state === "waiting" ? active(tournament).length > 1 : paused;
  const what = paused ? "resume_tournament" : "start_tournament";
  byId("go").hidden = !ready || organiser.id !== session.me?.id;
  byId("go").textContent = paused ? "Resume" : "Start";
  byId("go").onclick = act(() => command({ do: what, tournament: id }));
  byId("back", HTMLAnchorElement).href = hallUrl(`c/${id}`);
}

/** Or the computer would dim its screen in mid-round. Browsers allow it only over HTTPS and on localhost. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

followTournament(show);
setInterval(() => {
  page++;
  showStandings();
}, PAGE_MS);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
