/** The front page: one tap into either game, and back into those under way. */

import { get, hallUrl } from "./api.js";
import { showDemo } from "./atoms/demo.js";
import { inviteFriend, playBot } from "./atoms/quick-play.js";
import { followLobby, showTables } from "./atoms/table-lists.js";
import { action, byId, el, fill, report } from "./dom.js";
import { session } from "./session.js";
import { startPractice } from "./sinkem/start-practice.js";
import { count } from "./words.js";

let tables = 0;
let leagues = 0;

function showMine() {
  byId("my-games").hidden = !tables && !leagues;
  byId("mine").hidden = !tables;
}

/** @param {Api<"LeagueCard">[]} cards */
function showLeagues(cards) {
  const rows = cards
    .filter((card) => card.has_fleet)
    .map(({ id, name, season, afloat, state, shots_left }) => {
      const armed = state === "playing" && shots_left > 0;
      return el(
        "li",
        { class: "listed-table" },
        el(
          "div",
          { class: "grow", id: `league-${id}` },
          el("b", {}, el("bdi", {}, name)),
          el(
            "p",
            { class: "muted small" },
            `Sink'em · season ${season} · ${count(afloat, "fleet")} afloat`,
          ),
        ),
        el(
          "a",
          {
            href: hallUrl(`l/${id}`),
            class: `button small ${armed ? "primary" : ""}`,
            "aria-describedby": `league-${id}`,
          },
          armed ? `${count(shots_left, "shot")} left` : "Open",
        ),
      );
    });
  fill(byId("my-leagues"), rows);
  leagues = rows.length;
  showMine();
}

byId("play-atoms").onclick = action(() => playBot());
byId("invite").onclick = action(inviteFriend);
byId("play-sinkem").onclick = action(startPractice);

if (session.me) {
  followLobby(({ mine }) => {
    showTables(byId("mine"), mine);
    tables = mine.length;
    showMine();
  });
  get("leagues").then(showLeagues, report);
}
showDemo(byId("demo"), byId("demo-frame")).catch(report);
