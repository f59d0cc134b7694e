/** A restore from a backup undoes play, so nothing that a page holds from before may be used. */

import { hallUrl } from "./api.js";
import { gettext } from "./language.js";
import { showNotice } from "./notices.js";
import { recall, remember } from "./preferences.js";

const LAST_SEEN = `epoch-${hallUrl("")}`;
const RESTORED = gettext(
  "The operator has restored this hall from a backup. Any moves, shots and messages since that backup are undone.",
);

/** @type {string | undefined} */
let known;

/**
 * Whether this is the database that the page began with. If not, the page is loaded afresh.
 * @param {string} epoch From `hello` or the session.
 */
export function checkEpoch(epoch) {
  if (known === undefined) {
    known = epoch;
    // The mark in `history` is for a second tab, which finds that the first has noted the epoch.
    const before = history.state?.epoch ?? recall(LAST_SEEN) ?? epoch;
    if (epoch && before !== epoch) showNotice("restored", RESTORED);
    if (history.state?.epoch !== undefined) history.replaceState(null, "");
    remember(LAST_SEEN, epoch);
  }
  if (epoch === known) return true;
  history.replaceState({ epoch: known }, "");
  location.reload();
  return false;
}
