/** Keeps a page about one league true: fresh.js, and a reload whenever the league changes. */

import { keepFresh } from "../fresh.js";
import { watch } from "../live.js";
import { onFeed } from "../session.js";

// A large league is a large fetch, and may change many times a second.
const REST_MS_PER_ZONE = 10;
const RETRY_MS = 3000;

/**
 * @param {() => Promise<Pick<Api<"League">, "id" | "next_day"> & Partial<Pick<Api<"League">, "ending" | "season_ends">> & {zones: unknown[]}>} load Fetches and draws.
 * @param {object} options
 * @param {(refusal: import("../api.js").Refusal) => void} options.onRefusal
 * @param {(frame: Frame) => void} [options.onFrame]
 * @param {() => {season: number, since: number}} [options.shotsAfter] By default, those still to come.
 * @param {number} [options.restMs] The least time between the loads that changes cause.
 */
export function keepLeagueFresh(load, { onRefusal, onFrame, shotsAfter, restMs = 0 }) {
  /** @type {(() => void) | undefined} */
  let unwatch;
  let restUntil = 0;
  let timer = 0;
  let shutOut = false;

  function stopWatching() {
    unwatch?.();
    unwatch = undefined;
  }

  /** @param {Frame} frame */
  function hear(frame) {
    onFrame?.(frame);
    if (frame.type === "messages") return;
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      page.reload();
    }, restUntil - performance.now());
  }

  // If the player is shut out, the load says why. If not, it watches again.
  function retry() {
    stopWatching();
    setTimeout(page.reload, RETRY_MS);
  }

  const page = keepFresh(
    async () => {
      const { id, zones, ending, next_day, season_ends } = await load();
      shutOut = false;
      restUntil = performance.now() + Math.max(restMs, zones.length * REST_MS_PER_ZONE);
      page.reloadAt(ending ? null : (next_day ?? season_ends));
      unwatch ??= watch({ league: id, ...shotsAfter?.() }, hear, retry);
    },
    {
      onRefusal(refusal) {
        shutOut = true;
        stopWatching();
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        onRefusal(refusal);
      },
    },
  );
  // Somebody who is shut out can't watch the league, but their own feed tells of a way back in.
  onFeed(() => shutOut && page.reload());
  return {
    reload: page.reload,
    /** Call from `load`, to start again at `shotsAfter`. */ stopWatching,
  };
}
