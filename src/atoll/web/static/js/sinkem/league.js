/** A league's page, and practice's too. */

import { act } from "../act.js";
import { get } from "../api.js";
import { mountChat } from "../chat.js";
import { announce, byId, toast } from "../dom.js";
import { command } from "../live.js";
import { session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { play } from "../sound.js";
import { count } from "../words.js";
import { playShot } from "./effects.js";
import { mountFiring } from "./firing.js";
import { drawFleetCall, isCalled, mayJoin, ownZone } from "./fleet-call.js";
import { readDraft, saveDraft } from "./fleet-draft.js";
import { drawHeading } from "./heading.js";
import { acceptInvitation } from "./league-access.js";
import { followLeague } from "./league-feed.js";
import { missingPart } from "./missing-part.js";
import { mountNews } from "./news.js";
import { mountScoreboard } from "./scoreboard.js";
import { drawShots } from "./shot-log.js";
import { indexOfSquare, isOn } from "./squares.js";
import { drawToday } from "./today.js";
import { describeShot, describeWinners, hasResult, named } from "./words.js";
import { drawZone, neighbour, onZoneStep, revealZone } from "./zone-view.js";

/** @param {Api<"League">} first */
async function open(first) {
  const { id, ships } = first;
  const me = () => session.me?.id;
  /** The player whose zone is large. @type {number | undefined} */
  let chosen;
  let wantsEntry =
    !!readDraft(first) ||
    (!isCalled(first) && (invited || !!first.practice || !first.zones.length));
  /** @type {Promise<((league: Api<"League">) => void) | undefined> | undefined} */
  let entry;
  let before = first;

  const firing = mountFiring(byId("board"), byId("fire"), fire);
  const scoreboard = mountScoreboard(byId("scoreboard"), (player, pointed) => {
    choose(player);
    if (pointed) revealZone();
  });
  const wall = mountChat(byId("wall"), { league: id });
  const controls = first.practice && (await import("./practice.js").catch(missingPart));
  const practice = controls?.mountPractice({ view: feed.view, redraw: draw, advance }, me() ?? 0);
  const updateNews = mountNews(() => ({ league: feed.view(), log: feed.log(), me: me() }));

  function draw() {
    if (feed.isRefused()) return;
    const league = feed.view();
    const { ending } = league;
    const playing = !!ownZone(league);
    const entering = mayJoin(league) && wantsEntry;
    if (entering) {
      entry ??= import("./fleet-entry.js").then(
        ({ mountEntry }) => mountEntry(ships, join),
        missingPart,
      );
      entry.then((showDraft) => showDraft?.(league));
    } else if (ending || (playing && !mayJoin(league))) saveDraft(league);
    byId("entry").hidden = !entering;
    byId("battle").hidden = entering;
    byId("enter").hidden = !mayJoin(league) || isCalled(league);
    byId("look-first").hidden = !!practice;
    byId("practice").hidden = byId("end-day").hidden = !practice || !!ending;
    byId("wall-card").hidden = !!practice;
    byId("today").hidden = !!ending || isCalled(league);
    drawHeading(league, playing);
    drawFleetCall(league, entering);
    drawToday(league, playing);
    practice?.draw(league);
    drawZones(league);
    if (!practice) updateNews();
    if (ending && !before.ending) celebrate(league);
    else if (league.shots_left > before.shots_left && !practice) play("turn");
    before = league;
  }

  /** @param {Api<"League">} league */
  function drawZones({ zones, season, ending, state, no_shooting, shots_left }) {
    const rivals = zones
      .filter(({ player }) => player.id !== me())
      .sort((a, b) => a.place - b.place);
    const zone =
      zones.find(({ player }) => player.id === chosen) ??
      rivals.find(({ afloat }) => afloat.length) ??
      zones[0];
    firing.setZone(`${me()} ${season} ${zone?.player.id} ${zone?.fleet}`);
    if (chosen && chosen !== zone?.player.id && season === before.season) tellOfRemoval(chosen);
    // Somebody alone is shown their own zone, but only until a rival turns up.
    chosen = rivals.length ? zone.player.id : undefined;
    scoreboard.draw(zones, ships, zone?.player.id, me());
    drawShots(byId("shots"), feed.log(), me(), zones);
    byId("zone").hidden = !zone;
    if (!zone) return;
    drawZone(
      firing.board,
      ending || state !== "playing" || !zone.afloat.length ? { ...zone, room_left: null } : zone,
      ships,
      me(),
      practice?.oddsFor(zone),
    );
    const latest = feed.log().findLast((shot) => isOn(zone, shot));
    firing.board.highlight("latest", latest ? [indexOfSquare(latest.square)] : []);
    drawFormerFleets(zone);

    const mayFire = !!session.me && !ending && !no_shooting;
    const obstacle =
      (!rivals.length && "No rivals yet") ||
      (!rivals.includes(zone) && "Choose a rival's zone") ||
      (!zone.afloat.length && "This fleet is sunk") ||
      (!shots_left && "No shots left today") ||
      (zone.room_left === 0 && "This zone is full today");
    firing.arm(mayFire && !obstacle, obstacle || "");
    byId("fire").hidden = !mayFire;
    byId("aim-help").hidden = !mayFire;
  }

  /** @param {Api<"Zone">} zone */
  function drawFormerFleets(zone) {
    const { length } = zone.former;
    Object.assign(byId("former-fleets"), {
      hidden: !length,
      textContent: `See the ${length > 1 ? `${length} fleets` : "fleet"} sunk here before`,
      onclick: act(async () => {
        const part = await import("./former-fleets.js").catch(missingPart);
        part?.showFormerFleets(zone, ships, me());
      }),
    });
  }

  /** Says why another zone has taken this one's place. @param {number} gone */
  function tellOfRemoval(gone) {
    const zone = before.zones.find(({ player }) => player.id === gone);
    if (zone && gone !== me()) toast(`${named(zone.player)}'s fleet was removed.`);
  }

  /** @param {number} [player] */
  function choose(player) {
    chosen = player;
    draw();
  }

  /** @param {string} square */
  async function fire(square) {
    const { season } = feed.view();
    const done = await command({ do: "fire", league: id, season, target: chosen ?? 0, square });
    feed.fired(done);
    announce(`${count(done.shots_left ?? 0, "shot")} left.`);
  }

  /** @param {Api<"Fleet">["berths"]} [placed] Without them, a random fleet. */
  async function join(placed) {
    const { season } = feed.view();
    if (!(await needPlayer())) return;
    const berths = placed ?? (await get("sinkem/random-fleet")).berths;
    await command({ do: "join", league: id, season, berths });
    wantsEntry = false;
    await feed.reload();
    (placed ? announce : toast)("Your fleet is at sea.");
    byId("main").focus();
    scrollTo(0, 0);
  }

  async function advance(toEntry = true) {
    wantsEntry = toEntry;
    chosen = undefined;
    await feed.advance();
    byId("main").focus();
  }

  /** @param {Api<"Shot">} shot */
  function onShot(shot) {
    // A shot that is shown late may be at a fleet that has been replaced since.
    if (feed.zones().some((zone) => zone.player.id === shot.target.id && zone.fleet > shot.fleet))
      return;
    const large = shot.target.id === chosen;
    scoreboard.splash(shot);
    if (large) playShot(firing.board.surface, shot, ships);
    else if (shot.target.id === me()) play(shot.result === "miss" ? "splash" : shot.result);
    // One's own zone may be out of sight, and every shot of a league would drown a screen reader.
    const told = describeShot(shot, me());
    if (!large && shot.target.id === me() && shot.points) toast(told, "problem");
    else if (large || [shot.shooter.id, shot.target.id].includes(me() ?? -1)) announce(told);
  }

  /** @param {Api<"League">} league */
  function celebrate(league) {
    if (league.ending === "given_up") return;
    const mine = ownZone(league);
    if (mine && hasResult(league)) play(mine.place === 1 ? "win" : "lose");
    announce(`The season is over. ${describeWinners(league, me())}.`);
    byId("result").scrollIntoView({ block: "nearest" });
  }

  /** @param {Api<"Message">[]} messages */
  function onMessages(messages) {
    /** @param {Api<"Message">} message */
    const remove = (message) => command({ do: "remove_message", league: id, message: message.id });
    wall(messages, session.me && feed.view().host?.id === me() ? remove : undefined);
  }

  /** @param {boolean} wanted */
  function showEntry(wanted) {
    wantsEntry = wanted;
    draw();
    const opener = byId("enter").hidden ? "by-hand" : "enter";
    byId(wanted ? "shuffle" : opener).focus({ preventScroll: true });
  }

  byId("enter").onclick = byId("by-hand").onclick = () => showEntry(true);
  byId("sail-now").onclick = act(() => join());
  byId("sail-again").onclick = act(async () => {
    await advance(false);
    // They may have entered the new season already, on another device.
    if (mayJoin(feed.view())) await join();
  });
  byId("look-first").onclick = () => showEntry(false);
  byId("next-season").onclick = act(() => advance());
  onZoneStep((by) => choose(neighbour(feed.view().zones, chosen, by)));
  // The news comes before the page is shown, or it would push the zone from under a finger.
  if (!practice) await updateNews();
  byId("league").hidden = false;
  return { onChange: draw, onShot, onMessages };
}

const invited = await acceptInvitation();
const feed = followLeague(open);
