/** A table's page: follows its events in order, and shows each once its cascade has played. */

import { act } from "../act.js";
import { get, hallUrl, pathParts, Refusal } from "../api.js";
import { mountChat } from "../chat.js";
import { announce, byId, clearDeadEnd, deadEnd, report, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { command, serverNow, watch } from "../live.js";
import { copyBox } from "../share.js";
import { play } from "../sound.js";
import { setTitle, setTurn } from "../title.js";
import { Board } from "./board.js";
import { Cascade, traces } from "./cascade.js";
import { showBanks } from "./clock.js";
import { describe, stepOf } from "./commentary.js";
import { celebrate } from "./confetti.js";
import { isMyTurn, mySeats, mySeatsStillIn, seatNames } from "./seats.js";
import { spoken } from "./status.js";
import { showActions } from "./table-actions.js";
import { headline, showPlayers, showStatus, standing, whyNoMove } from "./table-panel.js";
import { isLive } from "./terms.js";
import { showWaitingRoom } from "./waiting-room.js";

/** Further behind than this, moves are shown without their cascades. */
const LONGEST_BACKLOG = 6;
/** A bot can answer faster than the eye can tell two moves apart. */
const BETWEEN_MOVES_MS = 350;
/** The next player's clock runs during a cascade, so it may take only this much of their time. */
const CASCADE_SHARE_OF_CLOCK = 0.15;
const CASCADE_SHARE_OF_BANK = 0.02;
/** A second tap on a square within this time is part of the first. */
const DOUBLE_TAP_MS = 700;

const id = pathParts()[1];
const showMessages = mountChat(byId("chat"), { table: id });

/** The table as shown, which may be some events behind the server's. @type {Api<"Table">} */
let table;
/** @type {Api<"TableFrame">[]} */
const backlog = [];
/** @type {{board: Board, cascade: Cascade} | undefined} */
let stage;
/** @type {Api<"Person">[] | undefined} */
let here;
/** Only a frame without an event has it. @type {number[][]} */
let critical;
let shownAt = 0;
let skipping = false;
/** The count of moves when one was last sent, so that a double click sends no second. */
let sentAt = -1;
/** The move last sent from here. */
let tapped = { square: "", seat: 0, at: 0 };
/** The latest step seen here, and the position before it. @type {[Api<"Step">, Api<"Position">] | undefined} */
let latest;
/** Takes the commentary's place until the next step. */
let advice = "";
/** @type {(() => void) | undefined} */
let stopWatching;
/** The hall's own last line in the chat, which says who declined a challenge. @type {string | undefined} */
let hallSaid;
/** Gives what to call as a tournament's game ends. @type {Promise<() => void> | undefined} */
let tournament;

const myTurn = () => isMyTurn(table, table.position.turn);

// The socket brings whatever the page has missed, so a load only draws it for the present account
// and time, and asks again if it was refused.
const page = keepFresh(() => {
  if (table?.state === "closed") return;
  stopWatching ??= watch({ table: id }, receive, (refusal) => {
    stopWatching = undefined;
    deadEnd(
      refusal.code === "unknown_table" ? "No such table" : "This table can't be shown",
      refusal,
    );
  });
  if (table) show();
});

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "messages") {
    showMessages(frame.messages);
    hallSaid = frame.messages.filter(({ player }) => !player).at(-1)?.text;
    if (table?.state === "closed") showClosed();
  } else if (frame.type === "presence") {
    here = frame.here;
    if (stage) showPlayers(table, here);
  } else if (frame.type === "table") {
    // The banks change hands at once, and don't wait for the cascade.
    showBanks(frame.table);
    if (backlog.push(frame) === 1) catchUp();
  }
}

function showClosed() {
  const [title, why] = table.challenge
    ? ["This challenge is off", hallSaid ?? "It was withdrawn, or not accepted in time."]
    : ["This table has closed", "Its game never started."];
  deadEnd(title, new Refusal("closed", why));
}

async function catchUp() {
  while (backlog.length) {
    await animate(backlog[0]);
    applyFrame(backlog[0]);
    backlog.shift();
  }
  skipping = false;
}

/** @param {Api<"TableFrame">} frame */
async function animate({ did, seat, waves, table: { last, clock, banks, position } }) {
  const wanted = () => !skipping && !document.hidden && backlog.length <= LONGEST_BACKLOG;
  if (did !== "placed" || !seat || !last || !stage || !wanted()) return;
  const rest = shownAt + BETWEEN_MOVES_MS - performance.now();
  if (rest > 0 && !mySeats(table).includes(seat)) await stage.cascade.pause(rest);
  const bank = banks?.[(position.turn ?? 0) - 1] ?? Infinity;
  const longestMs =
    1000 * Math.min((clock ?? Infinity) * CASCADE_SHARE_OF_CLOCK, bank * CASCADE_SHARE_OF_BANK);
  if (wanted()) await stage.cascade.play(seat, last, waves, longestMs);
  shownAt = performance.now();
}

/** @param {Api<"TableFrame">} frame */
function applyFrame(frame) {
  const before = table;
  table = frame.table;
  critical = table.critical ?? critical;
  if (table.state === "closed") {
    if (!table.challenge) stopWatching?.();
    backlog.length = 0;
    document.body.dataset.playing = "no";
    return showClosed();
  }
  const { tournament: code } = table;
  if (code)
    tournament ??= import("./tournament-table.js").then((page) => page.mountTournament(code, id));
  if (before?.state === "playing" && table.state === "over") tournament?.then((ended) => ended());
  clearDeadEnd();
  const changed = !stage || before.moves !== table.moves;
  if (changed) {
    const step = stepOf(frame);
    latest = step && before ? [step, before.position] : undefined;
    advice = frame.did === "took_back" ? "The move was taken back." : "";
    sentAt = -1;
  }
  if (table.state !== "waiting") stage ??= createStage();
  if (changed) stage?.board.draw(table.position, traces(table.last, frame.waves));
  show();
  if (before) narrate(frame, before);
}

/** Tells of an event in words and sound. @param {Api<"TableFrame">} frame @param {Api<"Table">} before */
function narrate({ did, seat }, before) {
  const position = standing(table);
  const mine = mySeats(table);
  const begun = before.state === "waiting" && table.state !== "waiting";
  if (seat || did === "stopped")
    announce(`${byId("commentary").textContent} ${spoken(headline(table))}`);
  else if (begun) announce(`The game has begun. ${spoken(headline(table))}`);
  else if (did === "seated") announce(`${byId("waiting-title").textContent}`);
  else if (did === "took_back") announce(`${advice} ${spoken(headline(table))}`);
  else if (did === "rematched") toast("A rematch is on offer.");
  else if (did === "delayed" && table.state === "playing")
    toast("The hall was out of reach, so this move has more time.");

  if (position.winner && !before.position.winner) {
    const lost = mine.length > 0 && !mine.includes(position.winner);
    play(lost ? "lose" : "win");
    if (!lost) celebrate(byId("board"), position.winner, spoken(headline(table)));
  } else if (myTurn() && (begun || (seat && !mine.includes(seat)))) play("turn");
}

function createStage() {
  const board = new Board(byId("board"), critical);
  const cascade = new Cascade(board);
  cascade.onSkip = () => {
    skipping = true;
  };
  board.onChoose = async (square) => {
    const seat = table.position.turn ?? 0;
    // With no cascade to watch, the turn can pass between the two taps of a double tap.
    const again = square === tapped.square && performance.now() - tapped.at < DOUBLE_TAP_MS;
    if (again && seat !== tapped.seat) return;
    if (!myTurn()) return toast(whyNoMove(table));
    if (sentAt === table.moves || backlog.length) return;
    tapped = { square, seat, at: performance.now() };
    sentAt = table.moves;
    board.mark("sent", square);
    try {
      await command({ do: "place", table: id, square, moves: table.moves });
    } catch (error) {
      sentAt = -1;
      board.mark("sent");
      report(error);
    }
  };
  return { board, cascade };
}

function show() {
  const { turn, winner } = standing(table);
  byId("table").hidden = false;
  byId("waiting").hidden = !!stage;
  for (const part of ["status", "stage", "panel"]) byId(part).hidden = !stage;
  byId("chat-card").hidden = !table.chat;
  setTitle(stage ? seatNames(table).join(" v ") : "Atoms table");
  setTurn(myTurn());
  // For summons.js, which must not pull a player from their game.
  const pace = isLive(table) ? "live" : "unhurried";
  document.body.dataset.playing = mySeatsStillIn(table).length ? pace : "no";
  if (!stage) return showWaitingRoom(table);
  stage.board.light(winner ?? turn, myTurn());
  stage.board.element.classList.toggle("won", !!winner);
  showStatus(table, advice || (latest && describe(...latest, seatNames(table))));
  showBanks((backlog.at(-1) ?? { table }).table);
  showPlayers(table, here);
  showActions(table);
  page.reloadAt((table.claimable_at ?? 0) > serverNow() ? table.claimable_at : null);
}

/** @returns {Promise<Api<"Hint">>} */
async function askForHint() {
  byId("hint-label").textContent = "Thinking…";
  advice = "Thinking about a hint.";
  announce(advice);
  show();
  try {
    return await get(`tables/${id}/hint`);
  } finally {
    byId("hint-label").textContent = "Hint";
    advice = "";
    show();
  }
}

byId("hint").onclick = act(async () => {
  if (!myTurn()) return toast(whyNoMove(table));
  const { moves } = table;
  const { square, quick } = await askForHint();
  if (table.moves !== moves || backlog.some(({ did }) => did !== "hinted")) return;
  stage?.board.mark("hint", square);
  stage?.board.focus(square);
  stage?.board.button(square).scrollIntoView({ block: "nearest" });
  advice = `Hint: try ${square}.${quick ? " Only a quick look: the engine is warming up." : ""}`;
  show();
});

// With the keyboard nowhere in particular, an arrow key brings it to the board.
addEventListener("keydown", (event) => {
  const idle = event.target === document.body || event.target === byId("main");
  if (
    !idle ||
    !stage ||
    !myTurn() ||
    !event.key.startsWith("Arrow") ||
    event.altKey ||
    event.metaKey
  )
    return;
  event.preventDefault();
  stage.board.focus();
});

byId("review", HTMLAnchorElement).href = hallUrl(`t/${id}/review`);
byId("watch-link").append(copyBox("Link to this game", hallUrl(`t/${id}`)));
