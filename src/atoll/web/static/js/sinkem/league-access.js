/** Getting into a league: by its address, or by an invite link, which ends in `#CODE`. */

import { hallUrl, pathParts } from "../api.js";
import { deadEnd, el, report } from "../dom.js";
import { gettext } from "../language.js";
import { command } from "../live.js";
import { patch } from "../patch.js";
import { onSession, session } from "../session.js";
import { needPlayer } from "../sign-in.js";
import { setTurn } from "../title.js";

const id = pathParts()[1];
export const leaguePath = `leagues/${id}`;
const invitation = () => (location.hash === "#main" ? "" : location.hash.slice(1));

/** @param {Api<"League">} league */
export const inviteLink = (league) =>
  hallUrl(`l/${league.id}${league.options.invite_only ? `#${league.invitation}` : ""}`);

/** An invitation belongs to a name, so the page waits for one. @param {HTMLElement} root */
async function awaitName(root) {
  patch(
    root,
    el(
      "div",
      { id: "invited", class: "dead-end" },
      el("h1", {}, gettext("You're invited to play Sink'em")),
      el(
        "p",
        { class: "muted" },
        gettext("Hide five ships, then hunt everyone else's. The top score wins."),
      ),
      el(
        "button",
        { class: "primary large", onclick: needPlayer },
        gettext("Accept the invitation"),
      ),
    ),
  );
  needPlayer();
  await new Promise((named) => onSession(() => session.me && named(null)));
  patch(root);
}

/** @param {import("../api.js").Refusal} refusal */
export function showRefusal(refusal) {
  setTurn(false);
  if (pathParts()[0] === "b") return deadEnd(gettext("This battle can't be shown"), refusal);
  const closed = refusal.code === "not_invited";
  deadEnd(
    closed ? gettext("This league is by invitation") : gettext("This league can't be shown"),
    refusal,
  );
}

/** Uses the invitation in the address. Gives whether there was one. @param {HTMLElement} root */
export async function acceptInvitation(root) {
  // Pasting an invite link over the league's plain address loads nothing by itself.
  addEventListener("hashchange", () => invitation() && location.reload());
  const code = invitation();
  if (!code) return false;
  if (!session.me) await awaitName(root);
  // Somebody who was removed is told so by the page itself.
  await command({ do: "accept_invitation", league: Number(id), code }).catch(
    (refusal) => refusal.code === "not_invited" || report(refusal),
  );
  history.replaceState(null, "", location.pathname);
  return true;
}
