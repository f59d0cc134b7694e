/** Runs a load when asked: one at a time, and again until the hall answers. Pages use fresh.js. */

import { Refusal } from "./api.js";
import { gettext } from "./language.js";
import { showTrouble } from "./notices.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/**
 * @param {() => unknown} load
 * @param {(refusal: Refusal) => void} onRefusal For a refusal that trying again would not cure.
 * @param {number} [restMs] The least time between one load's end and the next one's start.
 */
export function createLoader(load, onRefusal, restMs = 0) {
  /** Those who wait for a load that has yet to begin. @type {(() => void)[]} */
  let waiting = [];
  let running = false;
  let stopped = false;
  let retryNow = () => {};

  /** Whether the hall answered. */
  async function attempt() {
    try {
      await load();
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      else if (error.temporary) return false;
      else if (!stopped) onRefusal(error);
    }
    return true;
  }

  async function run() {
    try {
      for (let failures = 0; waiting.length && !stopped; ) {
        const served = waiting;
        waiting = [];
        const answered = await attempt();
        showTrouble(run, answered || stopped ? "" : gettext("Can't reach the hall. Trying again…"));
        if (answered) {
          failures = 0;
          for (const resolve of served) resolve();
          if (restMs) await new Promise((rested) => setTimeout(rested, restMs));
        } else {
          waiting.push(...served);
          const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
          await new Promise((retry) => {
            retryNow = () => retry(null);
            setTimeout(retry, wait);
          });
        }
      }
    } finally {
      running = false;
    }
  }

  return {
    /** @returns {Promise<void>} Settles once a load that began after this call has its answer. */
    reload() {
      retryNow();
      // Reasons come in bunches, such as Back and the tab being shown. One load does for them all.
      if (!running) setTimeout(run);
      running = true;
      return new Promise((resolve) => waiting.push(resolve));
    },
    stop() {
      stopped = true;
      showTrouble(run);
    },
  };
}
