/** Signs a pupil in by their card: at once if it was scanned, or else by its typed code. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId } from "../dom.js";
import { session, signIn } from "../session.js";
import { warnOfSignOut } from "../sign-out-warning.js";

const form = byId("card-form", HTMLFormElement);
/** The long code of a card that was scanned. It is never shown. */
let scanned = "";

function takeScan() {
  if (!location.hash || location.hash === "#main") return;
  scanned = location.hash.slice(1);
  // Or Back would sign the next pupil in as this one.
  history.replaceState(null, "", location.pathname);
  form.code.required = false;
  // A guest would lose their account by it, so they are asked first.
  if (!session.me?.guest) form.dispatchEvent(new Event("submit", { cancelable: true }));
}

form.onsubmit = act(async () => {
  await signIn("session/code", { code: form.code.value || scanned, replaces: session.me?.id });
  form.reset();
  // A pupil who was on the way into a tournament goes on there.
  const [from] = document.referrer.split(/[?#]/);
  location.replace(!scanned && from.startsWith(hallUrl("c/")) ? from : hallUrl(""));
});

warnOfSignOut();
addEventListener("hashchange", takeScan);
takeScan();
