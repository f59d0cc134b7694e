/** The few labels that Sink'em's scripts share. Sentences about play come from the hall. */

import { gettext, ngettext } from "../language.js";

/** A name between isolating marks, or a right-to-left one would reorder its sentence. @param {{name: string}} bearer */
export const named = ({ name }) => `\u2068${name}\u2069`;

/** @param {number} level */
export const describeBot = (level) => gettext("level {level} bot", { level });

/** @param {number} points */
export const countPoints = (points) => ngettext("{count} point", "{count} points", points);

/** @param {number} shots */
export const shotsLeft = (shots) =>
  shots ? ngettext("{count} shot left", "{count} shots left", shots) : gettext("No shots left");
