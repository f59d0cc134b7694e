/** What the tournament means for this person just now, and the one thing for them to do. */

import { hallUrl } from "../api.js";
import { action, byId, confirmDialog, el, fill } from "../dom.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { count } from "../words.js";
import { timeUntil } from "./timer.js";
import { inLastRound, nameOf, ordinal, undecided } from "./words.js";

/** @typedef {{title: string, detail?: string, enter?: string, table?: string}} Part */

/** @param {Api<"Tournament">} tournament */
const myPlacing = ({ standings }) => standings.find(({ player }) => player.id === session.me?.id);

/** In the latest round. @param {Api<"Tournament">} tournament */
const myMatch = ({ rounds }) =>
  rounds.at(-1)?.find(({ players }) => players.includes(session.me?.id ?? 0));

/** @param {Api<"Tournament">} tournament @param {boolean} organising @returns {Part | null} */
function partOf(tournament, organising) {
  const { state, standings, removed } = tournament;
  const placing = myPlacing(tournament);
  if (removed.some(({ id }) => id === session.me?.id))
    return { title: "The organiser has removed you", detail: "You can still watch." };
  if (state === "over") {
    if (!placing || !(placing.games || placing.points)) return null;
    const joint = standings.some((other) => other !== placing && other.place === placing.place);
    const place = `${joint ? "joint " : ""}${ordinal(placing.place)} of ${standings.length}`;
    const title = placing.place === 1 && !joint ? "You won!" : `You came ${place}`;
    return { title, detail: `You scored ${count(placing.points, "point")}.` };
  }
  if (placing && !placing.out) return whileEntered(tournament);
  if (placing) {
    const title = placing.out === "absent" ? "You missed your game" : "You have withdrawn";
    if (placing.note) return { title, detail: placing.note };
    const detail = "You get no more games until you come back.";
    return { title, detail, enter: "Come back in" };
  }
  if (organising) return null;
  if (tournament.too_late) return { title: "It's too late to join", detail: tournament.too_late };
  const detail = session.me ? `You'll play as ${session.me.name}.` : "All you need is a name.";
  return state === "waiting"
    ? { title: "You're invited to play Atoms", detail, enter: "Join the tournament" }
    : { title: "It has begun, but you can still join", detail, enter: "Join the next round" };
}

/** @param {Api<"Tournament">} tournament @returns {Part} */
function whileEntered(tournament) {
  const match = myMatch(tournament);
  const me = session.me?.id;
  const stay =
    tournament.game_minutes === null
      ? "Your inbox will tell you when your game begins."
      : "Keep this page open, and it will take you to your game.";
  if (tournament.state === "waiting")
    return { title: "You're in", detail: `${tournament.organiser.name} will start it. ${stay}` };
  const detail = inLastRound(tournament) ? "This is the last round." : stay;
  const note = myPlacing(tournament)?.note;
  if (note) return { title: note, detail };
  if (!match) return { title: "You're in from the next round", detail };
  if (!match.table) return { title: "You sit this round out, and get a free point", detail };
  const other = nameOf(tournament, match.players.find((id) => id !== me) ?? 0);
  if (!match.how) return { title: `You're playing ${other}`, table: match.table };
  if (match.winner !== me) return { title: `You lost to ${other}`, detail };
  return { title: match.how === "forfeit" ? "You win by forfeit" : `You beat ${other}`, detail };
}

/** What everybody is waiting for. @param {Api<"Tournament">} tournament */
function progress(tournament) {
  const { rounds, next_round, paused } = tournament;
  const left = undecided(tournament).length;
  const games = `${count(left, "game")} still being played.`;
  if (next_round !== null) return [`Round ${rounds.length + 1} starts in `, timeUntil(next_round)];
  if (paused) return [`${left ? `${games} ` : ""}Paused: the organiser will start the next round.`];
  return [games];
}

/** @param {Api<"Tournament">} tournament @param {boolean} organising */
export function showMyPart(tournament, organising) {
  const { id, state } = tournament;
  const part = partOf(tournament, organising);
  const placing = myPlacing(tournament);
  byId("my-part").hidden = !part;
  // It is read out when it changes.
  if (part && byId("my-title").textContent !== part.title)
    byId("my-title").textContent = part.title;
  byId("my-detail").textContent = part?.detail ?? "";
  byId("my-detail").hidden = !part?.detail;
  byId("enter").hidden = !part?.enter;
  byId("enter").textContent = part?.enter ?? "";
  byId("play-too").hidden = !!part || state === "over" || !!tournament.too_late;
  byId("to-game").hidden = !part?.table;
  byId("to-game", HTMLAnchorElement).href = hallUrl(`t/${part?.table}`);
  byId("learn").hidden = state !== "waiting";
  byId("withdraw").hidden = !placing || !!placing.out || state === "over";
  byId("my-score").hidden = !placing || state !== "playing";
  byId("my-score").textContent = placing
    ? `${count(placing.points, "point")}, ${ordinal(placing.place)} of ${tournament.standings.length}`
    : "";
  byId("progress").hidden = state !== "playing";
  byId("progress").classList.toggle("soon", tournament.next_round !== null);
  fill(byId("progress"), el("p", {}, progress(tournament)));

  byId("enter").onclick = byId("play-too").onclick = action(
    async () => (await needPlayer()) && command({ do: "enter_tournament", tournament: id }),
  );
  byId("withdraw").onclick = action(async () => {
    const detail = tournament.on_withdrawing;
    if (state === "waiting" || (await confirmDialog("Withdraw?", detail, "Withdraw")))
      await command({ do: "withdraw", tournament: id });
  });
}
