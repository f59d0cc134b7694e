/** Getting a private topic into the ntfy app. */

import { el, openDialog } from "./dom.js";
import { gettext, gettextParts } from "./language.js";
import { copyBox } from "./share.js";

/** Only ntfy's Android app takes a link. Elsewhere the topic is entered by hand. @param {string} url */
export function topicSteps(url) {
  const { protocol, host, origin, pathname } = new URL(url);
  const app = `ntfy://${host}${pathname}?display=Atoll${protocol === "http:" ? "&secure=false" : ""}`;
  return [
    el("p", {}, gettext("On Android, install the ntfy app, then:")),
    el("a", { class: "button secondary", href: app }, gettext("Open in the ntfy app")),
    el(
      "p",
      {},
      gettextParts(
        "On an iPhone, tap + in the ntfy app and paste this topic. The server is {server}",
        { server: el("bdi", {}, origin) },
      ),
    ),
    copyBox(gettext("Topic"), pathname.slice(1)),
  ];
}

/** The QR code leads here, signed in or not, since many cameras won't follow an ntfy:// link. */
export function showScannedTopic() {
  const url = location.hash.match(/^#ntfy=(https?:\/\/[\w.:[\]-]+\/atoll-\w+)$/)?.[1];
  if (!url) return;
  history.replaceState(null, "", location.pathname);
  const done = el(
    "form",
    { method: "dialog", class: "row end" },
    el("button", {}, gettext("Done")),
  );
  openDialog(gettext("Get your reminders in ntfy"), topicSteps(url), done);
}
