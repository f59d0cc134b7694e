/**
 * What happened while the player wasn't looking. A shot is marked read only once they have been
 * shown it: as it landed, or in the news.
 */

import { get, hallUrl, Refusal } from "../api.js";
import { byId, el, icon, report } from "../dom.js";
import { gettext, ngettext } from "../language.js";
import { command } from "../live.js";
import { isLooking, onReturn } from "./attention.js";
import { shotList } from "./shot-log.js";

const READING_MS = 1500;
const REST_MS = 2000;

/** @param {Api<"News">} news @param {Api<"League">} league @param {number} me @param {() => void} close */
function newsCard({ finished_season, text, shots, at_me }, league, me, close) {
  const replay = hallUrl(`l/${league.id}/seasons/${finished_season}`);
  const which =
    shots.length < at_me.shots
      ? ngettext("The latest {count} at you", "The latest {count} at you", shots.length)
      : gettext("Who fired at you");
  return el(
    "section",
    { id: "news", class: "notice news", "aria-labelledby": "news-title" },
    el(
      "div",
      { class: "grow" },
      el("h2", { id: "news-title" }, gettext("Since your last visit")),
      finished_season &&
        el(
          "p",
          {},
          gettext("Season {number} is over.", { number: finished_season }),
          " ",
          el("a", { href: replay }, gettext("See who won")),
        ),
      text && el("p", {}, text),
      shots.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, which),
          shotList({ "aria-label": gettext("Shots at you") }, shots, me),
        ),
    ),
    el(
      "button",
      { class: "icon-button", "aria-label": gettext("Close the news"), onclick: close },
      icon("close"),
    ),
  );
}

/**
 * @param {() => {league: Api<"League">, log: Api<"Shot">[], me?: number}} page What is drawn now.
 * @param {() => void} redraw
 */
export function mountNews(page, redraw) {
  /** What is up. With nothing new, it stays up. @type {Api<"News"> | undefined} */
  let told;
  /** How far this player has been shown, in the news or the log. */
  let shown = { me: 0, season: 0, shots: 0 };
  /** Whether the news is to be asked for before anything more is marked read. */
  let behind = true;
  let resultSeen = 0;
  let fetching = false;
  const mark = pacedMarks();

  /** @param {Api<"League">} league @param {number} me */
  async function catchUp(league, me) {
    behind = false;
    fetching = true;
    let rest = isLooking() ? 0 : REST_MS;
    try {
      await mark.flush();
      /** @type {Api<"News">} */
      const news = await get(`leagues/${league.id}/news?at_me=true`);
      const text = league.zones.some(({ player }) => player.id === me) ? news.text : "";
      const finished_season = news.finished_season === resultSeen ? null : news.finished_season;
      if (shown.me !== me || shown.season !== league.season) told = undefined;
      if (!news.first_time && (text || finished_season)) told = { ...news, text, finished_season };
      shown = { me, season: league.season, shots: league.shots };
      redraw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [behind, rest] = [true, REST_MS];
    }
    setTimeout(() => {
      fetching = false;
      update();
    }, rest);
  }

  async function update() {
    const { league, log, me = 0 } = page();
    const same = shown.me === me && shown.season === league.season;
    if (league.ending) resultSeen = league.season;
    if (!me || league.ending || fetching || document.hidden) return;

    const latest = Math.max(league.shots, log.at(-1)?.n ?? 0);
    const undone = latest < shown.shots;
    const scrolledPast = log.length > 0 && log[0].n > shown.shots + 1;
    const unwatched = !isLooking() && league.shots > shown.shots;
    if (undone) told = undefined;
    if (behind || !same || undone || unwatched || (scrolledPast && league.shots > shown.shots))
      return catchUp(league, me);
    if (!isLooking()) return;
    for (const { n } of log) if (n === shown.shots + 1) shown.shots = n;
    mark.soon(league.id, shown, () => page().me === me);
  }

  onReturn(() => {
    behind = true;
    update();
  });

  function close() {
    told = undefined;
    redraw();
    byId("main").focus({ preventScroll: true });
  }

  return {
    /** Call it after each drawing. */
    update,
    card() {
      const { league, me = 0 } = page();
      const theirs = shown.me === me && shown.season === league.season && !league.ending;
      return theirs && told && newsCard(told, league, me, close);
    },
  };
}

/** Sends the latest bookmark at once, but no more often than `READING_MS`. */
function pacedMarks() {
  let latest = "";
  let timer = 0;
  let due = 0;
  /** @type {(() => Promise<unknown>) | undefined} */
  let waiting;
  /** @type {Promise<unknown>} */
  let sent = Promise.resolve();

  function flush() {
    clearTimeout(timer);
    if (waiting) [sent, due] = [waiting(), Date.now() + READING_MS];
    waiting = undefined;
    return sent;
  }

  return {
    flush,
    /** @param {number} league @param {{me: number, season: number, shots: number}} to @param {() => boolean} stillTheirs */
    soon(league, { me, season, shots }, stillTheirs) {
      if (latest === `${me} ${season} ${shots}`) return;
      latest = `${me} ${season} ${shots}`;
      waiting = async () =>
        stillTheirs() && command({ do: "mark_read", league, season, shots }).catch(report);
      clearTimeout(timer);
      timer = setTimeout(flush, Math.max(0, due - Date.now()));
    },
  };
}
