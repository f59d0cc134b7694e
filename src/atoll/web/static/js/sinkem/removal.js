/** The dialog that removes a player. It says what they would lose, for as long as it is open. */

import { act } from "../act.js";
import { byId, el, openDialog, toast } from "../dom.js";
import { command } from "../live.js";
import { named } from "./words.js";

/** Brings the open dialog up to date. @type {((league: Api<"League">) => void) | undefined} */
let redraw;

/** @param {Api<"League">} league */
export const drawRemoval = (league) => redraw?.(league);

/** @param {Api<"League">} league @param {Api<"Person">} player */
const zoneOf = ({ zones }, { id }) => zones.find(({ player }) => player.id === id);

/** @param {Api<"League">} league @param {Api<"Person">} player */
function describeLoss(league, player) {
  const zone = zoneOf(league, player);
  if (zone?.level) return "The bot leaves the league for good.";
  const { invite_only } = league.options;
  if (player.id === league.host?.id)
    return "You lose your fleet and your score, and are out for the rest of this season. You still run the league, and can play in the next.";
  if (invite_only)
    return `They lose ${zone ? "their fleet, their score and " : ""}their invitation, so they can't even watch. No invite link works for them this season, unless you let them back in on this page.`;
  return zone
    ? "They lose their fleet and their score for this season. They can watch it, and play in the next."
    : "They can't enter a fleet this season. They can watch it, and play in the next.";
}

/** @param {Api<"League">} league @param {Api<"Person">} player @param {() => Promise<void>} reload */
export function askRemoval(league, player, reload) {
  const { id, season } = league;
  const hasFleet = !!zoneOf(league, player);
  const what = hasFleet ? `${named(player)}'s fleet` : named(player);
  const voiding = el("input", { type: "checkbox" });
  const loss = el("p", { class: "muted" });
  const warning = el(
    "p",
    { class: "notice", role: "status" },
    `This ends season ${season}, since too few fleets would be left afloat. The highest score wins.`,
  );
  const agree = el("button", { class: "primary" });
  let sending = false;
  const remove = act(async () => {
    const ends = !warning.hidden;
    const asked = { league: id, season, player: player.id, void_points: voiding.checked };
    sending = true;
    try {
      await command({ do: "remove_fleet", ...asked, may_end_season: ends });
    } finally {
      sending = false;
      reload();
    }
    dialog.close();
    byId("fleets-title").focus();
    toast(`${what} was removed.`);
  });
  const dialog = openDialog(
    `Remove ${what}?`,
    loss,
    warning,
    el(
      "form",
      { class: "stack", onsubmit: remove },
      hasFleet &&
        el("label", { class: "check" }, voiding, "Also take back the points scored on this fleet"),
      el("p", { class: "error", role: "alert" }),
      el(
        "div",
        { class: "row end" },
        el("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        agree,
      ),
    ),
  );

  redraw = (now) => {
    if (!dialog.open || sending) return;
    const still = hasFleet ? zoneOf(now, player) : now.invited.some(({ id }) => id === player.id);
    if (now.season !== season || !still) {
      dialog.close();
      const why =
        now.season === season
          ? `${named(player)}'s place has changed`
          : `Season ${season} has ended`;
      return toast(`${why} meanwhile. Nothing was removed.`);
    }
    loss.textContent = describeLoss(now, player);
    warning.hidden = !now.removal_ends_season.includes(player.id);
    const plain = hasFleet ? "Remove the fleet" : "Remove them";
    agree.textContent = warning.hidden ? plain : "Remove and end the season";
  };
  redraw(league);
}
