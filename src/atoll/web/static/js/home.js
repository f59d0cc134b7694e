/** The front page: what waits for the player, and one tap into either game. */

import { act } from "./act.js";
import { showDemo } from "./atoms/demo.js";
import { inviteFriend, playBot } from "./atoms/quick-play.js";
import { playSomeone } from "./atoms/seek.js";
import { byId, el, fill, icon, keepingFocus, report } from "./dom.js";
import { onInbox } from "./inbox.js";
import { onSession, session } from "./session.js";
import { startPractice } from "./sinkem/start-practice.js";

/** A kind that isn't here gets the clock. @type {Record<string, string>} */
const ICONS = {
  your_turn: "play",
  round: "play",
  challenge: "person",
  rematch: "again",
  shots_left: "target",
  enter_fleet: "flag",
};

/** @param {{kind: string, text: string, url: string}} entry */
const row = ({ kind, text, url }) =>
  el(
    "li",
    {},
    el("a", { href: url }, icon(ICONS[kind] ?? "clock"), el("bdi", {}, text), icon("next")),
  );

onInbox((entries) => {
  keepingFocus(() => fill(byId("inbox-entries"), entries.map(row)));
  byId("inbox").hidden = !entries.length;
});

function showWelcome() {
  byId("welcome").hidden = !!session.banned;
  byId("first-step").hidden = !!session.me;
}

onSession(showWelcome);
showWelcome();

byId("play-atoms").onclick = act(() => playBot());
byId("play-someone").onclick = act(() => playSomeone());
byId("invite").onclick = act(inviteFriend);
byId("play-sinkem").onclick = act(startPractice);

showDemo(byId("demo"), byId("demo-frame")).catch(report);
