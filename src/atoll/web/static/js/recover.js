/** Signs in by a one-time code. It waits for a click, so that a link's preview can't spend it. */

import { act } from "./act.js";
import { hallUrl, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { session, signIn } from "./session.js";
import { warnOfSignOut } from "./sign-out-warning.js";

const code = byId("code", HTMLInputElement);
const league = new URLSearchParams(location.search).get("league") ?? "";

// A fragment reaches no server's log; this takes it out of the browser's history too.
function takeCode() {
  if (!location.hash || location.hash === "#main") return;
  code.value = new URLSearchParams(`code=${location.hash.slice(1)}`).get("code") ?? "";
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Api<"Me">} me */
function destination(me) {
  if (/^\d{1,9}$/.test(league)) return `l/${league}`;
  // Somebody who has just been locked out is the likeliest to want a password.
  return me.guest || me.recovered ? "account" : "";
}

byId("code-form").onsubmit = act(async () => {
  const typed = code.value.trim();
  try {
    const me = await signIn("session/code", { code: typed, replaces: session.me?.id });
    // The code is spent, so Back has no use for this page.
    location.replace(hallUrl(destination(me)));
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "company_only") throw error;
    // The code is unspent, and links its account to whoever signs in at the provider.
    await (await import("./company-login.js")).goToProvider({ code: typed, next: "" });
  }
});

warnOfSignOut();
addEventListener("hashchange", takeCode);
takeCode();
