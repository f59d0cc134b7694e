/** The tab's title, which calls a player back when it is their turn. */

let name = document.title;
let call = "";

function show() {
  document.title = call ? `● ${call} · ${name}` : name;
}

/** @param {string} text What this page shows. */
export function setTitle(text) {
  name = `${text} · Atoll`;
  show();
}

/** @param {boolean} yours @param {string} [words] */
export function setTurn(yours, words = "Your turn") {
  call = yours ? words : "";
  show();
}
