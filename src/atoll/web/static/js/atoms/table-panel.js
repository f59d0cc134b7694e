/** What stands beside a table's board: whose turn it is and who is there. */

import { byId, fill, keepingFocus, personLink } from "../dom.js";
import { session } from "../session.js";
import { count } from "../words.js";
import { runClock } from "./clock.js";
import { LEAVING, noResult } from "./commentary.js";
import { showScores } from "./scoreboard.js";
import { isMyTurn, mySeats, seatNames, seatsOf } from "./seats.js";
import { showHeadline } from "./status.js";

const MOST_WATCHERS_NAMED = 8;

/** @param {Api<"Table">} table @returns {import("./status.js").Headline} */
export function headline(table) {
  const { turn, winner } = table.position;
  if (table.called_off) return { seat: null, words: noResult(table) };
  const seat = winner ?? turn ?? 1;
  const [mine, another] = mySeats(table);
  if (mine === seat && !another) return { seat, words: winner ? "You win!" : "Your turn" };
  return { seat, name: seatNames(table)[seat - 1], words: winner ? "wins!" : "to move" };
}

/** Why the board takes no move from this person now. @param {Api<"Table">} table */
export function whyNoMove(table) {
  const { turn, out } = table.position;
  const mine = mySeats(table);
  if (table.state === "over" || !turn) return "This game is over.";
  if (!mine.length) return "You are watching this game.";
  if (mine.every((seat) => out.includes(seat))) return "You are out of this game.";
  return `It is ${seatNames(table)[turn - 1]}'s turn.`;
}

/** The position with no winner if the game has no result. @param {Api<"Table">} table */
export const standing = ({ position, called_off }) =>
  called_off ? { ...position, winner: null } : position;

/** @param {Api<"Table">} table @param {string} [commentary] On what has happened while the page was open. */
export function showStatus(table, commentary) {
  const { turn, winner } = standing(table);
  const myTurn = isMyTurn(table, turn);
  showHeadline(headline(table));
  byId("status").classList.toggle("lit", myTurn || !!winner);
  byId("commentary").textContent = table.called_off
    ? (table.outcome?.text ?? "")
    : table.first_move
      ? `${table.last ? (commentary ?? "") : ""} ${aboutFirstMove(table)}`.trim()
      : commentary || firstCommentary(table);
  byId("hint").setAttribute("aria-disabled", `${!myTurn}`);
  runClock(byId("clock"), table.banks && !table.first_move ? null : table.deadline, myTurn);
}

/** Says what the clock is counting, while a player has yet to turn up. @param {Api<"Table">} table */
function aboutFirstMove(table) {
  const turn = table.position.turn ?? 1;
  const outcome = table.tournament ? "forfeited" : "called off";
  return isMyTurn(table, turn)
    ? `Make your first move in time, or the game is ${outcome}.`
    : `The game is ${outcome} unless ${seatNames(table)[turn - 1]} makes a first move in time.`;
}

/** How the last player to go out left, unless they were wiped out. @param {Api<"Table">} table */
function lastLeaving(table) {
  const left = table.left.find(({ seat }) => seat === table.position.out.at(-1));
  return left ? `${seatNames(table)[left.seat - 1]} ${LEAVING[left.why]}.` : "";
}

/** @param {Api<"Table">} table */
function firstCommentary(table) {
  const { state, moves, left, last } = table;
  if (state === "over")
    return `${lastLeaving(table)} The game took ${count(moves - left.length, "move")}.`.trim();
  if (moves && !last) return "Playing on from a position of an earlier game.";
  if (last) return `The last move was ${last}.`;
  return "Add atoms to a square until it bursts. The last colour left wins.";
}

/** @param {Api<"Table">} table @param {Api<"Person">[]} [here] Once that is known. */
export function showPlayers(table, here) {
  const names = seatNames(table);
  const players = table.seats.map((seat, index) => {
    const name = names[index];
    if (!seat?.player) return { name };
    const present = here?.some((person) => person.id === seat.player);
    const left = table.left.find((one) => one.seat === index + 1);
    const notes = [
      left && LEAVING[left.why],
      seat.player === session.me?.id ? "you" : here && (present ? "here" : "away"),
    ];
    return { name: personLink({ id: seat.player, name }), note: notes.filter(Boolean).join(" · ") };
  });
  keepingFocus(() => showScores(byId("players"), standing(table), players));
  const watchers = here?.filter((person) => !seatsOf(table, person.id).length) ?? [];
  const named = watchers.slice(0, MOST_WATCHERS_NAMED).map(personLink);
  byId("watchers").hidden = !watchers.length;
  fill(
    byId("watcher-names"),
    named.flatMap((name, index) => [index > 0 && ", ", name]),
    watchers.length > named.length && ` and ${watchers.length - named.length} more`,
  );
}
