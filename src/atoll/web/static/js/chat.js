/** A table's chat, or a league's wall. */

import { act } from "./act.js";
import { el, fill, icon, personLink } from "./dom.js";
import { command } from "./live.js";
import { session } from "./session.js";
import { needPlayer } from "./sign-in.js";
import { play } from "./sound.js";

/** @param {number} at */
function when(at) {
  const date = new Date(at * 1000);
  const today = date.toDateString() === new Date().toDateString();
  const text = today
    ? date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })
    : date.toLocaleDateString([], { day: "numeric", month: "short" });
  return el("time", { datetime: date.toISOString() }, text);
}

/**
 * Fills `container`. Pass each `messages` frame's list to the function that this returns, with
 * `remove` if this player may remove messages.
 * @param {HTMLElement} container
 * @param {{table: string} | {league: number}} place
 * @returns {(messages: Api<"Message">[], remove?: (message: Api<"Message">) => unknown) => void}
 */
export function mountChat(container, place) {
  const log = el("div", {
    class: "chat-log",
    role: "log",
    tabindex: 0,
    "aria-label": "Messages",
    "aria-live": "off",
    "data-empty": "No messages yet.",
  });
  const input = el("input", {
    class: "grow",
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    maxlength: 300,
  });
  const say = act(async () => {
    const text = input.value;
    if (!text.trim() || !(await needPlayer())) return;
    await command({ do: "say", ...place, text });
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  });
  const send = el("button", { "aria-label": "Send" }, icon("send"));
  fill(container, log, el("form", { class: "inline-form", onsubmit: say }, input, send));
  container.classList.add("stack");

  /** Lines stay in place, so that a screen reader hears only the new ones. @type {Map<number, HTMLElement>} */
  const lines = new Map();
  let removable = false;

  return (messages, remove) => {
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const first = log.getAttribute("aria-live") === "off";
    for (const [id, line] of lines) {
      if (removable === !!remove && messages.some((message) => message.id === id)) continue;
      line.remove();
      lines.delete(id);
    }
    removable = !!remove;
    const fresh = messages.filter(({ id }) => !lines.has(id));
    for (const message of fresh) lines.set(message.id, log.appendChild(lineFor(message, remove)));
    const mine = fresh.some(({ player }) => player && player.id === session.me?.id);
    if (following || mine) log.scrollTop = log.scrollHeight;
    if (first) setTimeout(() => log.setAttribute("aria-live", "polite"));
    else if (fresh.length && !mine) play("message");
  };
}

/** @param {Api<"Message">} message @param {(message: Api<"Message">) => unknown} [remove] */
function lineFor(message, remove) {
  const { player, text, at } = message;
  const words = player
    ? [el("b", {}, personLink(player)), " ", el("bdi", {}, text)]
    : el("i", {}, text);
  const label = `Remove the message from ${player?.name}`;
  return el(
    "p",
    {},
    el("span", { class: "grow" }, words),
    when(at),
    remove &&
      player &&
      el(
        "button",
        { class: "icon-button", "aria-label": label, onclick: act(() => remove(message)) },
        icon("close"),
      ),
  );
}
