/** How seats and bots are named and shown. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { session } from "../session.js";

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

/** @param {Api<"TableCard">} table */
export const mySeats = ({ seats }) =>
  seats.flatMap((seat, index) => (seat && seat.player === session.me?.id ? [index + 1] : []));
