/** A league's page, and practice's too. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { mountChat } from "../chat.js";
import { announce, byId, el, toast } from "../dom.js";
import { gettext, gettextParts, ngettext } from "../language.js";
import { command } from "../live.js";
import { keep, patch } from "../patch.js";
import { session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { play } from "../sound.js";
import { setTitle, setTurn } from "../title.js";
import { playShot } from "./effects.js";
import { mountFiring } from "./firing.js";
import { readDraft, saveDraft } from "./fleet-draft.js";
import { guestWarning } from "./guest-warning.js";
import { banner, heading } from "./heading.js";
import { acceptInvitation } from "./league-access.js";
import { followLeague } from "./league-feed.js";
import { mountNews } from "./news.js";
import { reminderOffer } from "./reminder-offer.js";
import { mountScoreboard, scoreboardCard } from "./scoreboard.js";
import { shotsCard } from "./shot-log.js";
import { indexOfSquare, isOn } from "./squares.js";
import { todayStrip } from "./today.js";
import { named, shotsLeft } from "./words.js";
import { neighbour, revealZone, zoneSection } from "./zone-view.js";

/** @typedef {import("./league-feed.js").LeagueView} LeagueView */

const root = byId("league");
const me = () => session.me?.id;

/** @param {LeagueView} first */
async function open(first) {
  const { id, ships } = first;
  if (first.battle) await new Promise(() => location.replace(hallUrl(`b/${id}`)));
  /** The player whose zone is large. @type {number | undefined} */
  let chosen;
  let wantsEntry =
    !!readDraft(first) ||
    (!first.page.call && (invited || !!first.practice || !first.zones.length));
  /** @type {ReturnType<typeof import("./fleet-entry.js").mountEntry> | undefined} */
  let entry;
  let before = first;

  const firing = mountFiring(fire);
  const scores = el("div", { id: "scoreboard", class: "stack" });
  const scoreboard = mountScoreboard(scores, (player, pointed) => {
    choose(player);
    if (pointed) revealZone();
  });
  const messages = el("div", { id: "wall" });
  const wall = mountChat(messages, { league: id });
  // A failure is left unhandled, outside this load, so that load-again.js hears of it.
  /** @type {typeof import("./practice.js") | null} */
  const controls = first.practice && (await import("./practice.js"));
  const practice = controls?.mountPractice({ view: feed.view, redraw: draw, advance });
  const news = mountNews(() => ({ league: feed.view(), log: feed.log(), me: me() }), draw);

  /** What the banners' actions do. */
  const runs = {
    enter: () => showEntry(true),
    sail: () => join(),
    onward: () => advance(),
    async sail_again() {
      await advance(false);
      // They may have entered the new season already, on another device.
      if (feed.view().page.enter) await join();
    },
  };

  function draw() {
    if (feed.isRefused()) return;
    const league = feed.view();
    const { title, result, call, enter, today } = league.page;
    const entering = !!enter && wantsEntry;
    if (entering && !entry) loadEntry().then(draw);
    if (result || (!enter && league.zones.some(({ player }) => player.id === me())))
      saveDraft(league);
    patch(
      root,
      heading(league),
      result && banner("result", result, runs),
      call && !entering && banner("fleet-call", call, runs),
      news.card(),
      entering ? entrySection(league) : battle(league),
    );
    const target = league.zones.some(
      ({ player, afloat, room_left }) => player.id !== me() && afloat.length && room_left !== 0,
    );
    setTitle(title);
    setTurn(
      !!today?.armed && league.shots_left > 0 && target,
      ngettext("{count} shot to take", "{count} shots to take", league.shots_left),
    );
    if (!practice) news.update();
    if (result && !before.ending) celebrate(result);
    else if (league.shots_left > before.shots_left && !practice) play("turn");
    before = league;
  }

  async function loadEntry() {
    const { mountEntry } = await import("./fleet-entry.js");
    entry ??= mountEntry(ships, join, draw);
  }

  /** @param {LeagueView} league */
  function entrySection(league) {
    const leave = { class: "quiet small", onclick: () => showEntry(false) };
    return entry?.section(
      league,
      !practice && el("button", leave, gettext("Look around first")),
      guestWarning(league, league.page.settled),
    );
  }

  /** @param {LeagueView} league */
  function battle(league) {
    const { today, enter, practice: part, alone, practise, settled } = league.page;
    const zone = chooseZone(league);
    scoreboard.draw(league.zones, ships, zone?.player.id, me());
    return el(
      "div",
      { id: "battle", class: "battle" },
      el(
        "div",
        { class: "stack main-column" },
        today &&
          todayStrip(
            today,
            league,
            part && practice?.endDayButton(part),
            actionButton(enter, { run: runs.enter }),
          ),
        zone && [largeZone(league, zone), formerFleetsButton(zone)],
      ),
      el(
        "div",
        { class: "stack" },
        part && practice?.card(part),
        alone &&
          el(
            "p",
            { id: "alone", class: "notice row" },
            el("span", { class: "grow" }, alone),
            actionButton(practise, { look: "small" }),
          ),
        settled && reminderOffer(draw),
        guestWarning(league, settled),
        scoreboardCard(scores),
        el(
          "div",
          { class: "columns activity" },
          shotsCard(feed.log(), me(), league.zones),
          !practice &&
            el(
              "section",
              { class: "card stack", "aria-labelledby": "wall-title" },
              el("h2", { id: "wall-title" }, gettext("Wall")),
              keep(messages),
            ),
        ),
      ),
    );
  }

  /** @param {LeagueView} league @returns {Api<"Zone"> | undefined} */
  function chooseZone({ zones, season }) {
    const rivals = zones
      .filter(({ player }) => player.id !== me())
      .sort((a, b) => a.place - b.place);
    const zone =
      zones.find(({ player }) => player.id === chosen) ??
      rivals.find(({ afloat }) => afloat.length) ??
      zones[0];
    firing.setZone(`${me()} ${season} ${zone?.player.id} ${zone?.fleet}`);
    const was = before.zones.find(({ player }) => player.id === chosen)?.player;
    if (was && was.id !== zone?.player.id && was.id !== me() && season === before.season)
      toast(gettext("{name} was removed from this season.", { name: named(was) }));
    // Somebody alone is shown their own zone, but only until a rival turns up.
    chosen = rivals.length ? zone.player.id : undefined;
    return zone;
  }

  /** @param {LeagueView} league @param {Api<"Zone">} zone */
  function largeZone({ zones, ending, state, shots_left, page }, zone) {
    const latest = feed.log().findLast((shot) => isOn(zone, shot));
    firing.board.highlight("latest", latest ? [indexOfSquare(latest.square)] : []);
    const armed = !!page.today?.armed;
    const obstacle =
      (zones.length < 2 && gettext("No rivals yet")) ||
      (zone.player.id === me() && gettext("Choose a rival's zone")) ||
      (!zone.afloat.length && gettext("This fleet is sunk")) ||
      (!shots_left && gettext("No shots left today")) ||
      (zone.room_left === 0 && gettext("This zone is full today"));
    firing.arm(armed && !obstacle, obstacle || "");
    const closed = ending || state !== "playing" || !zone.afloat.length;
    const help = gettextParts("Click a square twice to fire, or use the arrows and {enter}.", {
      enter: el("kbd", {}, "Enter"),
    });
    return zoneSection(
      {
        board: firing.board,
        zone: closed ? { ...zone, room_left: null } : zone,
        ships,
        me: me(),
        odds: practice?.oddsFor(zone),
        onStep: (by) => choose(neighbour(zones, chosen, by)),
      },
      armed && [keep(firing.button), el("p", { class: "small keys" }, help)],
    );
  }

  /** @param {Api<"Zone">} zone */
  function formerFleetsButton(zone) {
    const { length } = zone.former;
    const onclick = act(async () => {
      (await import("./former-fleets.js")).showFormerFleets(zone, ships, me());
      return false;
    });
    const label = ngettext(
      "See the fleet sunk here before",
      "See the {count} fleets sunk here before",
      length,
    );
    return length > 0 && el("button", { class: "quiet small", onclick }, label);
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
    announce(`${shotsLeft(done.shots_left ?? 0)}.`);
  }

  /** @param {Api<"Fleet">["berths"]} [placed] Without them, a random fleet. */
  async function join(placed) {
    const { season } = feed.view();
    if (!(await needPlayer())) return;
    const berths = placed ?? (await get("sinkem/random-fleet")).berths;
    await command({ do: "join", league: id, season, berths });
    await feed.reload();
    wantsEntry = false;
    (placed ? announce : toast)(gettext("Your fleet is at sea."));
    byId("main").focus();
    scrollTo(0, 0);
  }

  async function advance(toEntry = true) {
    wantsEntry = toEntry;
    chosen = undefined;
    await feed.advance();
    byId("main").focus();
  }

  /** @param {boolean} wanted */
  async function showEntry(wanted) {
    if (wanted) await loadEntry();
    wantsEntry = wanted;
    draw();
    /** @type {HTMLElement | null} */ (root.querySelector("#shuffle, [data-key=enter]"))?.focus({
      preventScroll: true,
    });
    return false;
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
    if (!large && shot.target.id === me() && shot.points) toast(shot.text, "problem");
    else if (large || [shot.shooter.id, shot.target.id].includes(me() ?? -1)) announce(shot.text);
  }

  /** @param {Api<"LeagueBanner">} result */
  function celebrate({ title, detail, verdict }) {
    if (verdict) play(verdict === "won" ? "win" : "lose");
    announce(`${title}. ${detail}`);
    byId("result").scrollIntoView({ block: "nearest" });
  }

  /** @param {Api<"Message">[]} said */
  const onMessages = (said) => wall(said, !!session.me && feed.view().host?.id === me());

  // The news comes before the page is shown, or it would push the zone from under a finger.
  if (!practice) await news.update();
  return { onChange: draw, onShot, onMessages };
}

const invited = await acceptInvitation(root);
const feed = followLeague(open);
