/**
 * Shows reminders while no page is open. It keeps no copy of anything, so nothing can be stale.
 * It is served at the hall's root, and is not a module, which Firefox would refuse.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** In the reader's language, from installable.py. @type {Record<string, string>} */
const words = Reflect.get(self, "words");

/** @param {string} path */
const inHall = (path) => new URL(path, worker.registration.scope).href;

const OFFLINE_PAGE = /* untranslated */ `<!doctype html><html lang="${words.language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="10"><title>${words.offline} · Atoll</title>
<body style="margin:0;background:#07203a;color:#e9f5f7;font:1.1rem/1.5 system-ui,sans-serif">
<main style="padding:20vh 1rem;text-align:center"><h1>${words.offline}</h1>
<p>${words.advice}</p>
<p><a href="" style="color:#5fe3d9">${words.retry}</a></p></main></html>`;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const headers = { "Content-Type": "text/html", "Cache-Control": "no-store" };
  const offline = () => new Response(OFFLINE_PAGE, { status: 503, headers });
  event.respondWith(fetch(event.request).catch(offline));
});

worker.addEventListener("push", (event) => {
  event.waitUntil(Promise.all([notify(event.data), countOnBadge().catch(() => {})]));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

worker.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(resubscribe(event.oldSubscription));
});

/** Browsers end a subscription whose pushes show nothing. @param {PushMessageData | null} data */
function notify(data) {
  let notice = { title: "Atoll", text: words.waiting, path: "", tag: "inbox" };
  try {
    notice = { ...notice, ...data?.json() };
  } catch {
    // One that can't be read still leads to the inbox.
  }
  const url = inHall(notice.path);
  const options = {
    body: notice.text,
    icon: inHall("static/images/app-192.png"),
    badge: inHall("static/images/app-badge.png"),
    data: url,
    tag: notice.tag,
    // Or today's would replace yesterday's without a sound.
    renotify: true,
  };
  return worker.registration.showNotification(notice.title, options);
}

async function countOnBadge() {
  const response = await fetch(inHall("api/v1/me/inbox"), { signal: AbortSignal.timeout(5000) });
  if (response.ok) await worker.navigator.setAppBadge?.((await response.json()).length);
}

/** A window that shows something else is left alone: it may be in mid-game. @param {string} url */
async function goTo(url) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find((one) => one.url.split(/[?#]/)[0] === url);
  await (there ? there.focus() : worker.clients.openWindow(url));
}

/** If this fails, push.js does it on the next visit. @param {PushSubscription | null} [old] */
async function resubscribe(old) {
  const { push_key } = await (await fetch(inHall("api/v1/me/reminders"))).json();
  if (!push_key) return;
  const options = { userVisibleOnly: true, applicationServerKey: push_key };
  const { endpoint, keys } = (await worker.registration.pushManager.subscribe(options)).toJSON();
  await fetch(inHall("api/v1/me/reminders/push"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ endpoint, ...keys, replaces: old?.endpoint ?? "" }),
  });
}
