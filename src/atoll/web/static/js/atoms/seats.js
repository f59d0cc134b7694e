/** How seats and bots are named and shown. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { session } from "../session.js";

export const COLOURS = ["Red", "Blue", "Yellow", "Green", "Pink", "White"];
/** How each level of bot plays, for choosing one. */
export const LEVELS = [
  "plays at random",
  "grabs what it can",
  "looks a move ahead",
  "plans a little",
  "plans far ahead",
  "plays its best",
];

/** @param {number} seat */
export const colourName = (seat) =>
  [
    gettext("Red"),
    gettext("Blue"),
    gettext("Yellow"),
    gettext("Green"),
    gettext("Pink"),
    gettext("White"),
  ][seat - 1];

/** The levels for a `select`. */
export const levelOptions = () =>
  [
    gettext("Bot level 1: plays at random"),
    gettext("Bot level 2: grabs what it can"),
    gettext("Bot level 3: looks a move ahead"),
    gettext("Bot level 4: plans a little"),
    gettext("Bot level 5: plans far ahead"),
    gettext("Bot level 6: plays its best"),
  ].map((label, index) => el("option", { value: index + 1 }, label));

/** A seat's shape in its colour. @param {number} seat */
export const token = (seat) =>
  el(
    "span",
    { class: "token", "data-seat": seat, role: "img", "aria-label": colourName(seat) },
    el("i", { class: "atom" }),
  );

/** Where two bots are alike, each has its colour after its name. @param {Api<"TableCard">} table */
export const seatNames = ({ seats }) =>
  seats.map((seat, index) => {
    if (!seat?.level) return seat?.name ?? COLOURS[index];
    const twins = seats.filter((other) => other?.level === seat.level).length > 1;
    return twins ? `${seat.name} (${COLOURS[index]})` : seat.name;
  });

/** The seats that an account holds. @param {Api<"TableCard">} table @param {number} [player] */
export const seatsOf = (table, player) =>
  table.seats.flatMap((seat, index) => (seat && seat.player === player ? [index + 1] : []));

/** @param {Api<"TableCard">} table */
export const mySeats = (table) => seatsOf(table, session.me?.id);

/** @param {Api<"TableCard">} table @param {number | null} [turn] */
export const isMyTurn = (table, turn) =>
  table.state === "playing" && mySeats(table).includes(turn ?? 0);
