/** The page from which an organiser runs a league. */

import { act } from "../act.js";
import { get, hallUrl, Refusal } from "../api.js";
import { mountChat } from "../chat.js";
import { byId, confirmDialog, deadEnd, fill, keepingInput, toast } from "../dom.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { setTitle } from "../title.js";
import { count } from "../words.js";
import { loadChannel, mountChannel } from "./channel.js";
import { drawFleetList } from "./fleet-list.js";
import { warnGuest } from "./guest-warning.js";
import { inviteLink, leaguePath } from "./league-access.js";
import { keepLeagueFresh } from "./league-watch.js";
import { readOptions, writeOptions } from "./options-form.js";
import { describeBot, describeSeason } from "./words.js";

const REST_MS = 500;

const form = byId("options", HTMLFormElement);

/** @type {Api<"League">} */
let league;
let link = "";
/** @type {ReturnType<typeof mountChat> | undefined} */
let wall;
/** Takes back "End season 2?" once season 2 has ended some other way. */
let ending = new AbortController();

/** @param {Api<"League">} fresh */
function draw(fresh) {
  // Only when they change: a date that is half typed has no value for `keepingInput` to keep.
  if (JSON.stringify(fresh.options) !== JSON.stringify(league?.options))
    keepingInput(() => writeOptions(form, fresh.options));
  if (fresh.season !== league?.season) ending.abort();
  league = fresh;
  const { id, name, paused, zones, options } = league;
  setTitle(`Run ${name}`);
  byId("league-name").textContent = name;
  const facts = [describeSeason(league), count(zones.length, "fleet"), league.last_day_text];
  const state = [...facts, paused && "paused"].filter(Boolean).join(" · ");
  if (byId("state").textContent !== state) byId("state").textContent = state;
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("back", HTMLAnchorElement).href = hallUrl(`l/${id}`);
  byId("new-invitation").hidden = !options.invite_only;
  byId("invite-terms").textContent = options.invite_only
    ? "Only people who open this link can join or watch."
    : "The league is open: anyone in this hall can find it and join.";
  const address = inviteLink(league);
  if (address !== link) fill(byId("invite-link"), copyBox("Invite link", address));
  link = address;
  drawFleetList(league, page.reload);
  warnGuest(league, false);
}

async function load() {
  /** @type {Api<"League">} */
  const fresh = await get(leaguePath);
  if (!fresh.host || fresh.host.id !== session.me?.id || fresh.practice)
    throw new Refusal(
      "not_host",
      "Only the league's organiser can run it. If that's you, sign in first.",
    );
  wall ??= mountChat(byId("wall"), { league: fresh.id });
  draw(fresh);
  await loadChannel();
  byId("organiser").hidden = false;
  return fresh;
}

/** @param {Api<"Message">} message */
const removeMessage = (message) =>
  command({ do: "remove_message", league: league.id, message: message.id });

const page = keepLeagueFresh(load, {
  onFrame: (frame) => frame.type === "messages" && wall?.(frame.messages, removeMessage),
  onRefusal: (refusal) => deadEnd("You can't run this league", refusal),
  restMs: REST_MS,
});

mountChannel(page.reload);

/** The league and season that are on the page. */
const shown = () => ({ league: league.id, season: league.season });

/** @param {Command} body @param {string} done */
async function run(body, done) {
  await command(body);
  toast(done);
  await page.reload();
}

form.onsubmit = act(() => {
  // Only what was changed, so that a change made elsewhere a moment ago isn't undone.
  const before = Object.entries(league.options).map((option) => JSON.stringify(option));
  const changed = Object.entries(readOptions(form)).filter(
    (option) => !before.includes(JSON.stringify(option)),
  );
  return run({ do: "change", ...shown(), options: Object.fromEntries(changed) }, "Options saved.");
});
byId("bot-form").onsubmit = act(() => {
  const level = Number(byId("bot-level", HTMLSelectElement).value);
  return run({ do: "add_bot", ...shown(), level }, `A ${describeBot(level)} has joined.`);
});
byId("admit-form").onsubmit = act(async () => {
  const name = byId("admit-name", HTMLInputElement);
  await run({ do: "admit_bot", league: league.id, name: name.value }, "It may now hide a fleet.");
  name.value = "";
});
byId("pause").onclick = act(() =>
  league.paused
    ? run({ do: "resume", ...shown() }, "The pause is over.")
    : run({ do: "pause", ...shown() }, "Nobody can fire until you resume."),
);
byId("end-season").onclick = act(async () => {
  const asked = shown();
  const detail = "The highest score wins, all fleets are shown, and the next season opens empty.";
  ending = new AbortController();
  if (await confirmDialog(`End season ${asked.season}?`, detail, "End it", ending.signal))
    await run({ do: "end_season", ...asked }, `Season ${asked.season} is over.`);
  else if (ending.signal.aborted) toast(`Season ${asked.season} has ended meanwhile.`);
});
byId("new-invitation").onclick = act(async () => {
  const detail = "The old link stops working. Players who have used it stay in.";
  if (await confirmDialog("Make a new invite link?", detail, "Make it"))
    await run({ do: "new_invitation", ...shown() }, "The old link no longer works.");
});
