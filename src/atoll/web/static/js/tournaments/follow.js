/** Keeps one tournament's page, or its projector's, true. */

import { get, hallUrl, pathParts } from "../api.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { onReconnect, watch } from "../live.js";
import { onHall, onSession } from "../session.js";

/** A class enters, or finishes its games, within seconds. */
const SETTLE_MS = 300;

/**
 * @param {Record<string, string>} wanted Which round, and how many rows. It is read at each load.
 * @param {(page: Api<"TournamentPage">, link: Api<"TournamentLink">) => void} draw
 */
export function followTournament(wanted, draw) {
  const path = `tournaments/${pathParts()[1]}`;
  /** @type {Api<"TournamentLink"> | undefined} */
  let link;
  let linkIsFresh = false;
  let watching = false;

  async function load() {
    const known = linkIsFresh ? link : undefined;
    link = undefined;
    linkIsFresh = true;
    /** @type {[Api<"TournamentPage">, Api<"TournamentLink">]} */
    const answers = await Promise.all([
      get(`${path}/page?${new URLSearchParams(wanted)}`),
      known ?? get(`${path}/link?root=${encodeURIComponent(hallUrl(""))}`),
    ]);
    link = answers[1];
    if (!watching) watch({ tournament: answers[0].id }, page.reload, askAgain);
    watching = true;
    draw(...answers);
  }

  function askAgain() {
    watching = false;
    page.reloadAt(0);
  }

  const deadEnd = gettext("This tournament can't be shown");
  const page = keepFresh(load, { deadEnd, restMs: SETTLE_MS });
  // The hall may have a new address, as with --lan. In a private one, a link depends on who asks.
  for (const on of [onReconnect, onSession, onHall])
    on(() => {
      linkIsFresh = false;
    });
  return page;
}
