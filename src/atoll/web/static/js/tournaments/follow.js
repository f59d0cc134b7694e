/** Keeps one tournament's page, or its projector's, true. */

import { get, hallUrl, pathParts } from "../api.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { onReconnect, watch } from "../live.js";
import { onHall, onSession } from "../session.js";

/**
 * A row that is as it was comes as its index in the list before.
 * @param {Api<"TournamentPage">} before @param {Record<string, any>} changes
 * @returns {Api<"TournamentPage">}
 */
function changed(before, changes) {
  /** @param {any[]} rows @param {unknown[]} [old] */
  const whole = (rows, old) => rows.map((row) => (typeof row === "number" ? old?.[row] : row));
  const { round, standings } = changes;
  if (round) round.games = whole(round.games, before?.round?.games);
  if (standings) standings.rows = whole(standings.rows, before?.standings.rows);
  return { ...before, ...changes };
}

/**
 * The socket brings each change, so a result makes nobody fetch anything.
 * @param {Record<string, string>} wanted Which round, and how many rows. It is read at each load.
 * @param {(page: Api<"TournamentPage">, link: Api<"TournamentLink">) => void} draw
 */
export function followTournament(wanted, draw) {
  const path = `tournaments/${pathParts()[1]}`;
  /** @type {Api<"TournamentLink"> | undefined} */
  let link;
  let linkIsFresh = false;
  /** As the socket has it. @type {Api<"TournamentPage">} */
  let pushed;
  /** The `n` of the latest drawn, since a fetch and a frame may overtake each other. */
  let drawn = 0;
  /** The query that is being watched. @type {string | undefined} */
  let watched;
  let stopWatching = () => {};

  /** @param {Api<"TournamentPage">} latest */
  function show(latest) {
    if (!link || latest.n < drawn) return;
    drawn = latest.n;
    draw(latest, link);
  }

  /** @param {Frame} frame */
  function hear(frame) {
    if (frame.type !== "tournament") return;
    if (!frame.changes) return askAgain();
    pushed = changed(pushed, frame.changes);
    show(pushed);
  }

  async function load() {
    const known = linkIsFresh ? link : undefined;
    linkIsFresh = true;
    const query = `${new URLSearchParams(wanted)}`;
    const [round, rows] = [Number(wanted.round ?? 0), Number(wanted.rows ?? 0)];
    /** @type {[Api<"TournamentPage">, Api<"TournamentLink">]} */
    const answers = await Promise.all([
      get(`${path}/page?${query}`),
      known ?? get(`${path}/link?root=${encodeURIComponent(hallUrl(""))}`),
    ]).catch((error) => {
      linkIsFresh = false;
      throw error;
    });
    link = answers[1];
    if (watched !== query) {
      stopWatching();
      stopWatching = watch({ tournament: answers[0].id, page: true, round, rows }, hear, askAgain);
    }
    watched = query;
    show(answers[0]);
  }

  function askAgain() {
    watched = undefined;
    page.reloadAt(0);
  }

  const deadEnd = gettext("This tournament can't be shown");
  const page = keepFresh(load, { deadEnd, renames: false });
  // The hall may have a new address, as with --lan. In a private one, a link depends on who asks.
  const forgetLink = () => {
    linkIsFresh = false;
  };
  onReconnect(forgetLink);
  onSession(forgetLink);
  onHall((renamed) => renamed || forgetLink());
  return page;
}
