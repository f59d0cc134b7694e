/** Signs in by a one-time code. It waits for a click, so that a link's preview can't spend it. */

import { hallUrl } from "./api.js";
import { action, byId } from "./dom.js";
import { session, signIn } from "./session.js";

const code = byId("code", HTMLInputElement);

// A fragment reaches no server's log; this takes it out of the browser's history too.
function takeCode() {
  if (!location.hash || location.hash === "#main") return;
  code.value = new URLSearchParams(`code=${location.hash.slice(1)}`).get("code") ?? "";
  history.replaceState(null, "", location.pathname);
}

if (session.me) {
  const loss = session.me.guest
    ? " That account has no password, so there would be no way back to it."
    : "";
  byId("warning").textContent = `This will sign you out as ${session.me.name}.${loss}`;
  byId("warning").hidden = false;
}

byId("code-form").onsubmit = action(async () => {
  const me = await signIn("session/code", { code: code.value.trim() });
  // Somebody who has just been locked out is the likeliest to want a password.
  location.href = hallUrl(me.guest ? "account" : "");
});

addEventListener("hashchange", takeCode);
takeCode();
