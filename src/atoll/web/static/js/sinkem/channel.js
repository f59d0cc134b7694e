/** The organiser's card for the team's chat channel: its webhook, and how the last post went. */

import { act } from "../act.js";
import { get, post, Refusal, request } from "../api.js";
import { byId, confirmDialog, toast } from "../dom.js";
import { count } from "../words.js";
import { leaguePath } from "./league-access.js";

const path = `${leaguePath}/webhook`;
const address = byId("webhook-url", HTMLInputElement);

/** @param {Api<"Webhook">} webhook */
function describeLastPost({ tried, trouble, waiting }) {
  const queued = waiting ? ` ${count(waiting, "post")} waiting to be sent.` : "";
  if (!tried) return `Nothing has been posted yet.${queued}`;
  const when = new Date(tried * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `The last post, on ${when}, ${trouble ? `failed: ${trouble}` : "arrived"}.${queued}`;
}

/** @param {string} id @param {string} text Written only if new, or a screen reader would repeat it. */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export async function loadChannel() {
  /** @type {Api<"LeagueWebhook">} */
  const { webhook } = await get(path);
  byId("webhook-form").hidden = !!webhook;
  byId("webhook").hidden = !webhook;
  if (!webhook) return;
  const { label, by_operator, trouble } = webhook;
  say("webhook-name", `Posts go to ${label}${by_operator ? ", as the hall's operator set" : ""}.`);
  say("webhook-state", describeLastPost(webhook));
  byId("webhook-state").classList.toggle("error", !!trouble);
  byId("remove-webhook").hidden = by_operator;
}

/** @param {() => Promise<void>} reload Calls `loadChannel`. */
export function mountChannel(reload) {
  byId("webhook-form").onsubmit = act(async () => {
    await request("PUT", path, { url: address.value });
    address.value = "";
    await reload();
    byId("test-webhook").focus();
  });
  byId("test-webhook").onclick = act(async () => {
    byId("test-webhook").textContent = "Sending…";
    try {
      await post(`${path}/test`);
      toast("The test was posted. Look for it in the channel.");
    } catch (error) {
      // The card itself says why a post failed, and goes on saying it.
      if (!(error instanceof Refusal && error.code === "webhook_failed")) throw error;
      toast("The test didn't arrive.", "problem");
    } finally {
      byId("test-webhook").textContent = "Send a test";
      reload();
    }
  });
  byId("remove-webhook").onclick = act(async () => {
    const detail = "To start again, you will need to paste a webhook's URL.";
    if (!(await confirmDialog("Stop posting to the channel?", detail, "Stop posting"))) return;
    await request("DELETE", path);
    await reload();
    address.focus();
  });
}
