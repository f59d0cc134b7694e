/** The organiser's card for the team's chat channel: its webhook, and how the last post went. */

import { act } from "../act.js";
import { actionButton } from "../actions.js";
import { post, request } from "../api.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { leaguePath } from "./league-access.js";

const path = `${leaguePath}/webhook`;

/** The control that was used goes, so the one that takes its place gets the focus. @param {string} control */
function focusNext(control) {
  const focus = () => {
    const next = /** @type {HTMLElement | null} */ (document.querySelector(`#channel ${control}`));
    next?.focus();
    if (next) removeEventListener("patched", focus);
  };
  addEventListener("patched", focus);
  focus();
}

/** @param {Api<"Action">} action */
async function run({ name }) {
  if (name === "test") return post(`${path}/test`);
  await request("DELETE", path);
  focusNext("input");
}

/** @param {Api<"Action">} connect */
function connectForm(connect) {
  const onsubmit = act(async ({ currentTarget }) => {
    await request("PUT", path, { url: /** @type {HTMLFormElement} */ (currentTarget).url.value });
    focusNext("[data-action=test]");
  });
  const steps = [
    gettext("Slack: make an app at api.slack.com/apps, then Incoming Webhooks › Add New Webhook."),
    gettext("Discord: Edit Channel › Integrations › Webhooks › New Webhook."),
    gettext("Teams: the channel's menu › Workflows › Send webhook alerts to a channel."),
    gettext("Google Chat: the space's name › Apps & integrations › Add webhooks."),
  ].map((step) => el("li", {}, step));
  const address = el("input", {
    name: "url",
    class: "grow",
    type: "url",
    required: true,
    maxlength: 2000,
    autocomplete: "off",
    "aria-label": gettext("Webhook URL"),
    placeholder: gettext("Paste a webhook URL"),
  });
  return el(
    "form",
    { class: "stack", onsubmit },
    el(
      "div",
      { class: "inline-form" },
      address,
      el("button", { class: "secondary" }, connect.label),
    ),
    el("p", { class: "error", role: "alert" }),
    el(
      "details",
      { class: "small" },
      el("summary", {}, gettext("Where do I get one?")),
      el("ul", { class: "list" }, steps),
    ),
  );
}

/** @param {Api<"LeagueChannel">} channel */
export function channelCard({ where, last_post, failing, actions }) {
  const title = gettext("Your team's channel");
  const state = el("span", { class: failing ? "error" : null }, last_post);
  const buttons = actions.map((action) => actionButton(action, { run }));
  return el(
    "section",
    { id: "channel", class: "card stack", "aria-label": title },
    el("h2", {}, title),
    actions[0].name === "connect"
      ? [el("p", { class: "muted small" }, where), connectForm(actions[0])]
      : [
          el("p", { id: "webhook", role: "status" }, el("b", {}, where), " ", state),
          el("div", { class: "row" }, buttons),
        ],
  );
}
