/** A battle's page: gathering, the rounds, and the result. */

import { actionButton, send } from "../actions.js";
import { hallUrl } from "../api.js";
import { mountChat } from "../chat.js";
import { announce, byId, el } from "../dom.js";
import { gettext, ngettext, pgettext } from "../language.js";
import { command, onReconnect, serverNow } from "../live.js";
import { keep, patch } from "../patch.js";
import { reducedMotion } from "../preferences.js";
import { session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { play } from "../sound.js";
import { timed } from "../timer.js";
import { setTitle, setTurn } from "../title.js";
import { gathering } from "./battle-gathering.js";
import { result } from "./battle-result.js";
import { mountBoard } from "./board.js";
import { playShot, splash } from "./effects.js";
import { mountFiring } from "./firing.js";
import { saveDraft } from "./fleet-draft.js";
import { acceptInvitation } from "./league-access.js";
import { followLeague } from "./league-feed.js";
import { mountScoreboard, scoreboardCard } from "./scoreboard.js";
import { shotsCard } from "./shot-log.js";
import { indexOfSquare, isOn } from "./squares.js";
import { countPoints, named, shotsLeft } from "./words.js";
import { markPicture } from "./zone-art.js";
import { zoneSection } from "./zone-view.js";

/** @typedef {import("./league-feed.js").LeagueView} LeagueView */
/** @typedef {Api<"BattlePage">} Page */

const HURRY_SECONDS = 10;
/** A sunk fleet stays in view this long, for its last ship to go down. */
const SINKING_MS = 2000;

const root = byId("league");
const me = () => session.me?.id;

/** A jolt, through the screen and the hand. @param {Element} part @param {Api<"Shot">} shot */
function jolt(part, shot) {
  if (shot.result === "miss" || reducedMotion()) return;
  const far = shot.ship ? 9 : 4;
  const swings = [far, -far, far / 2, -far / 2, 0].map((x) => ({ translate: `${x}px` }));
  part.animate(swings, shot.ship ? 500 : 250);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(shot.ship ? [80, 40, 200] : 40);
}

/** @param {LeagueView} first */
async function open(first) {
  const { id, ships } = first;
  if (!first.battle) await new Promise(() => location.replace(hallUrl(`l/${id}`)));
  /** The player whose zone is large. @type {number | undefined} */
  let chosen;
  /** @type {ReturnType<typeof import("./fleet-entry.js").mountEntry> | undefined} */
  let entry;
  let wantsEntry = false;
  let before = first;
  let drawn = false;
  let alarm = 0;

  const firing = mountFiring(fire);
  const second = mountBoard(el("div", { id: "second-board" }));
  const scores = el("div", { id: "scoreboard", class: "stack" });
  const scoreboard = mountScoreboard(scores, (player, pointed) => {
    choose(player);
    if (pointed) root.querySelector("#sea")?.scrollIntoView();
  });
  const messages = el("div", { id: "wall" });
  const wall = mountChat(messages, { league: id });
  const fuse = el("i");

  /** What the actions do besides sending their command. @type {Record<string, import("../actions.js").Run>} */
  const runs = {
    async enter() {
      const { mountEntry } = await import("./fleet-entry.js");
      entry ??= mountEntry(ships, join, draw);
      wantsEntry = true;
      if (feed.view().ending) await feed.advance();
    },
    async rematch(action) {
      await send(action);
      await feed.advance();
    },
    onward: () => feed.advance(),
    async leave(action) {
      const staying = feed.view().battle?.round;
      await send(action);
      if (!staying) await new Promise(() => location.assign(hallUrl("")));
    },
  };

  function draw() {
    const league = feed.view();
    const page = league.page.battle;
    if (feed.isRefused() || !page) return;
    wantsEntry &&= !!page.actions?.some(({ name }) => name === "enter");
    if (league.zones.some(({ player }) => player.id === me())) saveDraft(league);
    const back = { class: "quiet small", onclick: () => showGathering() };
    const entering = wantsEntry && page.stage === "gathering";
    patch(
      root,
      entering && entry?.section(league, el("button", back, gettext("Back"))),
      !entering && page.stage === "gathering" && gathering(league, page, runs, draw),
      page.stage === "over" && result(league, page, runs, draw),
      page.stage !== "gathering" && sea(league, page),
      !entering && activity(league, page),
    );
    document.body.dataset.playing = page.armed ? "live" : "no";
    setTitle(page.title);
    const shots = league.shots_left;
    setTurn(shots > 0, ngettext("{count} shot to take", "{count} shots to take", shots));
    tellChanges(league, page);
    keepTime(league, page);
    [before, drawn] = [league, true];
  }

  /** @param {LeagueView} league @param {Page} page */
  function tellChanges(league, page) {
    const was = before.page.battle;
    const opening = !drawn && page.stage === "playing";
    if (opening || page.stage !== was?.stage) root.scrollIntoView({ block: "start" });
    if (page.stage === "over" && was?.stage !== "over") {
      if (page.verdict) play(page.verdict === "won" ? "win" : "lose");
      announce(`${page.title}. ${page.status}`);
    } else if (page.stage === "playing" && league.battle?.round !== before.battle?.round) {
      play("turn");
      announce(`${page.title}. ${shotsLeft(league.shots_left)}.`);
    }
  }

  /** Burns the fuse, and wakes the page when time alone changes it. @param {LeagueView} league @param {Page} page */
  function keepTime({ battle, shots_left }, { countdown, next_change }) {
    clearTimeout(alarm);
    if (next_change) alarm = setTimeout(feed.reload, (next_change - serverNow() + 0.5) * 1000);
    if (!countdown || !battle) return;
    const left = Math.max(0, countdown.at - serverNow());
    for (const earlier of fuse.getAnimations()) earlier.cancel();
    fuse.animate([{ scale: `${left / battle.seconds} 1` }, { scale: "0 1" }], {
      duration: left * 1000,
      fill: "forwards",
      easing: reducedMotion() ? `steps(${Math.ceil(left) || 1})` : "linear",
    });
    fuse.classList.toggle("short", shots_left > 0 && left <= HURRY_SECONDS);
    const hurry = () => {
      play("hurry");
      fuse.classList.add("short");
    };
    if (shots_left && left > HURRY_SECONDS)
      alarm = setTimeout(hurry, (left - HURRY_SECONDS) * 1000);
  }

  /** @param {LeagueView} league @param {Page} page */
  function roundStrip({ shots_left, options, battle }, { title, status, countdown, armed }) {
    const pips = Array.from({ length: armed ? options.shots : 0 }, (_, n) =>
      el("i", { class: n < shots_left ? null : "lost" }),
    );
    return el(
      "div",
      { id: "round" },
      el("h1", { "data-key": battle?.round }, title),
      el("span", { class: "shot-pips", role: "img", "aria-label": shotsLeft(shots_left) }, pips),
      el("b", { id: "countdown", role: "timer" }, countdown && timed(countdown)),
      el("span", { class: "fuse", "aria-hidden": true }, keep(fuse)),
      el("p", { id: "battle-status", class: "small" }, status),
    );
  }

  /** The large zone, and beside it the viewer's own. @param {LeagueView} league @param {Page} page */
  function sea(league, page) {
    const { zones, season, shots_left } = league;
    const rivals = zones.filter(({ player }) => player.id !== me());
    const afloat = rivals.filter((one) => one.afloat.length);
    // By the viewer's place in the list, so that they don't all begin on the first who joined.
    const next = zones.slice(zones.findIndex(({ player }) => player.id === me()) + 1);
    const zone =
      rivals.find(({ player }) => player.id === chosen) ??
      [...next, ...zones].find((one) => afloat.includes(one)) ??
      rivals[0] ??
      zones[0];
    if (!zone) return false;
    chosen = zone.player.id;
    const own = zones.find(({ player }) => player.id === me());
    const small = own ?? (zones.length === 2 ? zones.find((one) => one !== zone) : undefined);
    firing.setZone(`${me()} ${season} ${chosen}`);
    const obstacle =
      (!zone.afloat.length && gettext("This fleet is sunk")) || (!shots_left && shotsLeft(0));
    firing.arm(!!page.armed && !obstacle, obstacle || "");
    markLatest(firing.board, zone);
    const latest = feed
      .log()
      .findLast((shot) => [shot.shooter.id, shot.target.id].includes(me() ?? shot.target.id));
    return el(
      "div",
      { id: "sea", class: page.stage },
      page.stage === "playing" && roundStrip(league, page),
      zones.length > 2 && rivalStrip(rivals),
      zoneSection({ board: firing.board, zone: { ...zone, level: 0 }, ships, me: me() }),
      small && small !== zone && smallZone(small),
      page.stage === "playing" &&
        el(
          "div",
          { id: "helm" },
          page.armed && keep(firing.button),
          page.notice && el("p", { class: "notice small", role: "status" }, page.notice),
          latest &&
            el(
              "p",
              {
                id: "latest-shot",
                "data-key": latest.n,
                "data-result": latest.result,
                class: latest.target.id === me() ? "at-me" : null,
              },
              latest.text,
            ),
        ),
    );
  }

  /** A button for each rival, which shows who has a wounded ship. @param {Api<"Zone">[]} rivals */
  function rivalStrip(rivals) {
    const buttons = rivals.map(({ player, marks, afloat }) => {
      const sunk = ships.filter(({ number }) => !afloat.includes(number));
      const hits = marks.join("").split("x").length - 1;
      const wounded = hits > sunk.reduce((sum, { length }) => sum + length, 0);
      const state = wounded ? gettext("has a wounded ship") : !afloat.length && gettext("sunk");
      return el(
        "button",
        {
          "data-key": player.id,
          "aria-pressed": player.id === chosen,
          onclick: () => choose(player.id),
        },
        state && markPicture(wounded ? "hit" : "sunk"),
        el("bdi", {}, player.name),
        state && el("span", { class: "visually-hidden" }, `, ${state}`),
      );
    });
    const about = { role: "group", "aria-label": gettext("Choose a rival's zone") };
    return el("div", { id: "rivals", ...about, "data-quick": true }, buttons);
  }

  /** @param {Api<"Zone">} zone */
  function smallZone(zone) {
    const { player, score } = zone;
    const title =
      player.id === me()
        ? pgettext("short", "Your zone")
        : gettext("{name}'s zone", { name: named(player) });
    second.draw(title, zone, ships);
    markLatest(second, zone);
    return el(
      "section",
      { id: "second-zone", class: "zone", "aria-label": title, "data-player": player.id },
      el("p", {}, el("b", {}, title), el("span", {}, countPoints(score))),
      keep(second.element),
    );
  }

  /** @param {import("./board.js").Board} board @param {Api<"Zone">} zone */
  function markLatest(board, zone) {
    const latest = feed.log().findLast((shot) => isOn(zone, shot));
    board.highlight("latest", latest ? [indexOfSquare(latest.square)] : []);
  }

  /** @param {LeagueView} league @param {Page} page */
  function activity({ zones }, { stage, actions = [] }) {
    const begun = stage !== "gathering";
    if (begun) scoreboard.draw(zones, ships, chosen, me());
    return [
      begun && zones.length > 2 && scoreboardCard(scores),
      el(
        "div",
        { id: "activity", class: "columns activity" },
        begun && shotsCard(feed.log(), me()),
        el(
          "section",
          { class: "card stack", "aria-labelledby": "wall-title" },
          el("h2", { id: "wall-title" }, gettext("Wall")),
          keep(messages),
        ),
      ),
      stage === "playing" &&
        el(
          "div",
          { class: "row end" },
          actions.map((one) => actionButton(one, { run: runs[one.name] })),
        ),
    ];
  }

  /** @param {number} [player] */
  function choose(player) {
    if (player !== me()) chosen = player;
    draw();
    root
      .querySelector("#rivals [aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  function showGathering() {
    wantsEntry = false;
    draw();
  }

  /** @param {string} square */
  async function fire(square) {
    const { season } = feed.view();
    feed.fired(await command({ do: "fire", league: id, season, target: chosen ?? 0, square }));
  }

  /** @param {Api<"Fleet">["berths"]} berths */
  async function join(berths) {
    const { season } = feed.view();
    if (!(await needPlayer())) return;
    await command({ do: "join", league: id, season, berths });
    await feed.reload();
    scrollTo(0, 0);
  }

  /** @param {Api<"Shot">} shot */
  function onShot(shot) {
    const target = shot.target.id;
    const beside = second.element.closest("section")?.dataset.player === `${target}`;
    scoreboard.splash(shot);
    if (target === chosen) {
      playShot(firing.board.surface, shot, ships);
      if (shot.shooter.id === me()) jolt(firing.board.element, shot);
      if (shot.fatal) setTimeout(() => chosen === target && choose(), SINKING_MS);
    } else if (beside) {
      splash(second.surface, { ...shot, points: 0 });
      play(shot.result === "miss" ? "splash" : shot.result);
      jolt(second.element, shot);
    }
    if ([shot.shooter.id, target].includes(me() ?? chosen ?? 0)) announce(shot.text);
  }

  /** Somebody may have begun to look for a rival while this page was away. @param {LeagueView} shown */
  async function seekAgain({ battle, host }) {
    if (!battle?.seeking || host?.id !== me()) return;
    const { league } = await command({ do: "seek_battle" }).catch(() => ({ league: id }));
    if (league !== id) location.replace(hallUrl(`b/${league}`));
  }
  seekAgain(first);
  onReconnect(async () => {
    if (feed.view().battle?.seeking) await feed.reload();
    await seekAgain(feed.view());
  });

  /** @param {Api<"Message">[]} said */
  const onMessages = (said) => wall(said, false);

  return { onChange: draw, onShot, onMessages };
}

await acceptInvitation(root);
const feed = followLeague(open);
