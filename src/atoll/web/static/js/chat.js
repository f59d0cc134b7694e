/** A table's chat, or a league's wall. */

import { act } from "./act.js";
import { actionButton } from "./actions.js";
import { el, icon, personLink } from "./dom.js";
import { gettext, language } from "./language.js";
import { command } from "./live.js";
import { patch } from "./patch.js";
import { session } from "./session.js";
import { needPlayer } from "./sign-in.js";
import { play } from "./sound.js";

/** How near its end the log must be scrolled, in pixels, to follow what is said. */
const NEAR_THE_END = 40;
/** The id of the notice that the operator has turned chat off. */
const CHAT_OFF = 0;

/** @param {number} at */
function when(at) {
  const date = new Date(at * 1000);
  const today = date.toDateString() === new Date().toDateString();
  const text = today
    ? date.toLocaleTimeString(language, { hour: "numeric", minute: "2-digit" })
    : date.toLocaleDateString(language, { day: "numeric", month: "short" });
  return el("time", { datetime: date.toISOString() }, text);
}

/** @param {Api<"Message">} message @param {number | false} removableIn A league. */
function line({ id, player, text, at }, removableIn) {
  const words = player
    ? [el("b", {}, personLink(player)), " ", el("bdi", {}, text)]
    : el("i", {}, text);
  const remove = player &&
    removableIn !== false && {
      name: "remove_message",
      label: gettext("Remove the message from {name}", { name: player.name }),
      command: { do: "remove_message", league: removableIn, message: id },
    };
  const report = player &&
    player.id !== session.me?.id && {
      name: "report",
      label: gettext("Report the message from {name}", { name: player.name }),
      command: { do: "report", player: player.id, message: id },
      question: { title: gettext("Report this message?"), detail: text, yes: gettext("Report") },
      done: gettext("Reported to the hall's moderators."),
    };
  return el(
    "p",
    { "data-key": id },
    el("span", { class: "grow" }, words),
    id !== CHAT_OFF && when(at),
    actionButton(report || null, { look: "icon-button muted", picture: "flag" }),
    actionButton(remove || null, { look: "icon-button", picture: "close" }),
  );
}

/**
 * Fills `container`, which need not be on the page yet. Pass each `messages` frame's list to the
 * function that this returns, and whether this player organises the league, and so may remove any.
 * @param {HTMLElement} container
 * @param {{table: string} | {league: number}} place
 * @returns {(messages: Api<"Message">[], organising?: unknown) => void}
 */
export function mountChat(container, place) {
  const log = el("div", {
    class: "chat-log",
    role: "log",
    tabindex: 0,
    "aria-label": gettext("Messages"),
    "aria-live": "off",
    "data-empty": gettext("No messages yet."),
  });
  const input = el("input", {
    class: "grow",
    "aria-label": gettext("Message"),
    placeholder: gettext("Say something"),
    autocomplete: "off",
    maxlength: 300,
  });
  const say = act(async () => {
    const text = input.value;
    if (!text.trim() || !(await needPlayer())) return false;
    await command({ do: "say", ...place, text });
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  });
  const send = el("button", { "aria-label": gettext("Send") }, icon("send"));
  const form = el("form", { class: "inline-form", onsubmit: say }, input, send);
  container.replaceChildren(log, form);
  container.classList.add("stack");

  let newest = 0;
  let following = true;
  function follow() {
    if (following) log.scrollTop = log.scrollHeight;
  }
  log.onscroll = () => {
    if (log.clientHeight)
      following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
  };
  // A log that is out of sight can't be scrolled, so it goes to its end as it comes into view.
  new ResizeObserver(follow).observe(log);

  return (messages, organising) => {
    const first = log.getAttribute("aria-live") === "off";
    // Removing one of the latest 50 lets in an older one, which is no news.
    const fresh = messages.filter(({ id }) => id > newest);
    const mine = fresh.some(({ player }) => player && player.id === session.me?.id);
    newest = Math.max(newest, ...messages.map(({ id }) => id));
    following ||= mine;
    patch(
      log,
      messages.map((one) => line(one, !!organising && "league" in place && place.league)),
    );
    if (messages.some(({ id }) => id === CHAT_OFF)) form.remove();
    else if (!form.parentNode) container.append(form);
    follow();
    if (first) setTimeout(() => log.setAttribute("aria-live", "polite"));
    else if (fresh.length && !mine) play("message");
  };
}
