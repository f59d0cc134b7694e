/** The operator's section on who may come in. */

import { card, line, list, row, small } from "../account/parts.js";
import { actionButton } from "../actions.js";
import { get, hallUrl, post, request } from "../api.js";
import { el } from "../dom.js";
import { gettext, gettextParts } from "../language.js";
import { copyBox } from "../share.js";

const PATH = "operator/registration";

/** @param {Api<"RegistrationChoice">} choice */
function choiceRow({ registration, title, meaning, choose }) {
  const run = () => request("PUT", PATH, { registration });
  const control =
    actionButton(choose, { look: "small", run }) ??
    el("span", { class: "badge" }, gettext("Chosen"));
  return row(registration, title, meaning, control);
}

/** @param {Api<"HallInvitation">} invitation */
function invitationCard({ link, code, qr_code, local, replace }) {
  const localOnly = gettextParts("Only this computer can open it. Start the hall with {option}.", {
    option: el("code", {}, "--lan"),
  });
  return card(
    "hall-invitation",
    gettext("Invitation"),
    local && line("notice", localOnly),
    el("img", {
      src: qr_code,
      width: 220,
      height: 220,
      alt: gettext("A QR code of the link to join"),
    }),
    copyBox(gettext("Invite link"), link),
    small(gettextParts("Code to join: {code}", { code: el("b", {}, code) })),
    el("div", {}, actionButton(replace, { look: "small", run: () => post(`${PATH}/invitation`) })),
  );
}

export async function draw() {
  /** @type {Api<"Entrance">} */
  const { choices, invitation } = await get(`${PATH}?root=${encodeURIComponent(hallUrl(""))}`);
  return [
    el("div", { class: "card" }, list("registration-choices", choices.map(choiceRow))),
    invitation && invitationCard(invitation),
  ];
}
