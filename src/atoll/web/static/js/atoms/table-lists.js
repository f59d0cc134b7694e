/** The lobby's lists of tables, kept up to date. */

import { act } from "../act.js";
import { get, hallUrl } from "../api.js";
import { el, fill, keepingFocus, personLink } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { command, watch } from "../live.js";
import { session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { setTurn } from "../title.js";
import { count } from "../words.js";
import { isMyTurn, mySeats, seatNames, token } from "./seats.js";
import { describeTerms } from "./terms.js";

/** A busy hall changes many times a second, and lists that jump about can't be read. */
const SETTLE_MS = 400;

/** @typedef {Api<"TableCard"> & {turn?: number | null}} Listed */

/** @param {Listed} table */
const myTurn = (table) => isMyTurn(table, table.turn);

/** Whether no other account waits on this game. @param {Listed} table */
const solo = ({ state, seats }) =>
  state === "playing" && seats.every((seat) => !seat?.player || seat.player === session.me?.id);

/**
 * Of the games that keep nobody waiting, only the newest is in `mine`. The rest are `older`.
 * @param {(lists: Record<keyof Api<"Lobby"> | "older", Listed[]>) => void} show Called after each change.
 */
export function followLobby(show) {
  /** @type {Api<"Lobby">} */
  let lobby;
  /** @type {Map<string, {stop: () => void, table?: Listed}>} */
  const followed = new Map();

  function publish() {
    const unfinished = lobby.mine
      .map((card) => followed.get(card.id)?.table ?? card)
      .filter(({ state }) => state === "waiting" || state === "playing");
    const older = unfinished.filter(solo).slice(1);
    const mine = unfinished
      .filter((table) => !older.includes(table))
      .sort((a, b) => Number(myTurn(b)) - Number(myTurn(a)));
    const others = (/** @type {Listed[]} */ tables) =>
      tables.filter(({ id }) => !lobby.mine.some((own) => own.id === id));
    setTurn(mine.some(myTurn));
    keepingFocus(() =>
      show({ mine, older, waiting: others(lobby.waiting), playing: others(lobby.playing) }),
    );
  }

  /** @param {string} id */
  function follow(id) {
    /** @type {{stop: () => void, table?: Listed}} */
    const entry = {
      stop: watch({ table: id, present: false }, (frame) => {
        if (frame.type !== "table") return;
        entry.table = { ...frame.table, turn: frame.table.position.turn };
        publish();
      }),
    };
    followed.set(id, entry);
  }

  async function load() {
    lobby = await get("lobby");
    const ids = lobby.mine.map(({ id }) => id);
    for (const [id, { stop }] of followed) {
      if (ids.includes(id)) continue;
      stop();
      followed.delete(id);
    }
    for (const id of ids) if (!followed.has(id)) follow(id);
    publish();
  }

  watch({}, keepFresh(load, { restMs: SETTLE_MS }).reload);
}

/** @param {HTMLElement} list @param {Listed[]} tables @param {string} [empty] */
export function showTables(list, tables, empty) {
  fill(list, tables.length ? tables.map(row) : el("li", {}, el("p", { class: "empty" }, empty)));
}

/** @param {Listed} table */
function row(table) {
  const names = seatNames(table);
  const href = hallUrl(`t/${table.id}`);
  const mine = mySeats(table).length > 0 || table.host === session.me?.id;
  const open = table.seats.filter((seat) => !seat).length;
  const players = table.seats.map((seat, index) => {
    const name = names[index];
    const label = seat?.player ? personLink({ id: seat.player, name }) : el("bdi", {}, name);
    return seat && el("span", { class: "player" }, token(index + 1), label);
  });
  const state =
    table.challenge && table.state === "waiting"
      ? "Challenge"
      : open
        ? count(open, "open seat")
        : table.turn && !myTurn(table) && `${names[table.turn - 1]} to move`;
  const join = act(async () => {
    if (!(await needPlayer())) return;
    await command({ do: "sit", table: table.id });
    location.href = href;
  });
  const about = { id: `go-${table.id}`, "aria-describedby": `at-${table.id}` };
  return el(
    "li",
    { class: "listed-table" },
    el(
      "div",
      { class: "grow", id: `at-${table.id}` },
      el("p", { class: "row" }, players),
      el("p", { class: "muted small" }, state ? `${state} · ` : "", describeTerms(table)),
    ),
    open && !mine
      ? el("button", { ...about, class: "secondary small", onclick: join }, "Join")
      : el(
          "a",
          { ...about, href, class: `button small ${myTurn(table) ? "primary" : ""}` },
          myTurn(table) ? "Your turn" : mine ? "Open" : "Watch",
        ),
  );
}
