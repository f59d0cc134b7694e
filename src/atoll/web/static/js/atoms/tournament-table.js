/** What a tournament's table adds: its name, and the way back. Only such a table loads this. */

import { get, hallUrl } from "../api.js";
import { announce, el, icon, isTyping } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { onInbox } from "../inbox.js";
import { gettext, ngettext } from "../language.js";
import { patch } from "../patch.js";

/** Long enough to see how it ended. */
const LINGER_SECONDS = 6;

/**
 * @param {Element} root @param {string} code @param {string} table
 * @returns {() => void} To call as the game ends.
 */
export function mountTournament(root, code, table) {
  const href = hallUrl(`c/${code}`);
  let name = gettext("The tournament");
  let round = 0;
  let timer = 0;
  /** Until the page goes back by itself, or 0. */
  let seconds = 0;
  /** Whether the player has another game to go to. The inbox takes them there. */
  let called = false;

  const draw = () =>
    patch(
      root,
      el(
        "p",
        { id: "tournament", class: "tournament" },
        el("a", { href }, icon("back"), el("bdi", {}, name)),
        " ",
        round > 0 && el("span", { class: "muted" }, gettext("Round {number}", { number: round })),
      ),
      seconds > 0 &&
        el(
          "div",
          { id: "returning", class: "card row returning" },
          el("p", { class: "grow" }, gettext("Going back in {seconds}", { seconds })),
          el("button", { class: "small", type: "button", onclick: stay }, gettext("Stay here")),
        ),
    );

  function stay() {
    clearTimeout(timer);
    seconds = 0;
    draw();
  }

  /** @param {number} left */
  function returnIn(left) {
    if (called || isTyping()) return stay();
    if (!left) return location.assign(href);
    seconds = left;
    timer = setTimeout(returnIn, 1000, left - 1);
    draw();
  }

  draw();
  // Whoever comes Back to the board wants to look at it.
  addEventListener("pagehide", stay);
  onInbox((entries) => {
    called = entries.some((entry) => entry.begun && entry.table !== table);
  });
  const naming = keepFresh(
    async () => {
      /** @type {Api<"TournamentPage">} */
      const page = await get(`tournaments/${code}/page?rows=1&table=${table}`);
      name = page.name;
      round = page.round?.number ?? 0;
      draw();
      naming.stop();
    },
    { onRefusal: () => {} },
  );
  return () => {
    announce(
      ngettext(
        "Going back to the tournament in {count} second.",
        "Going back to the tournament in {count} seconds.",
        LINGER_SECONDS,
      ),
    );
    returnIn(LINGER_SECONDS);
  };
}
