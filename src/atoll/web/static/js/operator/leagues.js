/** Everybody's leagues, and running one of them. */

import { card, form, line, list, oneField, row, small } from "../account/parts.js";
import { get, Refusal } from "../api.js";
import { el, toast } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { inviteOnlyField, optionFields, readOptions } from "../sinkem/options-form.js";
import { leadsOn, offers, submit } from "./parts.js";

/** @typedef {Api<"OperateLeague">["act"]} Act */

/** @param {Api<"OperatedLeague">} league */
function leaguePage({ id, name, season, facts, actions, fleets, options, ...rest }) {
  /** @param {Act} act @param {object} fields */
  const send = (act, fields) =>
    command({ do: "operate_league", league: id, act, ...fields }).then(() =>
      toast(gettext("Saved.")),
    );
  /** @param {Act} act @param {string} label @param {string} verb */
  const typed = (act, label, verb) =>
    form(act, ({ called }) => send(act, { text: called.value }), oneField(label, label, verb));
  const fleetRows = fleets.map((one) => row(one.id, one.name, one.facts, offers(one.actions)));
  return [
    // A new season makes new buttons, which takes back any question about the old one.
    card(`season-${season}`, name, small(facts), offers(actions)),
    card(
      "members",
      gettext("Players"),
      list("fleets", fleetRows),
      typed("invite", gettext("Player to invite"), gettext("Invite")),
      typed("set_organiser", gettext("New organiser"), gettext("Hand over")),
    ),
    card(
      "options",
      gettext("Options"),
      form(
        "options-form",
        (sent) => send("change", { options: readOptions(sent, true) }),
        optionFields(rest.form, options),
        inviteOnlyField(options),
        submit(gettext("Save the options")),
      ),
    ),
    card(
      "channel",
      gettext("Channel"),
      line("muted", rest.channel),
      offers(rest.channel_actions),
      typed("set_webhook", gettext("Webhook URL"), gettext("Connect")),
    ),
  ];
}

/** @param {string} [id] Of the one to show. With none, or one that has gone, all are listed. */
export async function draw(id = "") {
  try {
    if (/^\d{1,9}$/.test(id)) return leaguePage(await get(`operator/leagues/${id}`));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unknown_league")) throw error;
  }
  /** @type {Api<"OperatedRow">[]} */
  const leagues = await get("operator/leagues");
  const rows = leagues.map((one) => leadsOn(`leagues/${one.id}`, one.name, one.facts));
  return [
    el("div", { class: "card" }, list("leagues", rows)),
    card(
      "add-league",
      gettext("New league"),
      form(
        "add-form",
        ({ called }) => command({ do: "add_league", name: called.value }),
        oneField(gettext("Name"), gettext("Name"), gettext("Create")),
      ),
    ),
  ];
}
