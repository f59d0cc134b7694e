/** What surrounds the battle: the league's name and links, offers, and the season's result. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId } from "../dom.js";
import { session } from "../session.js";
import { setTitle } from "../title.js";
import { warnGuest } from "./guest-warning.js";
import { inviteLink } from "./league-access.js";
import { missingPart } from "./missing-part.js";
import { offerReminders } from "./reminder-offer.js";
import { startPractice } from "./start-practice.js";
import {
  describeBot,
  describeEnding,
  describeOptions,
  describeSeason,
  describeWinners,
} from "./words.js";

/** @param {Api<"League">} league */
async function invite(league) {
  const share = await import("../share.js").catch(missingPart);
  const advice = "Whoever opens this link can pick a name and enter a fleet.";
  share?.copyDialog("Invite players", advice, "Invite link", inviteLink(league));
}

/** @param {Api<"League">} league @param {boolean} playing */
export function drawHeading(league, playing) {
  const { id, practice, season, ending, options, host: organiser } = league;
  const me = session.me?.id;
  const name = practice ? "Practice" : league.name;
  setTitle(name);
  byId("league-name").textContent = name;
  byId("terms").textContent = practice
    ? `Day ${practice.day} against three ${describeBot(practice.level)}s`
    : [
        ending ? `Season ${season}` : describeSeason(league),
        league.last_day_text,
        describeOptions({ ...options, season_days: null, end: ending ? options.end : null }),
      ]
        .filter(Boolean)
        .join(" · ");

  /** @param {string} element @param {string} path @param {boolean} shown */
  const link = (element, path, shown) =>
    Object.assign(byId(element), { href: hallUrl(`l/${id}/${path}`), hidden: !shown });
  link("organiser-link", "host", !practice && !!organiser && organiser.id === me);
  link("last-season", `seasons/${season - 1}`, season > 1 && !ending);
  link("all-seasons", "seasons", !practice && league.running_season > 1);
  link("recap", `seasons/${season}`, true);
  byId("invite").hidden = !!practice || (options.invite_only && !league.invitation);
  byId("invite").onclick = () => invite(league);

  const settled = playing && !practice && !ending;
  byId("alone").hidden = !(settled && league.zones.length === 1);
  warnGuest(league, settled);
  offerReminders(settled);

  byId("result").hidden = !ending;
  if (!ending) return;
  byId("winners").textContent = describeWinners(league, me);
  byId("ending").textContent = `${describeEnding(league)} All fleets are now shown.`;
  const returning = playing && !practice;
  byId("sail-again").hidden = !returning;
  byId("next-season").classList.toggle("primary", !returning);
  byId("next-season").textContent = practice
    ? "Play again"
    : `On to season ${league.running_season}`;
}

byId("try-practice").onclick = act(startPractice);
