/** The page on which an organiser or a moderator answers "That's me". */

import { list, row } from "../account/parts.js";
import { actionButton } from "../actions.js";
import { get, post } from "../api.js";
import { byId, el } from "../dom.js";
import { keepFresh } from "../fresh.js";
import { gettext } from "../language.js";
import { patch } from "../patch.js";

/** @param {Api<"ReturnRow">} request */
function requestRow({ id, name, note, actions }) {
  /** @param {Api<"Action">} action */
  const run = (action) => post(`me/requests/${id}`, { allow: action.name === "allow" });
  return row(
    id,
    name,
    note,
    actions.map((one) => actionButton(one, { look: "small", run })),
  );
}

async function load() {
  /** @type {Api<"ReturnRow">[]} */
  const requests = await get("me/requests");
  patch(
    byId("requests"),
    list("asking", requests.map(requestRow)) ||
      el("p", { class: "muted" }, gettext("Nobody is asking to be let back in.")),
  );
  page.reloadAt(requests[0]?.expires);
}

const page = keepFresh(load, { feed: true, deadEnd: gettext("Requests") });
