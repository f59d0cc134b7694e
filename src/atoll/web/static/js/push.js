/** This browser's subscription to web push, and the service worker that receives it. */

import { get, hallUrl, post, Refusal } from "./api.js";
import { gettext } from "./language.js";
import { recall, remember } from "./preferences.js";

/**
 * Who turned it on here, and what the hall was told. It outlasts a restore, which may change the key.
 * @typedef {{player: number, endpoint: string, key: string}} Subscribed
 */
const SUBSCRIBED = `push-${hallUrl("")}`;

/** @returns {Subscribed | null} */
const subscribed = () => JSON.parse(recall(SUBSCRIBED) ?? "null");

/** An iPad calls itself a Mac. */
const isIos = () => /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Why this browser can't get reminders, and what to do about it. Null if it can. */
export function obstacle() {
  if (!isSecureContext)
    return gettext(
      "This hall is on plain HTTP, and browsers only take reminders from a hall on HTTPS. Its operator can set that up.",
    );
  if (!("PushManager" in window && window.Notification && navigator.serviceWorker))
    return isIos()
      ? gettext(
          "An iPhone or iPad only takes reminders from an app on its Home Screen, with iOS 16.4 or later. Tap Share, then Add to Home Screen, and open Atoll from there. If it doesn't know you, sign in with a code from “Another device”, below.",
        )
      : gettext("This browser can't take reminders. In a private window, try an ordinary one.");
  if (Notification.permission === "denied")
    return gettext(
      "Notifications from this hall are blocked. Allow them in this browser's settings for the site, or in the device's for the app, then come back.",
    );
  return null;
}

async function startWorker() {
  const registration = await navigator.serviceWorker.register(hallUrl("service-worker.js"));
  const starting = registration.installing ?? registration.waiting;
  // Not `serviceWorker.ready`, which may be that of another hall further up the path.
  if (starting && !registration.active)
    await new Promise((started) => {
      starting.onstatechange = () => /activated|redundant/.test(starting.state) && started(null);
    });
  return registration;
}

/** Such as "Firefox on Android". Each browser also claims to be those after it. */
function label() {
  /** @param {string} names Each as the browser gives it, and after a colon as people know it. */
  const first = (names) =>
    names
      .split(" ")
      .map((name) => name.split(":"))
      .find(([sign]) => navigator.userAgent.includes(sign))
      ?.at(-1);
  const browser = first("Edg:Edge Firefox Chrome Safari") ?? gettext("A browser"); // untranslated
  const mac = isIos() ? "Mac:iPad" : "Mac"; // untranslated
  const system = first(`iPhone Android Windows ${mac} CrOS:ChromeOS Linux`); // untranslated
  return system ? gettext("{browser} on {system}", { browser, system }) : browser;
}

/** @param {number} player @param {string} key @param {string} [replaces] */
async function subscribe(player, key, replaces) {
  let made;
  try {
    const { pushManager } = await startWorker();
    // The old one may be dead without knowing it, or bound to another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch (error) {
    const why = gettext(
      "This browser couldn't set up reminders. It may be in a private window, offline, or have push turned off.",
    );
    throw new Refusal("no_push", `${why} (${error})`);
  }
  const { endpoint, keys } = made.toJSON();
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await post("me/reminders/push", { endpoint, ...keys, label: label(), timezone, replaces });
  remember(SUBSCRIBED, JSON.stringify({ player, endpoint, key }));
}

/** So that two tabs don't each end the other's subscription. @param {() => Promise<void>} task */
const alone = (task) => navigator.locks.request(SUBSCRIBED, task);

/** Call it straight from a tap, or Safari won't ask. @param {number} player @param {string} key */
export async function turnOn(player, key) {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Refusal("no_push", gettext("Reminders stay off until you allow notifications."));
  await alone(() => subscribe(player, key));
}

export async function turnOff() {
  remember(SUBSCRIBED, null);
  await (await subscription())?.unsubscribe();
}

/** For when the player has gone: no more reminders come, and those on show are taken away. */
export async function forgetDevice() {
  const registration = await navigator.serviceWorker?.getRegistration(hallUrl(""));
  for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
  await turnOff();
}

async function subscription() {
  const registration = await navigator.serviceWorker?.getRegistration(hallUrl(""));
  return registration?.scope === hallUrl("") ? registration.pushManager?.getSubscription() : null;
}

/**
 * Subscribes again if the hall's key has changed or the subscription has ended. A device that was
 * removed or signed out stays off. It never fails: the Account page shows how things stand.
 * @param {number} player
 */
export async function heal(player) {
  if (obstacle() || Notification.permission !== "granted") return;
  await alone(async () => {
    const was = subscribed();
    if (was?.player !== player) return;
    /** @type {Api<"Reminders">} */
    const { push_key, devices } = await get("me/reminders");
    if (push_key !== was.key) return subscribe(player, push_key);
    const listed = devices.some((device) => device.this_one);
    if (!listed || (await subscription())?.endpoint !== was.endpoint)
      await subscribe(player, push_key, was.endpoint);
  }).catch((error) => (error.code === "unknown_device" ? turnOff() : undefined));
}

/** For an installed app, or a browser with reminders on. @param {number} [player] */
export async function keepWorking(player) {
  if (!navigator.serviceWorker) return;
  // Without it the pages still work.
  await startWorker().catch(() => {});
  await (player ? heal(player) : navigator.setAppBadge?.(0).catch(() => {}));
}
