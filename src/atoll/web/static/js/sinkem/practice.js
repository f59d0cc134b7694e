/** The controls that only practice has: the day's end, the level, a fresh start and the odds. */

import { act } from "../act.js";
import { get, Refusal } from "../api.js";
import { byId, confirmDialog, report, toast } from "../dom.js";
import { command } from "../live.js";
import { count } from "../words.js";
import { damageOf, describeDamage } from "./words.js";

const WARMING_UP = "Warming up. The first use of level 3 or the odds takes about 10 seconds.";
const NO_ODDS = "The odds can't be had just now. Trying again…";
const NOTICE_AFTER_MS = 1200;
const RETRY_MS = 2000;

const level = byId("level", HTMLSelectElement);
const wanted = byId("odds", HTMLInputElement);
const status = byId("practice-status");

/** @template T @param {Promise<T>} work */
async function withWarmUpNotice(work) {
  const timer = setTimeout(() => {
    status.textContent = WARMING_UP;
    if (status.getBoundingClientRect().bottom > innerHeight) toast(WARMING_UP);
  }, NOTICE_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (status.textContent === WARMING_UP) status.textContent = "";
  }
}

/**
 * @param {object} page
 * @param {() => Api<"League">} page.view
 * @param {() => void} page.redraw
 * @param {() => Promise<void>} page.advance Moves on to the running season.
 * @param {number} me
 */
export function mountPractice({ view, redraw, advance }, me) {
  let odds = { of: "", chances: /** @type {number[]} */ ([]) };
  /** Takes back the question, if the game that it was about ends first. */
  let restarting = new AbortController();

  /** @param {typeof odds} asked @param {number} target */
  async function fetchOdds(asked, target) {
    try {
      asked.chances = await withWarmUpNotice(get(`leagues/${view().id}/odds/${target}`));
      if (status.textContent === NO_ODDS) status.textContent = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (odds !== asked) return;
      asked.chances = [];
      status.textContent = NO_ODDS;
      setTimeout(() => {
        asked.of = "";
        redraw();
      }, RETRY_MS);
    }
    redraw();
  }

  byId("end-day").onclick = act(async (click) => {
    // The bots can be done before a double click's second half, which would waste a day.
    if (click instanceof MouseEvent && click.detail > 1) return;
    const { id, season, shots } = view();
    status.textContent = "The bots are firing…";
    await withWarmUpNotice(command({ do: "end_day", league: id, season })).finally(() =>
      status.replaceChildren(),
    );
    /** @type {Api<"Shot">[]} */
    const since = await get(`leagues/${id}/shots?season=${season}&since=${shots}`);
    const botShots = since.filter(({ shooter }) => shooter.id !== me);
    status.textContent = `The bots fired ${count(botShots.length, "shot")}. ${describeDamage(damageOf(botShots, me), botShots, me)}`;
  });
  level.onchange = () =>
    command({ do: "practice", level: Number(level.value) }).catch((error) => {
      level.value = `${view().practice?.level}`;
      report(error);
    });
  byId("restart").onclick = act(async () => {
    restarting = new AbortController();
    const detail = "You give up this game and enter a new fleet.";
    if (!(await confirmDialog("Start afresh?", detail, "Start afresh", restarting.signal))) return;
    await command({ do: "practice", afresh: true });
    await advance();
  });
  wanted.onchange = redraw;

  return {
    /** @param {Api<"League">} league */
    draw({ practice, shots_left, shots, ending }) {
      if (ending) restarting.abort();
      if (document.activeElement !== level) level.value = `${practice?.level}`;
      byId("end-day").classList.toggle("secondary", !shots_left);
      if (!shots && status.textContent !== NO_ODDS) status.textContent = "";
    },

    /** The odds if they are wanted and known. Otherwise a redraw follows. @param {Api<"Zone">} zone */
    oddsFor({ player, marks, afloat }) {
      if (!wanted.checked || player.id === me || !afloat.length || view().ending) {
        if (status.textContent === NO_ODDS) status.textContent = "";
        return [];
      }
      const zone = `${view().season} ${player.id} `;
      const of = `${zone}${marks}`;
      if (odds.of !== of) {
        // The last shot's odds stay up meanwhile, or the zone would blink.
        odds = { of, chances: odds.of.startsWith(zone) ? odds.chances : [] };
        fetchOdds(odds, player.id);
      }
      return odds.chances;
    },
  };
}
