/** A tournament for a whole room to see. It needs nobody at the keyboard. */

import { actionButton } from "../actions.js";
import { hallUrl } from "../api.js";
import { celebrate } from "../atoms/confetti.js";
import { byId, el } from "../dom.js";
import { gettext, gettextParts } from "../language.js";
import { keep, patch } from "../patch.js";
import { session, signOut } from "../session.js";
import { timeSince, timeUntil } from "../timer.js";
import { setTitle } from "../title.js";
import { followTournament } from "./follow.js";
import { result } from "./podium.js";
import { showTopBoards } from "./top-boards.js";

/** @typedef {Api<"TournamentPage">} Page */

const ROWS = 15;
const SHEET = 2 * ROWS;
const SHEET_MS = 8000;

const root = byId("projector");
const boards = el("div", { id: "boards" });
/** @type {[Page, Api<"TournamentLink">] | undefined} */
let shown;
let sheet = 0;

/** @param {Page} page @param {Api<"TournamentLink">} link */
function draw(page, link) {
  const { id, name, state, standings, organiser, podium } = page;
  const justOver = state === "over" && shown?.[0].state === "playing";
  const wide = standings.total > ROWS;
  shown = [page, link];
  setTitle(gettext("{name} on the projector", { name }));
  Object.assign(root.dataset, { state, wide });
  showTopBoards(boards, state === "playing" ? page.round : null, wide ? 2 : 3);
  patch(
    root,
    el(
      "div",
      { class: "top" },
      el(
        "div",
        { class: "grow" },
        el("h1", {}, el("bdi", {}, name)),
        el("p", { id: "stage" }, state === "waiting" ? page.plan : page.stage),
      ),
      el("p", { id: "clock", class: page.countdown && "soon" }, clock(page)),
      // The organiser's one screen may be the projector.
      actionButton(organiser?.actions.find((one) => one.tone === "main" && !one.unavailable)),
    ),
    el(
      "div",
      { class: "show" },
      state === "playing" && keep(boards),
      result(page, null),
      page.takes_entries && joinCard(id, link),
    ),
    standingsCard(page),
    el(
      "div",
      { class: "row end foot" },
      link.projector && signOutButton(link.projector.path),
      (session.me || session.registration_open) &&
        el("a", { href: hallUrl(`c/${id}`) }, gettext("The tournament's page")),
      document.fullscreenEnabled &&
        el(
          "button",
          { id: "full-screen", class: "quiet", onclick: toggleFullScreen },
          gettext("Full screen"),
        ),
    ),
  );
  if (justOver && podium[0]?.names.length === 1)
    celebrate(root, 3, gettext("{name} wins", { name: podium[0].names[0] }));
}

/** @param {string} path The page's address with the projector's code. */
function signOutButton(path) {
  const run = () => {
    history.replaceState(null, "", hallUrl(path));
    return signOut();
  };
  const label = gettext("Sign out and keep showing this");
  return actionButton({ name: "sign_out", label, tone: "quiet" }, { run });
}

/** @param {Page} page */
function clock({ state, standings, countdown, progress, round_began }) {
  if (state === "waiting") return standings.title;
  if (!countdown) return [el("small", {}, progress), round_began && timeSince(round_began)];
  const [before, after] = [countdown.before, countdown.after].map((one) => el("small", {}, one));
  return [before, timeUntil(countdown.at), countdown.after && after];
}

/** @param {string} id @param {Api<"TournamentLink">} link */
function joinCard(id, { root, invitation, qr_code, local }) {
  const localOnly = gettextParts("Only this computer can open it. Start the hall with {option}.", {
    option: el("code", {}, "--lan"),
  });
  return el(
    "section",
    {
      id: "join",
      class: "card",
      "data-invites": !!invitation,
      "aria-label": gettext("How to join"),
    },
    el("img", { class: "qr-code", src: qr_code, alt: gettext("A QR code of the link to join") }),
    el(
      "div",
      { class: "grow" },
      el("p", { class: "muted" }, gettext("To join, scan this or go to")),
      el(
        "p",
        { class: "address" },
        `${root.replace(/^http:\/\//, "")}c/`,
        el("b", { id: "code", class: "code" }, id.toUpperCase()),
      ),
      invitation &&
        el(
          "p",
          { id: "invitation" },
          gettextParts("If you are asked for an invitation, type {code}", {
            code: el("b", {}, invitation),
          }),
        ),
      local && el("p", { class: "notice" }, localOnly),
    ),
  );
}

/** @param {Page} page */
function standingsCard({ round, standings }) {
  const sheets = Math.ceil(standings.total / SHEET) || 1;
  sheet %= sheets;
  // Before the start the newest come first, since each looks for their own name.
  const all = round ? standings.rows : [...standings.rows].reverse();
  const rows = all
    .slice(sheet * SHEET, (sheet + 1) * SHEET)
    .map(({ place, name, points, out }) =>
      el(
        "li",
        { class: out ? "out" : null },
        place && el("span", { class: "place", "data-place": points ? place : null }, place),
        el("bdi", {}, name),
        round && el("b", {}, points),
      ),
    );
  const tall =
    sheets > 1 ? ROWS : Math.max(8, Math.ceil(rows.length / (all.length > ROWS ? 2 : 1)));
  const turned = gettext("Page {number} of {all}", { number: sheet + 1, all: sheets });
  return el(
    "section",
    { class: "card table", "aria-labelledby": "standings-title" },
    el(
      "div",
      { class: "row spread" },
      el("h2", { id: "standings-title" }, round ? standings.title : gettext("Who's in")),
      sheets > 1 && el("p", { id: "page", class: "muted" }, turned),
    ),
    el("ol", { id: "standings", class: "leaders", style: `--rows: ${tall}` }, rows),
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** Or the computer would dim its screen in mid-round. Browsers allow it only over HTTPS and on localhost. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

followTournament({ rows: "1000" }, draw);
setInterval(() => {
  sheet++;
  if (shown) draw(...shown);
}, SHEET_MS);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
