/** Challenges a player whose name is in a list. */

import { perform, send } from "../actions.js";
import { get, hallUrl } from "../api.js";
import { gettext } from "../language.js";

/** @param {{id: number}} player */
export async function askToChallenge({ id }) {
  /** @type {Api<"PersonOffers">} */
  const { actions = [] } = await get(`players/${id}/offers`);
  const challenge = actions.find(({ name }) => name === "challenge");
  const label = gettext("See their profile, or block them");
  /** @type {Api<"Action">} */
  const profile = { name: "profile", label, link: `p/${id}`, tone: "quiet" };
  /** @param {Api<"Action">} chosen */
  const run = (chosen) => (chosen.link ? location.assign(hallUrl(chosen.link)) : send(chosen));
  // If there is no challenge after all, the profile says why.
  if (!challenge) return run(profile);
  return perform(() => ({ ...challenge, choices: [...(challenge.choices ?? []), profile] }), run);
}
