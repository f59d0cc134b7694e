/** The form that makes a tournament, and says how long it would take. */

import { act } from "../act.js";
import { perform } from "../actions.js";
import { get } from "../api.js";
import { byId } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { patch } from "../patch.js";

const form = byId("new-form", HTMLFormElement);

function readPlan() {
  const [usualBoard, ...times] = (form.games.value || form.clock.value).split(" ");
  const [clock, bank, increment] = times.map((/** @type {string} */ one) => Number(one) || null);
  const board = form.games.value ? usualBoard : form.board.value;
  const [rounds, pause] = [Number(form.rounds.value) || null, Number(form.pause.value)];
  return { board, clock, bank, increment, rounds, pause, format: form.format.value };
}

form.oninput = keepFresh(async () => {
  const players = Math.min(200, Math.max(2, Math.round(Number(form.players.value)) || 2));
  const given = Object.entries({ ...readPlan(), players }).filter(([, value]) => value !== null);
  /** @type {Api<"TournamentLength">} */
  const { game, whole } = await get(`tournament-length?${new URLSearchParams(given)}`);
  patch(byId("game-length"), game);
  patch(byId("length"), whole);
}).reload;

form.onsubmit = act(() => {
  const name = form.called.value.trim() || form.called.placeholder;
  const options = { name, chat: form.chat.checked, public: form.public.checked };
  const command = { do: "create_tournament", ...readPlan(), ...options };
  return perform(() => ({ name: "create", label: "", command }));
});
