/** The hall's name and welcome, its ntfy server, and its BBS callers. */

import { card, form, line, list, oneField, row } from "../account/parts.js";
import { perform } from "../actions.js";
import { get } from "../api.js";
import { languageCard } from "../choose-language.js";
import { toast } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { field, offers, submit } from "./parts.js";

/** @param {Command} asked */
const save = (asked) => command(asked).then(() => toast(gettext("Saved.")));

/** @param {Api<"HallSetup">} setup */
const nameCard = ({ name, welcome }) =>
  card(
    "nameplate",
    gettext("The hall's name"),
    form(
      "name-form",
      ({ called, welcome }) =>
        save({ do: "name_hall", name: called.value.trim(), welcome: welcome.value }),
      field("called", gettext("Name"), { value: name, maxlength: 30 }),
      field("welcome", gettext("Welcome"), { value: welcome, maxlength: 200 }),
      submit(gettext("Save")),
    ),
  );

/** @param {Api<"HallSetup">} setup */
function ntfyCard({ ntfy_server: server }) {
  const label = gettext("Turn off");
  const detail = gettext("Players who get reminders through it will have to set them up again.");
  const question = {
    title: gettext("Stop using {server}?", { server: `${server}` }),
    detail,
    yes: label,
  };
  return card(
    "ntfy",
    gettext("Reminders through ntfy"),
    server
      ? [
          line("muted", server),
          offers([{ name: "off", label, question, command: { do: "set_ntfy_server" } }]),
        ]
      : form(
          "ntfy-form",
          ({ called }) => save({ do: "set_ntfy_server", url: called.value }),
          oneField(gettext("The ntfy server"), "https://ntfy.sh", gettext("Save")),
        ),
  );
}

/** @param {HTMLFormElement} sent */
function relink({ present, wanted }) {
  const label = gettext("Save");
  const title = gettext("Relink the caller?");
  const detail = gettext("Whoever played as {name} from the same BBS no longer does.", {
    name: wanted.value,
  });
  return perform(
    () => ({ name: "relink", label, question: { title, detail, yes: label } }),
    () => save({ do: "relink_caller", present: present.value, wanted: wanted.value }),
  );
}

/** @param {Api<"HallSetup">} setup */
const callersCard = ({ callers }) =>
  callers.length > 0 &&
  card(
    "callers",
    gettext("BBS callers"),
    list(
      "caller-list",
      callers.map(({ alias, bbs, plays_as }, at) => row(at, plays_as, `${alias} · ${bbs}`)),
    ),
    form(
      "relink-form",
      relink,
      field("present", gettext("The caller who plays as")),
      field("wanted", gettext("From now on plays as")),
      submit(gettext("Save")),
    ),
  );

export async function draw() {
  /** @type {Api<"HallSetup">} */
  const setup = await get("operator/hall");
  return [
    nameCard(setup),
    languageCard(setup.language, "operator/language"),
    ntfyCard(setup),
    callersCard(setup),
  ];
}
