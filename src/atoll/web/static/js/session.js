/**
 * Who is playing in this browser, kept up to date. Importing it waits until that is known.
 * Only one of a page's script tags may lead here: Safari doesn't make a second one wait.
 */

import { act } from "./act.js";
import { get, hallUrl, pathParts, post, Refusal, request } from "./api.js";
import { byId, el } from "./dom.js";
import { followInbox } from "./inbox.js";
import { gettext, language, pgettext } from "./language.js";
import { actAs, onHello, onReconnect, setClock, watch } from "./live.js";
import { createLoader } from "./loader.js";
import { showNotice } from "./notices.js";
import { forgetEach, onRemembered, recall, remember } from "./preferences.js";
import { checkEpoch } from "./restore.js";
import { onWake } from "./wake.js";

/** Written only so that this browser's other tabs look again. */
const ACCOUNT_CHANGED = "account-changed";
/** Whose drafts and choices this browser holds. */
const LAST_PLAYER = `player-${hallUrl("")}`;
/** What belongs to the device, and says nothing of who used it. */
const OF_THE_DEVICE = /^(theme$|sound$|last-tap$|account-changed$|epoch-)/;

export const session = /** @type {Api<"Session">} */ ({});

/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Set<() => void>} */
const feedListeners = new Set();
/** @type {Set<(renamed: boolean) => void>} */
const hallListeners = new Set();
let stopFeed = () => {};
/** @type {Promise<typeof import("./atoms/seek-notice.js")> | undefined} */
let seekNotice;
/** Counts this tab's own changes, since an answer that was asked for before one is out of date. */
let changes = 0;
let unreachedLanguage = "";

/** Calls `listener` after each sign-in, sign-out, ban or change to `session.me`. @param {() => void} listener */
export function onSession(listener) {
  listeners.add(listener);
}

/** Calls `listener` when the player's account, seats or leagues change. @param {() => void} listener */
export function onFeed(listener) {
  feedListeners.add(listener);
}

/**
 * Calls `listener` when anybody is renamed, banned or unbanned, or a setting of the hall changes.
 * @param {(renamed: boolean) => void} listener Is told whether only names have changed.
 */
export function onHall(listener) {
  hallListeners.add(listener);
}

/** Whether the hall is private, and this page is not for this browser to see. */
export function isKeptOut() {
  if (session.me || session.registration_open) return false;
  return pathParts().join("/").toLowerCase() !== `c/${session.projector}/projector`;
}

/** What pages are drawn from. @param {Api<"Session">} of */
const summary = (of) =>
  JSON.stringify([
    of.me,
    of.banned,
    of.registration_open,
    of.company_login,
    of.ssh_port,
    of.free_names,
  ]);

/** The scripts come in one language, so another needs the page afresh. @param {string | null} [code] */
function speak(code) {
  if (!code || code === language) return;
  // A hall that is too slow to tell whose page it is would otherwise send it round and round.
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (!session.language && load?.type === "reload") unreachedLanguage = code;
  if (code !== unreachedLanguage) location.reload();
}

/** @param {Partial<Api<"Session">>} news */
function update(news) {
  speak(news.language ?? news.me?.language);
  const before = { ...session };
  const { me, banned } = Object.assign(session, news);
  if (summary(session) === summary(before)) return;
  byId("account-name").textContent =
    me?.name ?? (banned ? gettext("Banned") : pgettext("short", "Sign in"));
  byId("account-link").title = me?.name ?? "";
  const mayLook = session.registration_open ? gettext("You can look, but not play.") : "";
  const ban = banned && `${banned} ${mayLook}`;
  showNotice("banned", ban, { dismissible: false });
  showLaterSignIn(me?.later_sign_in);
  if (me || banned) showNotice("signed-out", null);
  if (!banned) forgetLastPlayer();
  if (me?.id !== before.me?.id) followAccount();
  for (const listener of listeners) listener();
}

/** Leaves nothing of whoever was here before, however their sign-in ended. */
function forgetLastPlayer() {
  if (session.company_login?.lapsed) return; // They are likely to sign in again in a moment.
  const [last, present] = [recall(LAST_PLAYER), session.me ? `${session.me.id}` : null];
  if (last && last !== present) {
    if (recall(`push-${hallUrl("")}`))
      import("./push.js").then((push) => push.forgetDevice()).catch(() => {});
    // A name that holds an address may be another hall's, on the same host.
    forgetEach((name) => !OF_THE_DEVICE.test(name) && (!name.includes("://") || isOwn(name)));
  }
  remember(LAST_PLAYER, present);
}

/** @param {string} name */
const isOwn = (name) => name.endsWith(hallUrl(""));

/** @param {Api<"LaterSignIn"> | null} [later] */
function showLaterSignIn(later) {
  /** @param {string} label @param {"DELETE" | "POST"} method @param {string} path */
  const button = (label, method, path) => {
    const onclick = act(async () => changeTo(await request(method, path)));
    return el("button", { class: "small", type: "button", onclick }, label);
  };
  const buttons = [button(gettext("End it"), "DELETE", "me/later-sign-ins")];
  if (later?.may_keep)
    buttons.push(button(gettext("That was me"), "POST", "me/later-sign-ins/keep"));
  showNotice("later-sign-in", later?.text ?? null, { dismissible: false, buttons });
}

/** Moves the socket to the present cookie. */
function followAccount() {
  actAs(session.me?.id);
  stopFeed();
  stopFeed = session.me ? watch({ feed: true }, readFeed, checkSession) : () => {};
  followInbox(!!session.me);
  // If this fails, the puzzles' page tries again.
  if (session.me && recall(`nameless-puzzles-${hallUrl("")}`))
    import("./puzzles/nameless.js").then((puzzles) => puzzles.countLines()).catch(() => {});
  showSeek(null);
}

/** @param {Frame} frame */
function readFeed(frame) {
  if (frame.type !== "feed" || frame.me.id !== session.me?.id) return;
  update({ me: frame.me });
  showSeek(frame.seeking);
  for (const listener of feedListeners) listener();
}

/** @param {Api<"Terms"> | null} seeking */
function showSeek(seeking) {
  if (seeking) seekNotice ??= import("./atoms/seek-notice.js");
  seekNotice?.then((notice) => notice.showSeek(seeking));
}

/** Asks the hall once. Throws a Refusal if it doesn't say. */
export async function readSession() {
  const asked = changes;
  /** @type {Api<"Session">} */
  const answer = await get("session").catch((refusal) => {
    // Even a stranger gets an answer, so a refusal is some proxy's, and may pass.
    throw new Refusal("unavailable", refusal.message);
  });
  if (!checkEpoch(answer.epoch) || asked !== changes) return;
  setClock(answer.now);
  if (session.me && !answer.me && !answer.banned)
    showNotice(
      "signed-out",
      gettext("You are no longer signed in as {name}.", { name: session.me.name }),
    );
  update(answer);
  if (isKeptOut() && !("public" in document.body.dataset)) {
    // The names go at once, even if the page that takes this one's place is slow to come.
    document.body.style.visibility = "hidden";
    location.reload();
  }
}

const checkSession = createLoader(readSession, () => {}).reload;

/** @param {Api<"Me"> | null} me */
export function changeTo(me) {
  changes++;
  update({ me, banned: null });
  remember(ACCOUNT_CHANGED, `${Math.random()}`);
}

/**
 * @param {"players" | "session" | "session/code" | "operator/claim"} path A new player, a password, or a code.
 * @param {object} body
 */
export async function signIn(path, body) {
  /** @type {Api<"SignedIn">} */
  const { me } = await post(path, body).catch(async (refusal) => {
    // Another tab got there first, or the answer to an earlier try was lost.
    if (["signed_in", "banned"].includes(refusal.code)) await readSession();
    throw refusal;
  });
  if (me.id === session.me?.id) followAccount();
  changeTo(me);
  return me;
}

/** @param {boolean} [forGood] End all that leads to a guest's account. */
export async function signOut(forGood = false) {
  await request("DELETE", forGood ? "session?for_good=true" : "session");
  changeTo(null);
  // The hall may have closed to new players meanwhile.
  checkSession();
}

/** @param {number} player Whom the page shows. */
export async function deleteAccount(player) {
  await request("DELETE", `me?player=${player}`);
  await signOut();
  showNotice("signed-out", null);
}

/** @param {string} password @param {string} [current] */
export async function setPassword(password, current) {
  changeTo(await request("PUT", "me/password", { password, current }));
}

/** @param {string} name @param {number | ""} [player] */
const keyFor = (name, player = session.me?.id ?? "") => `${name}-${player}-${hallUrl("")}`;

/**
 * Keeps a draft or a bookmark in this browser, for this player alone, until the hall is restored.
 * @param {string} name @param {unknown} value Anything that JSON can hold. Null forgets it.
 */
export function rememberForPlayer(name, value) {
  remember(keyFor(name), value == null ? null : JSON.stringify([session.epoch, value]));
}

/** Forgets what was kept before the player had a name. @param {string} name */
export const forgetForStranger = (name) => remember(keyFor(name, ""), null);

/** @param {string} name @returns {any} Null if there is none. */
export function recallForPlayer(name) {
  const [epoch, value] = JSON.parse(recall(keyFor(name)) ?? "[]");
  return epoch === session.epoch ? value : null;
}

// Back brings a page from the browser's memory, as the last player saw it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !session.me || recall(LAST_PLAYER) === `${session.me.id}`) return;
  document.body.replaceChildren();
  location.reload();
});
onWake(checkSession);
onReconnect(checkSession);
onRemembered(ACCOUNT_CHANGED, async () => {
  const before = session.me?.id;
  await checkSession();
  // The same player may have a new cookie.
  if (session.me?.id === before) followAccount();
});
onHello((me) => me?.id === session.me?.id || checkSession());
await checkSession();
watch({ hall: true }, (frame) => {
  const renamed = "renamed" in frame;
  if (!session.me && !renamed) checkSession();
  for (const listener of hallListeners) listener(renamed);
});

if (recall(`push-${hallUrl("")}`) || matchMedia("(display-mode: standalone)").matches)
  import("./push.js").then((push) => push.keepWorking(session.me?.id));
