/** What stands beside a table's board: who is there, and what this person can do. */

import { actionButton, send } from "../actions.js";
import { hallUrl } from "../api.js";
import { el, icon, personLink } from "../dom.js";
import { gettext, gettextParts, language, ngettext } from "../language.js";
import { serverNow } from "../live.js";
import { remember } from "../preferences.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { scoreList } from "./scoreboard.js";

/** A table, what is said of it, and this person's part. @typedef {{table: Api<"Table">, page: Api<"TablePage">, part: Api<"TablePart">}} Shown */

const MOST_WATCHERS_NAMED = 8;

/** @type {Record<string, string>} */
const PICTURES = {
  hint: "bulb",
  take_back: "back",
  resign: "flag",
  rematch: "again",
  review: "chart",
};

/** The position, with no winner if the game has no result. @param {Api<"Table">} table */
export const standing = ({ position, called_off }) =>
  called_off ? { ...position, winner: null } : position;

/**
 * @param {Shown} shown @param {Api<"Person">[] | undefined} here Once that is known.
 * @param {() => unknown} showHint
 */
export function panel({ table, page, part }, here, showHint) {
  const over = table.state === "over";
  /** @type {Record<string, import("../actions.js").Run>} */
  const runs = {
    hint: showHint,
    next_level: (action) => {
      remember("level", `${(table.level_beaten ?? 0) + 1}`);
      return send(action);
    },
    seek: (action) => send(action).then(() => location.assign(hallUrl("atoms"))),
  };
  const buttons = (part.actions ?? []).map((action) => {
    const { name } = action;
    return actionButton(action, {
      look: over ? "" : "small",
      picture: PICTURES[name],
      run: runs[name],
    });
  });
  const players = table.seats.map((seat, index) => {
    const name = page.names[index];
    if (!seat?.player) return { name };
    const present = here?.some(({ id }) => id === seat.player);
    const where = here && (present ? gettext("here") : gettext("away"));
    const notes = [page.notes[index], seat.player === session.me?.id ? gettext("you") : where];
    return { name: personLink({ id: seat.player, name }), note: notes.filter(Boolean).join(" · ") };
  });
  return el(
    "section",
    { id: "panel", class: "card stack panel", "aria-label": gettext("Players") },
    over && el("div", { id: "afterwards", class: "row" }, buttons),
    over && part.notice && el("p", { id: "notice", class: "small" }, part.notice),
    part.claim && absence(part.claim, table.claimable_at ?? 0),
    scoreList(standing(table), players),
    watchers(here?.filter(({ id }) => !table.seats.some((seat) => seat?.player === id)) ?? []),
    !over && buttons.length > 0 && el("div", { id: "controls", class: "row" }, buttons),
    help(table.id, page.terms),
  );
}

/** @param {Api<"Claim">} claim @param {number} at */
function absence({ before, after, afterwards, action }, at) {
  const left = at - serverNow();
  const time = new Date(at * 1000).toLocaleString(language, {
    ...(left > 3600 && { weekday: "short", day: "numeric", month: "short" }),
    hour: "numeric",
    minute: "2-digit",
  });
  return [
    el("p", { id: "absence", class: "muted small" }, left > 0 ? before + time + after : afterwards),
    left <= 0 && actionButton(action),
  ];
}

/** @param {Api<"Person">[]} people */
function watchers(people) {
  if (!people.length) return null;
  const more = people.length - MOST_WATCHERS_NAMED;
  const links = people.slice(0, MOST_WATCHERS_NAMED).flatMap((one) => [", ", personLink(one)]);
  return el(
    "p",
    { id: "watchers", class: "muted small" },
    icon("eye"),
    " ",
    gettextParts("Watching: {names}", { names: el("span", {}, links.slice(1)) }),
    more > 0 && ` ${ngettext("(and {count} more)", "(and {count} more)", more)}`,
  );
}

/** @param {string} table @param {string} terms */
const help = (table, terms) =>
  el(
    "details",
    { class: "small" },
    el("summary", {}, gettext("Help and sharing")),
    el(
      "div",
      { class: "stack" },
      el("p", { class: "muted" }, terms),
      el(
        "p",
        {},
        gettext(
          "Add an atom to an empty square or one of yours. Corners burst at 2, sides at 3 and the rest at 4, capturing their neighbours. The last colour left wins.",
        ),
        " ",
        el("a", { href: hallUrl("rules#atoms"), target: "_blank" }, gettext("Rules (new tab)")),
      ),
      el(
        "p",
        {},
        gettext("Arrow keys or W A S D move, and Enter or Space places. Any key skips a cascade."),
      ),
      copyBox(gettext("Link to this game"), hallUrl(`t/${table}`)),
    ),
  );
