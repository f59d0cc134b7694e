/** A table before its game: the invite link, and who sits where. */

import { actionButton, send } from "../actions.js";
import { hallUrl } from "../api.js";
import { el, personLink } from "../dom.js";
import { gettext, gettextParts } from "../language.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { timed } from "../timer.js";
import { levelOptions, mySeats, token } from "./seats.js";
import { inWords } from "./status.js";

const DEFAULT_LEVEL = 3;
const ONLY_HERE = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** The level that the host last chose for each seat. @type {Map<number, number>} */
const levels = new Map();

/** @param {Api<"Action">} action */
async function leave(action) {
  await send(action);
  location.href = hallUrl("atoms");
}

/** @param {import("./table-panel.js").Shown} shown @param {Api<"WaitingRoom">} room */
export function waitingRoom({ table, page, part }, room) {
  /** @param {string} name */
  const offered = (name) => part.actions?.find((action) => action.name === name);
  const [sit, start] = [offered("sit"), offered("start")];
  const seats = table.seats.map((seat, index) => {
    const name = page.names[index];
    const note = page.notes[index] || (mySeats(table).includes(index + 1) && gettext("you"));
    return el(
      "li",
      { class: "row" },
      token(index + 1),
      el(
        "span",
        { class: "grow" },
        seat
          ? el("b", {}, seat.player ? personLink({ id: seat.player, name }) : name)
          : el("span", { class: "muted" }, gettext("Open seat")),
        " ",
        note && el("span", { class: "badge" }, note),
      ),
      seatControl(index + 1, room.seat_actions[index]),
    );
  });
  return el(
    "section",
    { id: "waiting", class: "card stack waiting", "aria-labelledby": "waiting-title" },
    el("h1", { id: "waiting-title" }, inWords(part.headline)),
    el("p", { class: "muted" }, `${page.terms} · ${room.about}`),
    part.notice && el("p", { id: "declined", class: "notice" }, part.notice),
    sit?.unavailable
      ? el("p", { class: "notice" }, sit.unavailable)
      : actionButton(sit, { look: "large" }),
    room.expiry && el("p", { id: "expiry" }, timed(room.expiry), ` ${room.advice}`),
    room.invites && invitation(table.id),
    el("ul", { id: "waiting-seats", class: "list", "aria-label": gettext("Seats") }, seats),
    el(
      "div",
      { class: "row" },
      !start?.unavailable && actionButton(start),
      actionButton(offered("stand"), { run: leave }),
      el("a", { href: hallUrl("learn/atoms"), target: "_blank" }, gettext("How to play (new tab)")),
    ),
  );
}

/** @param {string} table */
const invitation = (table) =>
  el(
    "div",
    { id: "invitation", class: "stack invitation" },
    el(
      "p",
      {},
      el("b", {}, gettext("Send this link to a friend.")),
      " ",
      gettext("The game starts when every seat is taken."),
    ),
    copyBox(gettext("Invite link"), hallUrl(`t/${table}`)),
    !session.registration_open &&
      el(
        "p",
        { class: "small" },
        gettext("This hall is private, so the link works only for its players."),
      ),
    ONLY_HERE &&
      el(
        "p",
        { class: "small" },
        gettextParts(
          "This address works only on this computer. For friends on your network, use the one that {command} shows.",
          { command: el("code", {}, "atoll serve --lan") },
        ),
      ),
  );

/**
 * Choosing a level is apart from adding: arrow keys change a closed list, and a full table starts.
 * @param {number} seat @param {Api<"Action"> | null} [action]
 */
function seatControl(seat, action) {
  if (action?.name !== "add_bot") return actionButton(action, { look: "small" });
  const level = () => levels.get(seat) ?? DEFAULT_LEVEL;
  const run = () => send({ ...action, command: { ...action.command, level: level() } });
  const list = {
    value: level(),
    "aria-label": gettext("Bot level for seat {seat}", { seat }),
    /** @param {{target: HTMLSelectElement}} change */
    onchange: ({ target }) => levels.set(seat, Number(target.value)),
  };
  return el(
    "span",
    { class: "inline-form" },
    el("select", list, levelOptions()),
    actionButton(action, { look: "small", run }),
  );
}
