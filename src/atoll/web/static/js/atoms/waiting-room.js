/** A table before its game: the invite link, and who sits where. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import {
  announce,
  byId,
  confirmDialog,
  el,
  keepingFocus,
  personLink,
  replaceChanged,
} from "../dom.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { needPlayer } from "../sign-in.js";
import { count } from "../words.js";
import { runClock } from "./clock.js";
import { levelOptions, mySeats, seatNames, token } from "./seats.js";
import { describeLength, describeTerms, isLive } from "./terms.js";

const DEFAULT_LEVEL = 3;

/** The level that the host last chose for each seat. @type {Map<number, number>} */
const levels = new Map();

/** The names of all for whom a seat has been kept, as a rematch does. @type {Map<number | null, string>} */
const invited = new Map();

/** @param {Api<"Table">} table */
function showDeclined({ seats }) {
  for (const seat of seats) if (seat?.reserved) invited.set(seat.player, seat.name);
  const words = [...invited]
    .filter(([player]) => !seats.some((seat) => seat?.player === player))
    .map(([, name]) => `${name} won't be playing the rematch.`)
    .join(" ");
  if (words && words !== byId("declined").textContent) announce(words);
  byId("declined").textContent = words;
  byId("declined").hidden = !words;
}

/** @param {Api<"Table">} table */
export function showWaitingRoom(table) {
  showDeclined(table);
  const { id } = table;
  const hosting = table.host === session.me?.id;
  const mine = mySeats(table);
  const seated = mine.some((seat) => !table.seats[seat - 1]?.reserved);
  const missing = table.seats.filter((seat) => !seat || seat.reserved).length;
  const canSit = !seated && (mine.length > 0 || table.seats.includes(null));
  const host = table.seats.find((seat) => seat?.player === table.host)?.name;

  byId("waiting-title").textContent =
    canSit && !hosting
      ? `${host ?? "A friend"} invites you to Atoms`
      : `Waiting for ${count(missing, "more player")}`;
  byId("waiting-terms").textContent =
    `${describeTerms(table)} · ${table.public ? "listed in the lobby" : "by invite link only"}`;
  byId("invitation").hidden = !(seated || hosting);
  if (!byId("invite-link").firstChild)
    byId("invite-link").append(copyBox("Invite link", hallUrl(`t/${id}`)));

  byId("local-only").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

  byId("sit").hidden = !canSit;
  byId("sit").onclick = act(async () => (await needPlayer()) && command({ do: "sit", table: id }));
  if (table.challenge) return showChallenge(table);
  byId("start").hidden = !hosting || table.seats.length - missing < 2;
  byId("start").onclick = act(() => command({ do: "start", table: id }));
  byId("stand").hidden = !hosting && !mine.length;
  byId("stand").textContent = hosting ? "Close the table" : seated ? "Leave the table" : "Decline";
  byId("stand").onclick = act(async () => {
    if (
      hosting &&
      !(await confirmDialog("Close this table?", "Its link will stop working.", "Close it"))
    )
      return;
    await command({ do: "stand", table: id });
    location.href = hallUrl("atoms");
  });
  showSeats(table, hosting);
}

/** @param {Api<"Table">} table */
function showChallenge(table) {
  const { id, host, seats } = table;
  const [from, to] = seats[0]?.player === host ? seats : [seats[1], seats[0]];
  const [asking, asked] = [from, to].map((seat) => seat?.player === session.me?.id);
  byId("waiting-title").textContent = asking
    ? `Waiting for ${to?.name} to answer`
    : `${from?.name} challenges ${asked ? "you" : to?.name}`;
  byId("waiting-terms").textContent = `${describeTerms(table)} · ${describeLength(table)}`;
  byId("invitation").hidden = byId("start").hidden = true;
  byId("expiry").hidden = false;
  runClock(byId("expires-in"), table.closes, false);
  byId("challenge-advice").textContent = !asking
    ? ""
    : isLive(table)
      ? "Keep any page of the hall open, and you'll be called when they accept."
      : "You needn't wait here.";
  byId("sit").textContent = "Accept";
  byId("stand").hidden = !asking && !asked;
  byId("stand").textContent = asking ? "Withdraw" : "Decline";
  byId("stand").onclick = act(async () => {
    await command({ do: "stand", table: id });
    location.href = hallUrl("atoms");
  });
  showSeats(table, false);
}

/** @param {Api<"Table">} table @param {boolean} hosting Whether this person may fill and free them. */
function showSeats(table, hosting) {
  const mine = mySeats(table);
  const names = seatNames(table);
  const rows = table.seats.map((seat, index) => {
    const note = seat?.reserved ? "invited" : mine.includes(index + 1) && "you";
    const name = names[index];
    return el(
      "li",
      { class: "row", "data-holder": seat?.player },
      token(index + 1),
      el(
        "span",
        { class: "grow" },
        seat
          ? el("b", {}, seat.player ? personLink({ id: seat.player, name }) : name)
          : el("span", { class: "muted" }, "Open seat"),
        " ",
        note && el("span", { class: "badge" }, note),
      ),
      hosting && !mine.includes(index + 1) && seatControl(table.id, index + 1, seat),
    );
  });
  keepingFocus(() => replaceChanged(byId("waiting-seats"), rows));
}

/** Add bot and Remove take each other's place, so a double click would undo itself. @param {() => unknown} task */
const firstClick = (task) => act((event) => /** @type {UIEvent} */ (event).detail > 1 || task());

/** @param {string} table @param {number} seat @param {Api<"Seat"> | null} holder */
function seatControl(table, seat, holder) {
  const id = `seat-${seat}`;
  if (holder) {
    const free = firstClick(() => command({ do: "set_seat", table, seat }));
    return el(
      "button",
      { id, class: "small", onclick: free, "aria-label": `Remove ${holder.name}` },
      "Remove",
    );
  }
  // Choosing is apart from adding: arrow keys change a closed list, and a full table starts at once.
  const level = el(
    "select",
    { id: `${id}-level`, "aria-label": `Bot level for seat ${seat}` },
    levelOptions(),
  );
  level.value = `${levels.get(seat) ?? DEFAULT_LEVEL}`;
  level.onchange = () => levels.set(seat, Number(level.value));
  const add = firstClick(() =>
    command({ do: "set_seat", table, seat, level: Number(level.value), if_free: true }),
  );
  return el(
    "span",
    { class: "inline-form" },
    level,
    el("button", { id, class: "small", onclick: add }, "Add bot"),
  );
}
