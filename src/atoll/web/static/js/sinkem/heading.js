/** What surrounds the battle: the league's name and links, offers, and the season's result. */

import { hallUrl } from "../api.js";
import { action, byId } from "../dom.js";
import { offerPassword, session } from "../session.js";
import { setTitle } from "../title.js";
import { inviteLink } from "./arrival.js";
import { startPractice } from "./start-practice.js";
import { tellEnding, tellOptions, tellWinners } from "./words.js";

/** @param {Api<"League">} league */
async function invite(league) {
  const { copyDialog } = await import("../share.js");
  const advice = "Whoever opens this link can pick a name and enter a fleet.";
  copyDialog("Invite players", advice, "Invite link", inviteLink(league));
}

/** @param {Api<"League">} league @param {boolean} playing */
export function drawHeading(league, playing) {
  const { id, practice, season, ending, options, host } = league;
  const me = session.me?.id;
  const name = practice ? "Practice" : league.name;
  setTitle(name);
  byId("league-name").textContent = name;
  byId("terms").textContent = practice
    ? `Day ${practice.day} against three bots`
    : `Season ${season} · ${tellOptions(options)}`;

  /** @param {string} element @param {string} path @param {boolean} shown */
  const link = (element, path, shown) =>
    Object.assign(byId(element), { href: hallUrl(`l/${id}/${path}`), hidden: !shown });
  link("host-link", "host", !practice && !!host && host.id === me);
  link("last-season", `seasons/${season - 1}`, season > 1 && !ending);
  link("replay", `seasons/${season}`, true);
  byId("invite").hidden = !!practice || (options.invite_only && !league.invitation);
  byId("invite").onclick = () => invite(league);

  const settled = playing && !practice && !ending;
  byId("alone").hidden = !(settled && league.zones.length === 1);
  byId("guest").hidden = !(settled && session.me?.guest);

  byId("result").hidden = !ending;
  if (!ending) return;
  byId("winners").textContent = tellWinners(league, me);
  byId("ending").textContent = `${tellEnding(league)} All fleets are now shown.`;
  byId("next-season").textContent = practice
    ? "Play again"
    : `On to season ${league.running_season}`;
}

byId("try-practice").onclick = action(startPractice);
byId("add-password").onclick = () =>
  offerPassword(
    "A league runs for days. With a password you can get back to your fleet from any device.",
  );
