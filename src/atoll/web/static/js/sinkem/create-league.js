/** The dialog that creates a league. */

import { act } from "../act.js";
import { hallUrl } from "../api.js";
import { byId } from "../dom.js";
import { command } from "../live.js";
import { needPlayer } from "../sign-in.js";
import { readOptions, writeOptions } from "./options-form.js";

// As `GET /sinkem/presets`, without the wait. A browser test holds the two together.
const ORIGINAL = {
  day_minutes: null,
  zone_cap: null,
  weekdays: [0, 1, 2, 3, 4, 5, 6],
  refit: false,
  season_days: null,
};
const OFFICE = { ...ORIGINAL, zone_cap: 10, weekdays: [0, 1, 2, 3, 4] };
/** @type {Record<string, Partial<Api<"League">["options"]>>} */
const PRESETS = {
  team: { ...OFFICE, refit: true, season_days: 10 },
  original: ORIGINAL,
  office: OFFICE,
  quick: { ...ORIGINAL, day_minutes: 2 },
};

const dialog = byId("create-dialog", HTMLDialogElement);
const form = byId("create-form", HTMLFormElement);
const more = byId("more", HTMLDetailsElement);

export async function showCreateDialog() {
  if (await needPlayer()) dialog.showModal();
}

function applyPreset() {
  const preset = `${new FormData(form).get("preset")}`;
  writeOptions(form, PRESETS[preset]);
  more.open ||= preset === "quick";
}

writeOptions(form, { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });
applyPreset();
byId("presets").onchange = applyPreset;
// A browser can't point at a wrong field that is folded away.
more.addEventListener("invalid", () => more.toggleAttribute("open", true), true);
byId("cancel").onclick = () => dialog.close();
form.onsubmit = act(async () => {
  const name = byId("name", HTMLInputElement).value;
  const { league } = await command({ do: "create_league", name, options: readOptions(form) });
  location.href = hallUrl(`l/${league}`);
});
