/** Tells a guest what they would lose with this browser's cookie, and offers a password. */

import { el } from "../dom.js";
import { gettext } from "../language.js";
import { session } from "../session.js";
import { offerPassword } from "../sign-in.js";

/** @param {Pick<Api<"League">, "host" | "practice">} league @param {boolean} playing */
export function guestWarning({ host: organiser, practice }, playing) {
  const { me } = session;
  const organising = !practice && organiser?.id === me?.id;
  if (!(me?.guest && (organising || playing))) return false;
  const risk = organising
    ? gettext(
        "Only this browser can run the league. If its cookies are cleared, you are locked out.",
      )
    : gettext("Only this browser can reach your fleet.");
  const onclick = () =>
    offerPassword(
      gettext("A league runs for days. With a password you can get back to it from any device."),
    );
  return el(
    "p",
    { id: "guest", class: "notice row guest" },
    el("span", { class: "grow" }, me.on_trial ?? risk),
    !me.on_trial && el("button", { class: "small", onclick }, gettext("Add a password")),
  );
}
