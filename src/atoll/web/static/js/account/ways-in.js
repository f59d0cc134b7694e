/** The account page's other ways in: one-time codes, SSH keys, bots and tokens. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { hallUrl, post, request } from "../api.js";
import { el, personLink } from "../dom.js";
import { describeDate, gettext, gettextParts } from "../language.js";
import { session } from "../session.js";
import { copyBox } from "../share.js";
import { card, focusOn, form, line, list, made, oneField, row, small } from "./parts.js";

/** @typedef {Api<"AccountPage">} Account */

/** @param {string} [rest] */
const ssh = (rest = "") => el("code", {}, `ssh -p ${session.ssh_port} ${location.hostname}${rest}`); // untranslated

/** @param {Api<"CompanyPart"> | null} part */
export function companyCard(part) {
  /** @param {Api<"Action">} action */
  const run = async ({ name }) =>
    name === "link"
      ? (await import("../company-login.js")).goToProvider()
      : request("DELETE", "me/company-login");
  return (
    part &&
    card(
      "company-login",
      gettext("Company login"),
      part.lines.map((text) => line("muted", text)),
      part.actions.map((action) => el("div", {}, actionButton(action, { run }))),
    )
  );
}

/** @param {Account} account */
export function codeCard({ codes }) {
  const { code } = made;
  const onclick = act(async () => {
    made.code = await post("me/code");
    focusOn("#code input"); // untranslated
  });
  const about = session.ssh_port
    ? gettextParts(
        "A one-time code signs you in on another browser, or in a terminal: {command}. It works once and soon expires.",
        { command: ssh() },
      )
    : gettext("A one-time code signs you in on another browser. It works once and soon expires.");
  return card(
    "another-device",
    gettext("Another device"),
    line("muted", about),
    code &&
      (codes.some((expires) => expires === code.expires)
        ? el(
            "div",
            { id: "code", class: "stack" },
            copyBox(gettext("One-time code"), code.secret),
            small(gettext("Or open this link on the other device:")),
            copyBox(gettext("Sign-in link"), hallUrl(`recover#${code.secret}`)),
          )
        : line("notice", gettext("That code has been used, or has ended."))),
    el(
      "div",
      { class: "row" },
      el("button", { onclick }, gettext("Get a code")),
      el("a", { href: hallUrl("recover") }, gettext("Enter a code")),
    ),
  );
}

/** @param {"keys" | "tokens"} kind @param {Api<"CredentialRow">[]} rows */
const credentialList = (kind, rows) =>
  list(
    kind,
    rows.map(({ id, label, created, action }) => {
      const run = () => request("DELETE", `me/${kind}/${id}`).then(() => focusOn(`#own-${kind}`));
      return row(id, label, describeDate(created), actionButton(action, { look: "small", run }));
    }),
  );

/** @param {Account} account */
export const keysCard = ({ keys }) =>
  (keys.length > 0 || !!session.ssh_port) &&
  card(
    "own-keys",
    gettext("SSH keys"),
    line("muted", gettext("A computer with one of these keys signs in as you, with no password.")),
    credentialList("keys", keys),
    !!session.ssh_port &&
      small(
        gettextParts("To add a computer's key, get a code above, and run this there: {command}", {
          command: ssh(" link CODE"), // untranslated
        }),
      ),
  );

/** @param {Account} account */
export function tokensCard({ tokens, no_new_token }) {
  const { token } = made;
  /** @param {HTMLFormElement} sent */
  const make = async ({ called }) => {
    made.token = await post("me/tokens", { label: called.value });
    focusOn("#secret input"); // untranslated
  };
  const api = el("a", { href: hallUrl("api/v1/openapi.json") }, gettext("the API"));
  return card(
    "own-tokens",
    gettext("API tokens"),
    line("muted", gettextParts("A token lets a program play as you, through {api}.", { api })),
    credentialList("tokens", tokens),
    token &&
      tokens.some(({ id }) => id === token.id) &&
      el(
        "div",
        { id: "secret", class: "stack notice" },
        el("p", {}, gettext("Copy it now: it won't be shown again.")),
        copyBox(gettext("Token"), token.secret),
      ),
    line("notice", no_new_token) ||
      form(
        "token-form",
        make,
        oneField(
          gettext("What the token is for"),
          gettext("What it's for"),
          gettext("Make a token"),
        ),
      ),
  );
}

/** @param {string} path @param {object} [body] */
async function makeBotToken(path, body) {
  made.bot = await post(path, body);
  focusOn("#bot-secret input"); // untranslated
}

/** @param {Api<"OwnBotRow">} bot */
function botRow(bot) {
  /** @param {Api<"Action">} action */
  const run = ({ name }) =>
    name === "token"
      ? makeBotToken(`me/bots/${bot.id}/token`)
      : request("DELETE", `me/bots/${bot.id}`).then(() => focusOn("#own-bots"));
  const buttons = bot.actions.map((one) => actionButton(one, { look: "small", run }));
  return row(bot.id, personLink(bot), bot.state, buttons);
}

/** @param {Account} account */
export function botsCard({ about_bots, bots, no_new_bot }) {
  const { bot, secret } = made.bot ?? {};
  const fresh = bots.find((one) => one.id === bot?.id && one.token_made === bot.token_made);
  const command = `ATOLL_TOKEN=${secret} atoll bot "python mine.py" --hall ${hallUrl("")}`; // untranslated
  return card(
    "own-bots",
    gettext("Your bots"),
    line("muted", about_bots),
    list("bots", bots.map(botRow)),
    fresh &&
      el(
        "div",
        { id: "bot-secret", class: "stack notice" },
        el(
          "p",
          {},
          gettextParts("Run this where {name} lives. It won't be shown again.", {
            name: el("bdi", {}, fresh.name),
          }),
        ),
        copyBox(gettext("Command"), command),
      ),
    line("notice", no_new_bot) ||
      form(
        "bot-form",
        ({ called }) => makeBotToken("me/bots", { name: called.value }),
        oneField(gettext("The bot's name"), gettext("Its name"), gettext("Make a bot")),
      ),
  );
}
