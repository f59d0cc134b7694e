/** Keeps a league up to date, and hands over its shots at a pace that the eye can follow. */

import { get } from "../api.js";
import { reducedMotion } from "../preferences.js";
import { leaguePath, showRefusal } from "./league-access.js";
import { keepLeagueFresh } from "./league-watch.js";
import { LOG_LENGTH } from "./shot-log.js";
import { isOn, marked } from "./squares.js";

const SHOT_GAP_MS = 280;
const LONGEST_BACKLOG = 16;

/**
 * @typedef {object} Handlers
 * @property {() => void} onChange
 * @property {(shot: Api<"Shot">) => void} onShot
 * @property {(messages: Api<"Message">[]) => void} onMessages
 */
/** @typedef {ReturnType<typeof followLeague>} Feed */

/** With the zones that it left out. @param {Api<"League">} fresh @param {Api<"League">} known */
function completed(fresh, known) {
  const changed = new Map(fresh.zones.map((zone) => [zone.player.id, zone]));
  const zones = known.zones.map((zone) => changed.get(zone.player.id) ?? zone);
  const scores = zones.map(({ score }) => score).sort((a, b) => b - a);
  const placed = zones.map((zone) => ({ ...zone, place: scores.indexOf(zone.score) + 1 }));
  return { ...fresh, zones: placed };
}

/** A battle's page opens on its result, until the viewer has a fleet for the rematch. @param {Api<"ShownLeague">} shown */
function lastBattleIfOver(shown) {
  const { battle, season, no_joining } = shown.league;
  const over = battle?.round === 0 && season > 1 && no_joining?.error !== "fleet_fixed";
  return over ? get(`${leaguePath}/page?season=${season - 1}`) : shown;
}

/** @typedef {Api<"League"> & {page: Api<"LeaguePage">}} LeagueView */

/** @param {(first: LeagueView) => Promise<Handlers>} open Called once the league can be shown. */
export function followLeague(open) {
  /** @type {LeagueView} */
  let league;
  /** @type {Handlers} */
  let page;
  /** @type {Api<"Shot">[]} */
  let log = [];
  /** Fired, but not shown yet. @type {Api<"Shot">[]} */
  let backlog = [];
  /** The latest shot before which none is missing. */
  let heard = 0;
  /** The answer to one's latest shot, which a fetch under way doesn't know of. */
  let own = { season: 0, n: 0, shots_left: 0 };
  let pacing = 0;
  let drawing = 0;
  /** The page stays with one season, so that its end is seen, until the player moves on. */
  let left = 0;
  let refused = false;

  /** @returns {Promise<Api<"ShownLeague">>} */
  async function fetchLeague() {
    const path = `${leaguePath}/page`;
    if (!league) return get(path).then(lastBattleIfOver);
    if (league.season === left) return get(path);
    // The operator can take back a season that a wrong clock began.
    return get(`${path}?season=${league.season}&known=${league.version}`).catch((refusal) =>
      refusal.status === 404 ? get(path) : Promise.reject(refusal),
    );
  }

  async function load() {
    const leaving = left;
    const shown = await fetchLeague();
    const whole = shown.league.partial ? completed(shown.league, league) : shown.league;
    const fresh = { ...whole, page: shown.page };
    if (fresh.season !== league?.season || fresh.shots > heard + LOG_LENGTH) {
      const since = Math.max(0, fresh.shots - LOG_LENGTH);
      /** @type {Api<"Shot">[]} */
      const latest =
        shown.latest ?? (await get(`${leaguePath}/shots?season=${fresh.season}&since=${since}`));
      log = latest.slice(-LOG_LENGTH);
      [backlog, heard] = [[], log.at(-1)?.n ?? 0];
      watching.stopWatching();
    } else if (shown.latest) {
      // A name, the viewer or the points of a shot may have changed.
      const retold = new Map(shown.latest.map((shot) => [shot.n, shot]));
      [log, backlog] = [log, backlog].map((shots) =>
        shots.map((shot) => retold.get(shot.n) ?? shot),
      );
    }
    if (left === leaving) left = 0;
    [league, refused] = [fresh, false];
    page ??= await open(fresh);
    page.onChange();
    return fresh;
  }

  /** @param {Frame} frame */
  function onFrame(frame) {
    if (frame.type === "messages") page.onMessages(frame.messages);
    if (frame.type !== "shot") return;
    if (frame.shot.season === league.season && frame.shot.n === heard + 1) heard++;
    if (!isNew(frame.shot)) return;
    backlog.push(frame.shot);
    if (!pacing) pace();
  }

  /** @param {Api<"Shot">} shot */
  function show(shot) {
    backlog = backlog.filter(({ n }) => n !== shot.n);
    if (!isNew(shot)) return;
    log = [...log, shot].sort((a, b) => a.n - b.n).slice(-LOG_LENGTH);
    // A catch-up brings hundreds at once, and one drawing will do for them all.
    if (!drawing) {
      drawing = setTimeout(() => {
        drawing = 0;
        page.onChange();
      }, league.zones.length / 2);
    }
    page.onShot(shot);
  }

  /** @param {Api<"Shot">} shot */
  const isNew = (shot) => shot.season === league.season && !log.some(({ n }) => n === shot.n);

  function pace() {
    const hurried = reducedMotion() || document.hidden;
    while (backlog.length > (hurried ? 0 : LONGEST_BACKLOG)) show(backlog[0]);
    pacing = backlog.length && setTimeout(pace, SHOT_GAP_MS);
    if (backlog.length) show(backlog[0]);
  }

  const watching = keepLeagueFresh(load, {
    onFrame,
    shotsAfter: () => ({ season: league.season, since: heard }),
    onRefusal(refusal) {
      [backlog, refused] = [[], true];
      showRefusal(refusal);
    },
  });

  return {
    /** The league as it is to be drawn: with each shot that was shown, and none still to come. */
    view() {
      const early = log.filter(({ n }) => n > league.shots);
      const zones = league.zones.map((zone) =>
        [...early, ...backlog]
          .filter((shot) => isOn(zone, shot))
          .reduce((drawn, shot) => marked(drawn, shot, !backlog.includes(shot)), zone),
      );
      const ahead = own.season === league.season && own.n > league.shots;
      return { ...league, zones, shots_left: (ahead ? own : league).shots_left };
    },
    zones: () => league.zones,
    log: () => log,
    isRefused: () => refused,
    reload: watching.reload,
    /** One's own shot doesn't wait its turn. @param {Api<"Done">} done */
    fired({ shot, shots_left = 0 }) {
      if (!shot) return;
      own = { ...shot, shots_left };
      if (isNew(shot)) show(shot);
      else page.onChange();
    },
    /** Moves on to the running season. */
    advance() {
      left = league.season;
      return watching.reload();
    },
  };
}
