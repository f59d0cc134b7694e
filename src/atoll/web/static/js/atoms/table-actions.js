/** The buttons beside a board that end a game or lead to the next: resign, claim and rematch. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId, confirmDialog, el, openDialog } from "../dom.js";
import { command, serverNow } from "../live.js";
import { remember } from "../preferences.js";
import { playBot } from "./quick-play.js";
import { LEVELS, mySeats, mySeatsStillIn, seatNames, token } from "./seats.js";
import { playSomeone } from "./seek.js";
import { describeTerms } from "./terms.js";

const ATOMS_STAY = "The atoms stay on the board, to be captured.";

const REMATCH_NEWS = {
  offered: "A rematch is on offer.",
  begun: "The rematch has begun.",
  declined: "The rematch was declined.",
  closed: "The offer of a rematch has ended.",
};

/** What the buttons act on. @type {Api<"Table">} */
let table;

/** @param {Api<"Table">} shown */
export function showActions(shown) {
  table = shown;
  const playing = mySeatsStillIn(table).length > 0;
  byId("hint").hidden = !playing || !table.hints;
  byId("take-back").hidden = !playing || !table.hints;
  byId("take-back").setAttribute("aria-disabled", `${!table.can_take_back}`);
  byId("resign").hidden = !playing;
  byId("afterwards").hidden = table.state !== "over";
  byId("terms").textContent = describeTerms(table);
  const duel = table.seats.length === 2 && table.seats.every((seat) => seat?.player);
  byId("new-opponent").hidden = !(table.public && duel && mySeats(table).length === 1);
  showClaim();
  showRematch();
  showLadder();
}

function showLadder() {
  const level = (mySeats(table).length && table.level_beaten) || 0;
  const more = level > 0 && level < LEVELS.length;
  byId("ladder-news").hidden = !level;
  byId("ladder-news").textContent = `You beat level ${level} with no help.`;
  byId("next-level").hidden = !more;
  byId("next-level").textContent = `Try level ${level + 1}`;
  byId("rematch").classList.toggle("primary", !more);
}

/** @param {number} time */
const when = (time) =>
  new Date(time * 1000).toLocaleString([], {
    ...(time - serverNow() > 3600 && { weekday: "short", day: "numeric", month: "short" }),
    hour: "numeric",
    minute: "2-digit",
  });

/** Tells both sides how long the game waits for a move. */
function showClaim() {
  const { claimable_at: at, position } = table;
  const mine = mySeatsStillIn(table);
  byId("absence").hidden = byId("claim").hidden = true;
  if (at === null || !position.turn || !mine.length) return;
  const due = serverNow() >= at;
  const mover = seatNames(table)[position.turn - 1];
  const lastRival = table.seats.length - position.out.length === 2;
  // Before two have moved, a claim calls the game off.
  const noResult = table.moves - table.left.length < 2;
  const claim = noResult ? "call the game off" : "claim the win";
  byId("absence").hidden = false;
  if (mine.includes(position.turn)) {
    const risk = lastRival ? `your opponent may ${claim}` : "the others may go on without you";
    byId("absence").textContent = due
      ? `Until you move, ${risk}.`
      : `Move by ${when(at)}, or ${risk}.`;
    return;
  }
  const right = lastRival ? claim : "go on without them";
  byId("absence").textContent = due
    ? `${mover} hasn't moved for a long time. You may ${right}, or wait.`
    : `If ${mover} hasn't moved by ${when(at)}, you may ${right}.`;
  byId("claim").hidden = !due;
  byId("claim").textContent = right[0].toUpperCase() + right.slice(1);
}

function showRematch() {
  const state = table.rematch_state;
  const seated = mySeats(table).length > 0;
  const label = {
    offered: seated ? "Join the rematch" : "Watch the rematch",
    begun: seated ? "Go to the rematch" : "Watch the rematch",
    declined: "",
    closed: seated ? "Rematch" : "",
  }[state ?? "closed"];
  byId("rematch").hidden = !label || !!table.tournament;
  byId("rematch-label").textContent = label;
  byId("decline").hidden = !seated || state !== "offered";
  byId("rematch-news").hidden = !state;
  byId("rematch-news").textContent = state && REMATCH_NEWS[state];
}

/** @returns {Promise<number>} The seat, or 0 if nobody resigns after all. */
async function askWhoResigns() {
  const mine = mySeatsStillIn(table);
  if (mySeats(table).length === 1)
    return (await confirmDialog("Resign this game?", ATOMS_STAY, "Resign")) ? mine[0] : 0;
  const names = seatNames(table);
  const dialog = openDialog(
    "Who resigns?",
    el("p", { class: "muted" }, ATOMS_STAY),
    el(
      "form",
      { method: "dialog", class: "stack" },
      mine.map((seat) =>
        el("button", { value: seat }, token(seat), el("bdi", {}, `${names[seat - 1]} resigns`)),
      ),
      el("button", { autofocus: true }, "Cancel"),
    ),
  );
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return Number(dialog.returnValue);
}

byId("resign").onclick = act(async () => {
  const seat = await askWhoResigns();
  if (seat) await command({ do: "resign", table: table.id, seat });
});

byId("take-back").onclick = act(() => command({ do: "take_back", table: table.id }));

byId("next-level").onclick = act(() => {
  const level = (table.level_beaten ?? 0) + 1;
  remember("level", `${level}`);
  return playBot(level);
});

byId("claim").onclick = act(() => command({ do: "claim_win", table: table.id }));

byId("rematch").onclick = act(async () => {
  const next =
    mySeats(table).length && table.rematch_state !== "begun"
      ? (await command({ do: "rematch", table: table.id })).table
      : table.rematch;
  location.href = hallUrl(`t/${next}`);
});

byId("new-opponent").onclick = act(() => playSomeone(table));

byId("decline").onclick = act(
  () => table.rematch && command({ do: "stand", table: table.rematch }),
);
