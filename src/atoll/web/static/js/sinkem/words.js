/** The few labels that Sink'em's scripts share. Sentences about play come from the hall. */

import { gettext, ngettext } from "../language.js";
import { count, describeDate } from "../words.js";

/** A name between isolating marks, or a right-to-left one would reorder its sentence. @param {{name: string}} bearer */
export const named = ({ name }) => `\u2068${name}\u2069`;

/** @param {number} level */
export const describeBot = (level) => gettext("level {level} bot", { level });

/** @param {number} points */
export const countPoints = (points) => ngettext("{count} point", "{count} points", points);

/** @param {number} shots */
export const shotsLeft = (shots) =>
  shots ? ngettext("{count} shot left", "{count} shots left", shots) : gettext("No shots left");

/** @param {string[]} items */
export const listing = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {Api<"Shot">} shot @param {number} [_me] */
export const describeShot = (shot, _me) => shot.text;

const ENDINGS = {
  last_afloat: "Only one fleet was left afloat.",
  idle: "Nobody fired for 14 playing days.",
  end_date: "The last day passed.",
  host: "The organiser ended the season.",
  withdrawn: "The organiser withdrew the season.",
  given_up: "You started afresh.",
};

/** @param {Api<"League">} league */
export const describeEnding = ({ ending }) => ENDINGS[ending ?? "host"];

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @param {string} date */
const describeDay = (date) => describeDate(new Date(`${date}T12:00`));

/** @param {string} date */
export const describeFirstDay = (date) => `Shooting starts on ${describeDay(date)}.`;

/** The first playing day from this date on. @param {string} start @param {number[]} weekdays */
function describeStart(start, weekdays) {
  const date = new Date(`${start}T12:00`);
  const weekday = (date.getDay() + 6) % 7;
  date.setDate(date.getDate() + Math.min(...weekdays.map((n) => (n - weekday + 7) % 7)));
  return describeDate(date);
}

/** @param {Api<"League" | "LeagueCard">} league */
export const describeSeason = ({ season, season_day, options, state }) =>
  season_day
    ? `Season ${season}, ${state === "playing" ? "" : "before "}day ${season_day} of ${options.season_days}`
    : `Season ${season}`;

/** @param {Api<"League">["options"]} options */
export function describeOptions({
  shots,
  day_minutes,
  weekdays,
  zone_cap,
  start,
  end,
  invite_only,
  refit,
  season_days,
}) {
  const days =
    weekdays.join("") === "01234" ? "Mon–Fri" : weekdays.map((n) => WEEKDAYS[n]).join(", ");
  return [
    `${count(shots, "shot")} ${day_minutes ? `every ${day_minutes} min` : "a day"}`,
    weekdays.length < 7 && days,
    zone_cap && `zone cap ${zone_cap}`,
    refit && "refits",
    season_days && `${season_days}-day seasons`,
    start && `from ${describeStart(start, weekdays)}`,
    end && `until ${describeDay(end)}`,
    invite_only && "by invitation",
  ]
    .filter(Boolean)
    .join(" · ");
}
