/** A table's page: follows its events in order, and shows each once its cascade has played. */

import { get, pathParts, Refusal } from "../api.js";
import { mountChat } from "../chat.js";
import { announce, byId, clearDeadEnd, deadEnd, el, report, toast } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext, ngettext } from "../language.js";
import { command, serverNow, watch } from "../live.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { play } from "../sound.js";
import { setTitle, setTurn } from "../title.js";
import { Board } from "./board.js";
import { Cascade, traces } from "./cascade.js";
import { bankList, hurryAt, moveClock } from "./clock.js";
import { celebrate } from "./confetti.js";
import { mySeats } from "./seats.js";
import { inWords, statusCard } from "./status.js";
import { panel, standing } from "./table-panel.js";
import { waitingRoom } from "./waiting-room.js";

/** @typedef {Required<Api<"TableFrame">>} PageFrame */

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
const root = byId("table");
const chat = el("div", { id: "chat" });
const showMessages = mountChat(chat, { table: id });

/** The table as shown, which may be some events behind the server's. @type {Api<"Table">} */
let table;
/** @type {Api<"TablePage">} */
let page;
/** @type {PageFrame[]} */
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
/** A hint, which takes the commentary's place until the next step. */
let advice = "";
/** A block or a ban that keeps this person from the table's players. */
let obstacle = "";
/** When to warn this person that their time is short. @type {number | null} */
let warnAt = null;
/** @type {(() => void) | undefined} */
let stopWatching;
/** The hall's own last line in the chat, which says who declined a challenge. @type {string | undefined} */
let hallSaid;
/** Gives what to call as a tournament's game ends. @type {Promise<() => void> | undefined} */
let tournament;

/** @param {Api<"Action">} action */
const startsGame = ({ name, command }) => !!command && (name === "sit" || name === "rematch");

/** Everybody gets the same frame, and picks their own part of it. @returns {Api<"TablePart">} */
function ownPart() {
  const part = page.parts.find(({ player }) => player === session.me?.id) ?? page.parts[0];
  const unavailable = session.banned ?? obstacle;
  const actions = part.actions?.map((one) => (startsGame(one) ? { ...one, unavailable } : one));
  return { ...part, actions };
}

const myTurn = () => table.state === "playing" && !ownPart().why_no_move;

// The socket brings whatever the page has missed, so a load mostly draws it for the present account
// and time, and asks again if it was refused.
const fresh = keepFresh(async () => {
  if (table?.state === "closed") return;
  stopWatching ??= watch({ table: id, page: true }, receive, (refusal) => {
    stopWatching = undefined;
    const unknown = refusal.code === "unknown_table";
    deadEnd(unknown ? gettext("No such table") : gettext("This table can't be shown"), refusal);
  });
  if (!table) return;
  // A cascade that is playing will draw the page when it ends.
  if (!backlog.length) draw();
  const asks = session.me && ownPart().actions?.some(startsGame);
  const { text = "" } = asks ? await get(`tables/${id}/obstacle`) : {};
  if (text === obstacle) return;
  obstacle = text;
  draw();
});

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "messages") {
    showMessages(frame.messages);
    hallSaid = frame.messages.filter(({ player }) => !player).at(-1)?.text;
  } else if (frame.type === "presence") here = frame.here;
  else if (frame.type === "table" && backlog.push(/** @type {PageFrame} */ (frame)) === 1)
    catchUp();
  // The banks change hands at once, and don't wait for the cascade.
  if (table) draw();
}

async function catchUp() {
  while (backlog.length) {
    await animate(backlog[0]);
    applyFrame(backlog[0]);
    backlog.shift();
  }
  skipping = false;
}

/** @param {PageFrame} frame */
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

/** @param {PageFrame} frame */
function applyFrame(frame) {
  const before = table && { table, part: ownPart() };
  ({ table, page } = frame);
  critical = table.critical ?? critical;
  if (table.state === "closed" && !table.challenge) stopWatching?.();
  const { tournament: code } = table;
  if (code)
    tournament ??= import("./tournament-table.js").then(({ mountTournament }) =>
      mountTournament(byId("above"), code, id),
    );
  if (before?.table.state === "playing" && table.outcome) tournament?.then((ended) => ended());
  clearDeadEnd();
  const changed = !stage || before.table.moves !== table.moves;
  if (table.state === "playing" || table.outcome) stage ??= createStage();
  if (changed) {
    advice = "";
    sentAt = -1;
    stage?.board.draw(table.position, traces(table.last, frame.waves));
  }
  draw(true);
  if (before?.table.state !== table.state || frame.did === "seated") fresh.reload();
  if (before) narrate(frame, before.table, before.part);
}

/**
 * Tells of an event in words and sound.
 * @param {PageFrame} frame @param {Api<"Table">} before @param {Api<"TablePart">} partBefore
 */
function narrate({ did, seat }, before, partBefore) {
  const [{ winner }, mine, { headline, notice }] = [standing(table), mySeats(table), ownPart()];
  const begun = before.state === "waiting" && table.state === "playing";
  if (begun) announce(`${gettext("The game has begun.")} ${inWords(headline)}`);
  else if (did === "seated") announce(inWords(headline));
  else if (table.moves !== before.moves || did === "stopped")
    announce(`${page.commentary} ${inWords(headline)}`);
  if (page.news) toast(page.news);
  else if (notice && notice !== partBefore.notice) announce(notice);

  if (winner && !before.position.winner) {
    const lost = mine.length > 0 && !mine.includes(winner);
    play(lost ? "lose" : "win");
    if (!lost && stage) celebrate(stage.board.element, winner, inWords(headline));
  } else if (myTurn() && (begun || (seat && !mine.includes(seat)))) play("turn");
}

function createStage() {
  const board = new Board(el("div", { id: "board" }), critical);
  const cascade = new Cascade(board);
  cascade.onSkip = () => {
    skipping = true;
  };
  board.onChoose = async (square) => {
    const seat = table.position.turn ?? 0;
    // With no cascade to watch, the turn can pass between the two taps of a double tap.
    const again = square === tapped.square && performance.now() - tapped.at < DOUBLE_TAP_MS;
    if (again && seat !== tapped.seat) return;
    if (!myTurn()) return toast(ownPart().why_no_move ?? "");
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

/** @param {boolean} [settled] Whether the board is at rest, and no cascade is lighting it. */
function draw(settled = !backlog.length) {
  const part = ownPart();
  const { turn, winner, out } = standing(table);
  const playing = turn && mySeats(table).some((seat) => !out.includes(seat));
  // For summons.js, which must not pull a player from their game.
  document.body.dataset.playing = playing ? (page.short_clock ? "live" : "unhurried") : "no";
  if (table.state === "closed") {
    const why = (table.challenge && hallSaid) || page.commentary;
    return deadEnd(inWords(part.headline), new Refusal("closed", why));
  }
  setTitle(page.title);
  setTurn(myTurn());
  if (settled) stage?.board.light(winner ?? turn, myTurn());
  stage?.board.element.classList.toggle("won", !!winner);
  const [shown, latest] = [{ table, page, part }, backlog.at(-1)?.table ?? table];
  const commentary =
    advice || (turn ? `${page.commentary} ${part.notice}`.trim() : page.commentary);
  patch(
    root,
    part.room && waitingRoom(shown, part.room),
    !!stage && [
      statusCard(part.headline, commentary, {
        lit: myTurn() || !!winner,
        clock: moveClock(table),
        banks: bankList(latest, page.names),
      }),
      el("div", { id: "stage", class: "stage" }, keep(stage.board.element)),
      panel(shown, here, showHint),
    ],
    table.chat &&
      el(
        "section",
        { id: "chat-card", class: "card stack aside", "aria-labelledby": "chat-title" },
        el("h2", { id: "chat-title" }, gettext("Chat")),
        keep(chat),
      ),
  );
  watchTime(part);
}

/** Warns as this person's time gets short, and draws again when time changes what is shown. @param {Api<"TablePart">} part */
function watchTime({ claim }) {
  const [now, hurry] = [serverNow(), hurryAt(table) ?? 0];
  if (hurry === warnAt && now >= hurry) {
    const left = Math.max(0, Math.ceil((table.deadline ?? 0) - now));
    announce(ngettext("{count} second left.", "{count} seconds left.", left));
    play("hurry");
  }
  warnAt = myTurn() && now < hurry ? hurry : null;
  fresh.reloadAt([hurry, (claim && table.claimable_at) || 0].find((time) => time > now));
}

/** @param {string} words */
function advise(words) {
  advice = words;
  if (words) announce(words);
  draw();
}

async function showHint() {
  const { moves } = table;
  advise(gettext("Thinking about a hint."));
  /** @type {Api<"Hint">} */
  const { square, quick } = await get(`tables/${id}/hint`).finally(() => advise(""));
  if (table.moves !== moves || backlog.some(({ did }) => did !== "hinted")) return;
  stage?.board.mark("hint", square);
  stage?.board.focus(square);
  stage?.board.button(square).scrollIntoView({ block: "nearest" });
  advise(
    quick
      ? gettext("Hint: try {square}. Only a quick look: the engine is warming up.", { square })
      : gettext("Hint: try {square}.", { square }),
  );
}

// With the keyboard nowhere in particular, an arrow key brings it to the board.
addEventListener("keydown", (event) => {
  const idle = event.target === document.body || event.target === root.parentElement;
  const arrow = /^Arrow/.test(event.key) && !event.altKey && !event.metaKey;
  if (!idle || !arrow || !stage || !myTurn()) return;
  event.preventDefault();
  stage.board.focus();
});
