/** Finding a player, and what may be done about them. */

import { card, form, line, list, oneField, small } from "../account/parts.js";
import { redraws } from "../act.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { offers, showLink } from "./parts.js";

let search = "";

/** @param {{currentTarget: HTMLInputElement}} typed */
function oninput({ currentTarget }) {
  search = currentTarget.value;
  for (const redraw of redraws) redraw();
}

/** @param {Api<"ManagedRow">} player */
const playerRow = ({ id, name, facts, actions }) =>
  el(
    "li",
    { "data-key": id },
    el(
      "details",
      { class: "managed" },
      el("summary", {}, el("bdi", {}, name), " ", el("small", { class: "muted" }, facts)),
      offers(actions, name, id) || small(gettext("Only an operator can change them.")),
    ),
  );

/** @param {HTMLFormElement} sent */
async function add({ called }) {
  const { secret } = await command({ do: "add_player", name: called.value });
  showLink(called.value, secret);
}

export async function draw() {
  /** @type {Api<"ManagedPlayers">} */
  const { players, notice, may_add } = await get(
    `operator/players?${new URLSearchParams({ search })}`,
  );
  const label = gettext("Search by name");
  const about = { "aria-label": label, placeholder: label, maxlength: 60, autocomplete: "off" };
  return [
    el(
      "div",
      { class: "card stack" },
      el("input", { ...about, name: "search", type: "search", value: search, oninput }),
      list("players", players.map(playerRow)),
      line("muted", notice),
    ),
    may_add &&
      card(
        "add-player",
        gettext("Make an account"),
        form("add-form", add, oneField(gettext("Name"), gettext("Name"), gettext("Make the link"))),
      ),
  ];
}
