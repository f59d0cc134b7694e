/** The Atoms lobby's page. */

import { act } from "../act.js";
import { get } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { remember } from "../preferences.js";
import { session } from "../session.js";
import { count } from "../words.js";
import { askForTable } from "./new-table.js";
import "./play-someone.js";
import { inviteFriend, openTable, playBot, usualLevel } from "./quick-play.js";
import { LEVELS } from "./seats.js";
import { followLobby, showTables } from "./table-lists.js";

fill(
  byId("levels"),
  LEVELS.map((manner, index) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name: "level",
        value: index + 1,
        checked: index + 1 === usualLevel(),
        onchange: () => remember("level", `${index + 1}`),
      }),
      el(
        "b",
        {},
        `Level ${index + 1}`,
        el("span", { class: "beaten", role: "img", "aria-label": "beaten", hidden: true }, "✓"),
      ),
      ` ${manner}`,
    ),
  ),
);

keepFresh(
  async () => {
    /** @type {Api<"Ladder">} */
    const { beaten, next } = session.me ? await get("me/ladder") : { beaten: [], next: 1 };
    for (const [index, tick] of byId("levels").querySelectorAll(".beaten").entries())
      tick.toggleAttribute("hidden", !beaten.includes(index + 1));
    byId("ladder").textContent = beaten.includes(next)
      ? "You have beaten the top level."
      : beaten.length
        ? `Next on your ladder: level ${next}.`
        : "Beat a level with no hints or take-backs to earn its tick.";
  },
  { feed: true, onRefusal: () => {} },
);

byId("play-bot").onclick = act(() => {
  // Not the remembered level, which another tab may have changed.
  const chosen = /** @type {HTMLInputElement} */ (byId("levels").querySelector(":checked"));
  return playBot(Number(chosen.value));
});
byId("invite").onclick = act(inviteFriend);
byId("share-device").onclick = act(() => openTable({ seats: ["me", "me"], public: false }));
byId("set-up").onclick = askForTable;

followLobby(({ mine, older, waiting, playing }) => {
  byId("my-games").hidden = !mine.length;
  showTables(byId("mine"), mine);
  byId("older-games").hidden = !older.length;
  byId("older-count").textContent = count(older.length, "older unfinished game");
  showTables(byId("older"), older);
  showTables(
    byId("waiting"),
    waiting,
    "No open tables just now. Set one up, and it will show here for others.",
  );
  showTables(byId("playing"), playing, "No public games to watch just now.");
});
