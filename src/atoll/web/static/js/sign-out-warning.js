/** The warning on a page where signing in by a code would replace the present player. */

import { byId } from "./dom.js";
import { gettext } from "./language.js";
import { patch } from "./patch.js";
import { onSession, session } from "./session.js";

function warn() {
  const { me } = session;
  const warning = me?.guest
    ? gettext(
        "This will sign you out as {name}. That account has no password, so there may be no way back to it.",
        { name: me.name },
      )
    : me && gettext("This will sign you out as {name}.", { name: me.name });
  patch(byId("warning"), warning);
}

/** Fills `#warning`, now and whenever the account changes. */
export function warnOfSignOut() {
  onSession(warn);
  warn();
}
