/** A league's page, and practice's too. */

import { mountChat } from "../chat.js";
import { action, announce, byId, toast } from "../dom.js";
import { command } from "../live.js";
import { needPlayer, onSession, session } from "../session.js";
import { play } from "../sound.js";
import { count } from "../words.js";
import { arrive, turnAway } from "./arrival.js";
import { land } from "./effects.js";
import { mountGunnery } from "./gunnery.js";
import { drawHeading } from "./heading.js";
import { keepLookout } from "./lookout.js";
import { markRead, showNews } from "./news.js";
import { mountScoreboard } from "./scoreboard.js";
import { drawShots } from "./shot-log.js";
import { placeOf } from "./squares.js";
import { drawToday } from "./today.js";
import { tellShot, tellWinners } from "./words.js";
import { drawZone, neighbour, onZoneStep, revealZone } from "./zone-view.js";

/** @param {Api<"League">} first @param {boolean} invited */
async function open(first, invited) {
  const { id, ships } = first;
  const me = () => session.me?.id;
  /** The player whose zone is large. @type {number | undefined} */
  let chosen;
  let wantsEntry = invited || !!first.practice || !first.zones.length;
  /** @type {Promise<() => void> | undefined} */
  let entry;
  let before = first;
  let shutOut = false;

  const gunnery = mountGunnery(byId("board"), byId("fire"), fire);
  const scoreboard = mountScoreboard(byId("scoreboard"), (player, pointed) => {
    choose(player);
    if (pointed) revealZone();
  });
  const wall = mountChat(byId("wall"), { league: id });
  const controls = first.practice && (await import("./practice.js"));
  const reader = me();
  if (reader && !first.practice) await showNews(first, reader);
  const lookout = await keepLookout(first, { onChange: draw, onShot, onMessages, onRefusal });
  const practice = controls?.mountPractice(
    { view: lookout.view, redraw: draw, advance },
    reader ?? 0,
  );

  function draw() {
    if (shutOut) return;
    const league = lookout.view();
    const { zones, ending } = league;
    const playing = zones.some(({ player }) => player.id === me());
    const mayJoin = !playing && !ending && !(session.me && league.no_joining);
    const entering = mayJoin && wantsEntry;
    if (entering)
      entry ??= import("./fleet-entry.js").then(({ mountEntry }) => mountEntry(ships, join));
    byId("entry").hidden = !entering;
    byId("battle").hidden = entering;
    byId("enter").hidden = !mayJoin;
    byId("look-first").hidden = !!practice;
    byId("practice").hidden = byId("end-day").hidden = !practice || !!ending;
    byId("wall-card").hidden = !!practice;
    byId("today").hidden = !!ending;
    drawHeading(league, playing);
    drawToday(league, playing);
    practice?.draw(league);
    drawSeas(league);
    if (session.me && !practice && !ending) markRead(league);
    if (ending && !before.ending) celebrate(league);
    else if (league.shots_left > before.shots_left && !practice) play("turn");
    before = league;
  }

  /** @param {Api<"League">} league */
  function drawSeas({ zones, ending, no_shooting, shots_left }) {
    const rivals = zones
      .filter(({ player }) => player.id !== me())
      .sort((a, b) => a.place - b.place);
    const zone =
      zones.find(({ player }) => player.id === chosen) ??
      rivals.find(({ afloat }) => afloat.length) ??
      zones[0];
    // Somebody alone is shown their own zone, but only until a rival turns up.
    if (rivals.length) chosen = zone.player.id;
    scoreboard.draw(zones, ships, zone?.player.id, me());
    drawShots(byId("shots"), lookout.log(), me());
    byId("zone").hidden = !zone;
    if (!zone) return;
    drawZone(
      gunnery.board,
      ending ? { ...zone, room_left: null } : zone,
      ships,
      me(),
      practice?.oddsFor(zone),
    );
    const latest = lookout.log().findLast(({ target }) => target.id === chosen);
    gunnery.board.highlight("latest", latest ? [placeOf(latest.square)] : []);

    const gunner = !!session.me && !ending && !no_shooting;
    const obstacle =
      (!rivals.length && "No rivals yet") ||
      (!rivals.includes(zone) && "Choose a rival's zone") ||
      (!zone.afloat.length && "This fleet is sunk") ||
      (!shots_left && "No shots left today") ||
      (zone.room_left === 0 && "This zone is full today");
    gunnery.arm(gunner && !obstacle, obstacle || "");
    byId("fire").hidden = !gunner;
    byId("aim-help").hidden = !gunner;
  }

  /** @param {number} [player] */
  function choose(player) {
    chosen = player;
    gunnery.standDown();
    draw();
  }

  /** @param {string} square */
  async function fire(square) {
    const done = await command({ do: "fire", league: id, target: chosen ?? 0, square });
    lookout.fired(done);
    announce(`${count(done.shots_left ?? 0, "shot")} left.`);
  }

  /** @param {Api<"Fleet">["berths"]} berths */
  async function join(berths) {
    if (!(await needPlayer())) return;
    await command({ do: "join", league: id, berths });
    await lookout.advance();
    announce("Your fleet is at sea.");
    byId("main").focus();
    scrollTo(0, 0);
  }

  async function advance() {
    (await entry)?.();
    wantsEntry = true;
    chosen = undefined;
    await lookout.advance();
    byId("main").focus();
  }

  /** @param {Api<"Shot">} shot */
  function onShot(shot) {
    if (shutOut) return;
    const large = shot.target.id === chosen;
    scoreboard.splash(shot);
    if (large) land(gunnery.board.water, shot, ships);
    else if (shot.target.id === me()) play(shot.result === "miss" ? "splash" : shot.result);
    // One's own zone may be out of sight, and every shot of a league would drown a screen reader.
    const told = tellShot(shot, me());
    if (!large && shot.target.id === me() && shot.points) toast(told, "problem");
    else if (large || [shot.shooter.id, shot.target.id].includes(me() ?? -1)) announce(told);
  }

  /** @param {Api<"League">} league */
  function celebrate(league) {
    if (league.ending === "given_up") return;
    byId("news").hidden = true;
    const mine = league.zones.find(({ player }) => player.id === me());
    if (mine) play(mine.place === 1 ? "win" : "lose");
    announce(`The season is over. ${tellWinners(league, me())}.`);
    byId("result").scrollIntoView({ block: "nearest" });
  }

  /** @param {Api<"Message">[]} messages */
  function onMessages(messages) {
    /** @param {Api<"Message">} message */
    const remove = (message) => command({ do: "remove_message", league: id, message: message.id });
    wall(messages, session.me && first.host?.id === me() ? remove : undefined);
  }

  /** @param {unknown} error */
  function onRefusal(error) {
    turnAway(error);
    shutOut = true;
  }

  /** @param {boolean} wanted */
  function showEntry(wanted) {
    wantsEntry = wanted;
    draw();
    byId(wanted ? "shuffle" : "enter").focus({ preventScroll: true });
  }

  byId("enter").onclick = () => showEntry(true);
  byId("look-first").onclick = () => showEntry(false);
  byId("next-season").onclick = action(advance);
  onZoneStep((by) => choose(neighbour(lookout.view().zones, chosen, by)));
  onSession(lookout.refreshSoon);
  document.addEventListener("visibilitychange", draw);
  draw();
  byId("league").hidden = false;
}

const { league, invited } = await arrive();
if (league) await open(league, invited).catch(turnAway);
