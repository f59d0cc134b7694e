/** The page's one socket. It opens on first use, and reconnects by itself. */

import { apiUrl, Refusal } from "./api.js";
import { report } from "./dom.js";
import { gettext } from "./language.js";
import { showTrouble } from "./notices.js";
import { checkEpoch } from "./restore.js";
import { onWake } from "./wake.js";

/**
 * A table, a league, a tournament, who is online, the hall's names or results, the player's feed or inbox, or else the lobby.
 * @typedef {{table?: string, league?: number, tournament?: string, online?: boolean, hall?: boolean, results?: boolean, feed?: boolean, inbox?: boolean, season?: number, since?: number, present?: boolean, page?: boolean, round?: number, rows?: number}} Subject
 * @typedef {{subject: Subject, onFrame: (frame: Frame) => void, onRefusal: (refusal: Refusal) => void}} Watch
 * @typedef {{text: string, resend: boolean, player?: number, resolve: (done: Api<"Done">) => void, reject: (refusal: Refusal) => void}} Pending
 */

const QUIET_MS = 10_000;
const ANSWER_TIMEOUT_MS = 6000;
/** After sleep or a change of network the socket is likely dead, so it gets less time. */
const WAKE_TIMEOUT_MS = 2000;
const HANDSHAKE_TIMEOUT_MS = 3000;
const LONGEST_HANDSHAKE_MS = 10_000;
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = 1000;
const HIDDEN_UNTIL_AWAY_MS = 60_000;
const SIGNED_OUT = 4401;
const TOO_MANY = 4429;
/** The subjects of which there is only one. Their frames have the same names. */
const FLAGS = ["feed", "inbox", "online", "hall", "results"];

/** @type {Map<string, Pending>} */
const pending = new Map();
/** @type {Set<Watch>} */
const watches = new Set();
/** @type {Set<(me: Api<"Person"> | null) => void>} */
const helloListeners = new Set();
/** @type {Set<() => void>} */
const reconnectListeners = new Set();
/** Whom the page takes the player to be. @type {number | undefined} */
let player;
/** @type {WebSocket | null} */
let socket = null;
let started = false;
let ready = false;
let failures = 0;
/** Whether the page may have missed something for want of a socket. */
let interrupted = false;
let clockOffset = 0;
// The one thing due next: a ping, giving up on an answer, or another try at connecting.
let timer = 0;
let awaiting = false;
/** Whether the page has been hidden so long that its player no longer counts as at its table. */
let away = false;
let awayTimer = 0;

/** Unix seconds on the server's clock, which this device's may be far from. */
export const serverNow = () => Date.now() / 1000 + clockOffset;

/** @param {number} now As the server has just said. */
export function setClock(now) {
  clockOffset = now - Date.now() / 1000;
}

/**
 * Sends a command, again after each reconnect until it is answered. Its id makes it count once.
 * @param {Command} body
 * @returns {Promise<Api<"Done">>} Rejects with a Refusal.
 */
export function command(body) {
  const answer = send(body, true);
  if (ready) expectAnswer();
  return answer;
}

/**
 * Follows a subject, resuming after its last event whenever the connection is restored.
 * @param {Subject} subject
 * @param {Watch["onFrame"]} onFrame
 * @param {Watch["onRefusal"]} [onRefusal]
 * @returns {() => void} Stops following.
 */
export function watch(subject, onFrame, onRefusal = report) {
  const entry = { subject: { ...subject }, onFrame, onRefusal };
  watches.add(entry);
  if (ready) subscribe(entry);
  else if (!started) connect();
  return () => {
    if (watches.delete(entry) && ready) send({ do: "unwatch", ...subject }).catch(report);
  };
}

/** Tells `listener` whose socket it is, each time one opens. @param {(me: Api<"Person"> | null) => void} listener */
export function onHello(listener) {
  helloListeners.add(listener);
}

/** Calls `listener` when a socket opens after one was lost. @param {() => void} listener */
export function onReconnect(listener) {
  reconnectListeners.add(listener);
}

/** A socket belongs to the account that opened it, so another needs a new one. @param {number} [id] */
export function actAs(id) {
  player = id;
  if (started) connect();
}

/**
 * @param {object} body @param {boolean} [resend] Whether it outlives this connection.
 * @returns {Promise<Api<"Done">>}
 */
function send(body, resend = false) {
  // Plain HTTP has no crypto.randomUUID.
  const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
  const text = JSON.stringify({ ...body, id });
  return new Promise((resolve, reject) => {
    pending.set(id, { text, resend, player, resolve, reject });
    if (ready) socket?.send(text);
    else if (!started) connect();
  });
}

/** @param {Watch} entry */
function subscribe(entry) {
  const absent = away && entry.subject.table ? { present: false } : {};
  send({ do: "watch", ...entry.subject, ...absent }).catch((refusal) => {
    watches.delete(entry);
    entry.onRefusal(refusal);
  });
}

/** A forgotten tab goes on following its table, but must not hold back its player's reminders. */
function noteVisibility() {
  clearTimeout(awayTimer);
  if (document.hidden) awayTimer = setTimeout(() => setAway(true), HIDDEN_UNTIL_AWAY_MS);
  else setAway(false);
}

/** @param {boolean} now */
function setAway(now) {
  if (away === now) return;
  away = now;
  for (const entry of ready ? watches : [])
    if (entry.subject.table && entry.subject.present !== false) subscribe(entry);
}

document.addEventListener("visibilitychange", noteVisibility);
noteVisibility();

function disconnect() {
  ready = false;
  for (const [id, { resend }] of pending) if (!resend) pending.delete(id);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  // Even in mid-handshake: a browser starts no other to the same host until that one has ended.
  socket.close();
  socket = null;
}

function connect() {
  started = true;
  disconnect();
  socket = new WebSocket(apiUrl("socket").replace(/^http/, "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = ({ code }) => {
    interrupted = true;
    if (code === SIGNED_OUT && ready) connect();
    else if (code === TOO_MANY)
      lost(gettext("Too many pages are open on this hall. Close one to go on."));
    else lost();
  };
  // Each try gets longer, so that a slow line gets through in the end.
  after(Math.min(LONGEST_HANDSHAKE_MS, HANDSHAKE_TIMEOUT_MS + 1000 * failures), lost);
}

function lost(words = gettext("Connection lost. Reconnecting…")) {
  disconnect();
  interrupted = true;
  warn(words);
  // The jitter keeps a whole classroom from coming back in the same instant.
  after(Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2), connect);
}

/** With no words, the banner goes. */
function warn(words = "") {
  showTrouble("socket", words);
}

/** @param {number} ms @param {() => void} task */
function after(ms, task) {
  clearTimeout(timer);
  timer = setTimeout(task, ms);
  awaiting = task === lost;
}

function expectAnswer() {
  if (!awaiting) after(ANSWER_TIMEOUT_MS, lost);
}

/** A dead network closes nothing, so only an unanswered ping shows it. */
function probe() {
  if (ready) {
    send({ do: "ping" }).catch(report);
    expectAnswer();
  } else if (started && !socket) connect();
}

/** @param {Frame} frame */
function receive(frame) {
  after(QUIET_MS, probe);
  if (frame.type === "hello") handleHello(frame);
  else if (frame.type === "reply") settle(frame);
  else for (const entry of [...watches]) if (accepts(entry.subject, frame)) entry.onFrame(frame);
}

/** @param {Api<"Hello">} hello */
function handleHello(hello) {
  if (!checkEpoch(hello.epoch)) return;
  ready = true;
  failures = 0;
  setClock(hello.now);
  warn();
  for (const [id, request] of pending) {
    if (request.player === hello.me?.id) continue;
    pending.delete(id);
    request.reject(
      new Refusal("signed_out", gettext("That wasn't sent, because your sign-in changed.")),
    );
  }
  const unanswered = [...pending.values()];
  for (const entry of watches) subscribe(entry);
  for (const { text } of unanswered) socket?.send(text);
  for (const listener of helloListeners) listener(hello.me);
  if (interrupted) for (const listener of reconnectListeners) listener();
  interrupted = false;
}

/** @param {Api<"Reply">} reply */
function settle(reply) {
  const id = reply.id ?? "";
  const request = pending.get(id);
  if (!request) return;
  const temporary = ["unavailable", "busy", "restored"].includes(reply.error ?? "");
  warn(temporary ? reply.message : "");
  if (temporary) {
    setTimeout(() => ready && pending.has(id) && socket?.send(request.text), RETRY_MS);
    return;
  }
  pending.delete(id);
  if (reply.ok) request.resolve(/** @type {Api<"Done">} */ (reply));
  else request.reject(new Refusal(reply.error ?? "", reply.message ?? ""));
}

/**
 * Whether a frame is about this subject and not yet seen. If so, the subject resumes after it.
 * @param {Subject} subject @param {Exclude<Frame, Api<"Hello"> | Api<"Reply">>} frame
 */
function accepts(subject, frame) {
  if (FLAGS.includes(frame.type)) return frame.type in subject;
  if (frame.type === "tournament") return frame.tournament === subject.tournament;
  if (subject.tournament || FLAGS.some((flag) => flag in subject)) return false;
  if (frame.type === "table") {
    if (frame.table.id !== subject.table) return false;
    if (frame.did && frame.table.n <= (subject.since ?? -1)) return false;
    subject.since = frame.table.n;
    return true;
  }
  const table = "table" in frame ? frame.table : null;
  const league = "league" in frame ? frame.league : null;
  if (table !== (subject.table ?? null) || league !== (subject.league ?? null)) return false;
  if (frame.type === "shot") {
    const { season, n } = frame.shot;
    if (season === subject.season && n <= (subject.since ?? 0)) return false;
    Object.assign(subject, { season, since: n });
  }
  return true;
}

function wake() {
  if (ready) {
    probe();
    after(WAKE_TIMEOUT_MS, lost);
  } else if (started && (failures || !socket)) {
    failures = 0;
    connect();
  }
}

onWake(wake);
addEventListener("offline", wake);
// Going from Wi-Fi to mobile data fires neither `offline` nor `online`. Only Chromium tells of it.
/** @type {{connection?: EventTarget}} */ (navigator).connection?.addEventListener("change", probe);
// An open socket would keep the page out of the Back button's cache, and show the player as here.
addEventListener("pagehide", () => {
  clearTimeout(timer);
  disconnect();
});
