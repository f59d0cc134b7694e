/** The tab's title, which calls a player back when it is their turn. */

import { gettext } from "./language.js";

export const hallName = document.getElementById("hall-name")?.textContent;

let name = document.title;
let call = "";
let alarm = "";
let waiting = 0;

function show() {
  const words = alarm || call;
  const mark = waiting ? `(${waiting}) ` : words && "● ";
  document.title = `${mark}${words && `${words} · `}${name}`;
}

/** @param {number} entries In the inbox. */
export function setWaiting(entries) {
  waiting = entries;
  show();
}

/** @param {string} words About a game on another page. They come before this page's own. */
export function setAlarm(words) {
  alarm = words;
  show();
}

/** @param {string} text What this page shows. */
export function setTitle(text) {
  name = `${text} · ${hallName}`;
  show();
}

/** @param {boolean} yours @param {string} [words] */
export function setTurn(yours, words = gettext("Your turn")) {
  call = yours ? words : "";
  show();
}
