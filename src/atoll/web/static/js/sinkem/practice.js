/** The controls that only practice has: the day's end, the level, a fresh start and the odds. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { get, Refusal } from "../api.js";
import { el, toast } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";

const NOTICE_AFTER_MS = 1200;
const RETRY_MS = 2000;

/**
 * @param {object} page
 * @param {() => import("./league-feed.js").LeagueView} page.view
 * @param {() => void} page.redraw
 * @param {() => Promise<void>} page.advance Moves on to the running season.
 */
export function mountPractice({ view, redraw, advance }) {
  let odds = { of: "", chances: /** @type {number[]} */ ([]), failed: false };
  let oddsWanted = false;
  /** The requests that are taking long. @type {Set<Promise<unknown>>} */
  const slow = new Set();
  /** What the bots are doing or did, and in which season. */
  let bots = { season: 0, news: "" };

  /** @template T @param {Promise<T>} work */
  async function withWarmUpNotice(work) {
    const timer = setTimeout(() => {
      slow.add(work);
      redraw();
      const card = document.querySelector("#practice")?.getBoundingClientRect();
      if (card && card.top > innerHeight) toast(view().page.practice?.warming_up ?? "");
    }, NOTICE_AFTER_MS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      slow.delete(work);
    }
  }

  /** @param {typeof odds} asked @param {number} target */
  async function fetchOdds(asked, target) {
    try {
      asked.chances = await withWarmUpNotice(get(`leagues/${view().id}/odds/${target}`));
      asked.failed = false;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [asked.chances, asked.failed] = [[], true];
      setTimeout(() => {
        asked.of = "";
        redraw();
      }, RETRY_MS);
    }
    redraw();
  }

  /** @param {Api<"Action">} action */
  async function endDay(action) {
    bots = { season: view().season, news: gettext("The bots are firing…") };
    redraw();
    let news;
    try {
      ({ news } = await withWarmUpNotice(command(/** @type {Command} */ (action.command))));
    } finally {
      bots.news = news ?? "";
    }
  }

  /** @param {Api<"Action">} action */
  async function startAfresh(action) {
    await command(/** @type {Command} */ (action.command));
    await advance();
  }

  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  async function setLevel(event) {
    const select = event.currentTarget;
    await act(() => command({ do: "practice", level: Number(select.value) }))(event);
    select.value = `${view().page.practice?.level}`;
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function toggleOdds({ currentTarget }) {
    oddsWanted = currentTarget.checked;
    redraw();
  }

  /** @param {Api<"PracticePart">} part */
  function status({ warming_up }) {
    if (slow.size) return warming_up;
    if (odds.failed) return gettext("The odds can't be had just now. Trying again…");
    return bots.season === view().season && bots.news;
  }

  return {
    /** @param {Api<"PracticePart">} part */
    endDayButton: ({ end_day }) =>
      actionButton(end_day, { look: view().shots_left ? "small" : "small secondary", run: endDay }),

    /** @param {Api<"PracticePart">} part */
    card: (part) =>
      el(
        "div",
        { id: "practice", class: "card stack small" },
        el("p", { id: "practice-status", role: "status" }, status(part)),
        el(
          "div",
          { class: "row spread" },
          el(
            "label",
            { class: "check" },
            el("input", { type: "checkbox", checked: oddsWanted, onchange: toggleOdds }),
            gettext("Show the odds"),
          ),
          el(
            "select",
            { "aria-label": gettext("The bots' level"), value: part.level, onchange: setLevel },
            part.levels.map(({ value, label }) => el("option", { value }, label)),
          ),
          actionButton(part.afresh, { look: "small", run: startAfresh }),
        ),
      ),

    /** The odds if they are wanted and known. Otherwise a redraw follows. @param {Api<"Zone">} zone */
    oddsFor({ player, marks, afloat, chart }) {
      if (!oddsWanted || chart || !afloat.length) {
        odds.failed = false;
        return [];
      }
      const zone = `${view().season} ${player.id} `;
      const of = `${zone}${marks}`;
      if (odds.of !== of) {
        // The last shot's odds stay up meanwhile, or the zone would blink.
        odds = { ...odds, of, chances: odds.of.startsWith(zone) ? odds.chances : [] };
        fetchOdds(odds, player.id);
      }
      return odds.chances;
    },
  };
}
