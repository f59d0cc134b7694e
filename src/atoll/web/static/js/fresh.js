/**
 * Keeps a page true: it shows the hall as it is now, or says that it can't.
 *
 *     const page = keepFresh(async () => {
 *       const league = await get("leagues/7");
 *       patch(root, leaguePage(league));
 *       page.reloadAt(league.next_day);
 *     }, { deadEnd: "This league can't be shown" });
 *
 * `load` fetches and draws, and lets refusals through. It runs at once, and again when:
 * - the socket reconnects;
 * - the person returns to the tab or comes Back, the network returns, or the device wakes;
 * - the time given to `reloadAt` comes;
 * - the account changes, here or elsewhere: a sign-in, a sign-out, a new name or a ban;
 * - anybody is banned or unbanned, or, unless `renames` is false, renamed;
 * - with `feed: true`, one of the player's seats or leagues changes;
 * - the person has done something, through act.js;
 * - the page calls `reload`, as it should on a `changed` frame.
 *
 * Loads never overlap. One that fails for want of the hall is tried again under a notice, and what
 * is on the page stays. After a restore the whole page starts again, and says why (restore.js).
 */

import { redraws } from "./act.js";
import { clearDeadEnd, deadEnd, report } from "./dom.js";
import { onReconnect, serverNow } from "./live.js";
import { createLoader } from "./loader.js";
import { onFeed, onHall, onSession } from "./session.js";
import { onWake } from "./wake.js";

/** Timers stop while a device sleeps, so a long wait is made of short ones. */
const LONGEST_TIMER_MS = 30_000;
/** For a time that has passed here, but not quite yet on the server. */
const SHORTEST_TIMER_MS = 1000;

/**
 * @param {() => unknown} load
 * @param {object} [options]
 * @param {string} [options.deadEnd] On a refusal, the page gives way to this heading and the reason.
 * @param {(refusal: import("./api.js").Refusal) => void} [options.onRefusal] In place of that.
 *   With neither, a toast. A dead end is cleared by the next load that works.
 * @param {boolean} [options.feed]
 * @param {boolean} [options.renames] False where the socket brings new names by itself.
 * @param {number} [options.restMs] The least time between loads, for what changes very often.
 */
export function keepFresh(load, options = {}) {
  const { deadEnd: heading, onRefusal, feed = false, renames = true, restMs } = options;
  let timer = 0;
  let refused = false;
  const loader = createLoader(
    async () => {
      await load();
      if (refused) clearDeadEnd();
      refused = false;
    },
    (refusal) => {
      refused = true;
      if (onRefusal) onRefusal(refusal);
      else if (heading) deadEnd(heading, refusal);
      else report(refusal);
    },
    restMs,
  );
  const { reload } = loader;

  /** Replaces the last such time. @param {number | null} [time] Unix seconds, by the server. */
  function reloadAt(time) {
    clearTimeout(timer);
    if (time == null) return;
    const wait = Math.max(SHORTEST_TIMER_MS, (time - serverNow()) * 1000);
    const check = () => (serverNow() >= time ? reload() : reloadAt(time));
    timer = setTimeout(check, Math.min(wait, LONGEST_TIMER_MS));
  }

  redraws.add(reload);
  onReconnect(reload);
  onWake(reload);
  onSession(reload);
  onHall((renamed) => (renames || !renamed) && reload());
  if (feed) onFeed(reload);

  return {
    /** Settles when the first load has its answer, even if that is a refusal. */
    loaded: reload(),
    reload,
    reloadAt,
    stop() {
      redraws.delete(reload);
      loader.stop();
    },
  };
}
