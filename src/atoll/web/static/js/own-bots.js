/** The account page's list of the player's bot accounts. */

import { act } from "./act.js";
import { get, hallUrl, post, request } from "./api.js";
import { byId, confirmDialog, el, fill, keepingFocus, personLink } from "./dom.js";
import { keepFresh } from "./fresh.js";
import { session } from "./session.js";
import { copyBox } from "./share.js";

const name = byId("bot-name", HTMLInputElement);

/** Whose token is on the page. @type {number | undefined} */
let shown;

const page = keepFresh(
  async () => {
    if (session.me?.id !== shown) fill(byId("bot-secret")).hidden = true;
    shown = session.me?.id;
    /** @type {Api<"OwnBot">[]} */
    const bots = session.me ? await get("me/bots") : [];
    byId("bots").hidden = !bots.length;
    keepingFocus(() => fill(byId("bots"), bots.map(row)));
  },
  { feed: true, onRefusal: () => {} },
);

/** @param {Api<"BotToken">} token */
function reveal({ bot, secret }) {
  fill(
    byId("bot-secret"),
    el("p", {}, "Run this where ", el("bdi", {}, bot.name), " lives. It won't be shown again."),
    copyBox("Command", `ATOLL_TOKEN=${secret} atoll bot "python mine.py" --hall ${hallUrl("")}`),
  ).hidden = false;
  byId("bot-secret").querySelector("input")?.focus();
  return page.reload();
}

/** @param {Api<"OwnBot">} bot */
function row(bot) {
  const renew = act(async () => {
    if (await confirmDialog("Make a new token?", "The old one stops working.", "New token"))
      await reveal(await post(`me/bots/${bot.id}/token`));
  });
  const remove = act(async () => {
    const detail = "It loses the games that it is playing. This can't be undone.";
    if (!(await confirmDialog(`Delete ${bot.name}?`, detail, "Delete"))) return;
    await request("DELETE", `me/bots/${bot.id}`);
    fill(byId("bot-secret")).hidden = true;
    await page.reload();
    name.focus();
  });
  /** @param {string} label @param {string} kind @param {EventListener} onclick */
  const button = (label, kind, onclick) => {
    const about = { id: `${kind}-${bot.id}`, "aria-label": `${label}: ${bot.name}` };
    return el("button", { ...about, class: `small ${kind}`, onclick }, label);
  };
  return el(
    "li",
    { class: "row" },
    el("b", { class: "grow" }, personLink(bot)),
    bot.banned
      ? "Banned"
      : [button("New token", "quiet", renew), button("Delete", "danger", remove)],
  );
}

byId("bot-form").onsubmit = act(async () => {
  const made = await post("me/bots", { name: name.value });
  name.value = "";
  await reveal(made);
});
