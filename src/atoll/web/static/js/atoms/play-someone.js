/** The lobby's card for finding an opponent: the player's seek, the others', and who is online. */

import { act } from "../act.js";
import { get } from "../api.js";
import { announce, byId, el, fill, keepingFocus, personLink } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { watch } from "../live.js";
import { askToChallenge } from "./challenge.js";
import { chooseTerms } from "./offered-terms.js";
import { playBot } from "./quick-play.js";
import { seek } from "./seek.js";
import { cancelSeek } from "./seek-notice.js";
import { describeLength, describeTerms } from "./terms.js";

const NAMED_AT_FIRST = 8;
const MOST_SEEKS = 5;
/** People come and go with every page that they open, and lists that jump about can't be read. */
const SETTLE_MS = 500;

/** @type {ReturnType<typeof chooseTerms> | undefined} */
let choice;
let everyone = false;

/** @param {() => Promise<unknown>} task */
const thenReload = (task) => act(() => task().then(page.reload));

/** @param {Api<"OpenSeek">} other */
function seekRow(other) {
  const terms = describeTerms(other);
  const who = other.player?.name ?? "Somebody";
  return el(
    "li",
    { class: "listed-table" },
    el(
      "div",
      { class: "grow" },
      el("p", {}, el("b", {}, other.player ? personLink(other.player) : who), " wants a game"),
      el("p", { class: "muted small" }, `${terms} · ${describeLength(other)}`),
    ),
    el(
      "button",
      {
        id: `match-${terms.replaceAll(" ", "")}`,
        class: "secondary small",
        "aria-label": `Play ${who}: ${terms}`,
        onclick: thenReload(() => seek(other)),
      },
      "Play",
    ),
  );
}

/** @param {Api<"Person">} player */
const nameButton = (player) =>
  el(
    "button",
    {
      id: `challenge-${player.id}`,
      class: "small",
      "aria-label": `Challenge ${player.name}`,
      onclick: act(() => askToChallenge(player)),
    },
    el("bdi", {}, player.name),
  );

/** @param {Api<"Online">} here */
function showOthers({ online, count, seeks, seeking }) {
  // One row for each kind of game, since a tap seeks the kind and not the person.
  const kinds = new Map(seeks.map((one) => [describeTerms(one), one]));
  if (seeking) kinds.delete(describeTerms(seeking));
  fill(byId("seeks"), [...kinds.values()].slice(0, MOST_SEEKS).map(seekRow)).hidden = !kinds.size;
  const named = everyone ? online : online.slice(0, NAMED_AT_FIRST);
  byId("online-count").textContent = count
    ? `${count} ${count === 1 ? "other is" : "others are"} online. Tap a name to challenge them.`
    : seeks.length
      ? ""
      : "Nobody else is online just now.";
  fill(byId("online"), named.map(nameButton)).hidden = !count;
  byId("everyone").hidden = named.length === online.length;
}

/** @param {Api<"Terms"> | null} seeking */
function showOwn(seeking) {
  const hadFocus = byId(seeking ? "not-seeking" : "seeking").contains(document.activeElement);
  if (seeking && byId("seeking").hidden) announce("Looking for an opponent.");
  byId("seeking").hidden = !seeking;
  byId("not-seeking").hidden = !!seeking;
  if (seeking)
    byId("sought").textContent = `${describeTerms(seeking)} · ${describeLength(seeking)}`;
  if (hadFocus) byId("someone-title").focus({ preventScroll: true });
}

const page = keepFresh(
  async () => {
    /** @type {Api<"Online">} */
    const here = await get("online");
    if (!choice) {
      choice = chooseTerms("seek-terms", here.offered);
      fill(byId("offered"), choice.parts);
    }
    showOwn(here.seeking);
    keepingFocus(() => showOthers(here));
  },
  { restMs: SETTLE_MS },
);
watch({ online: true }, page.reload);

byId("seek").onclick = thenReload(() => seek(choice?.chosen()));
byId("unseek").onclick = thenReload(cancelSeek);
byId("bot-meanwhile").onclick = act(() => playBot());
byId("everyone").onclick = () => {
  everyone = true;
  page.reload();
};
