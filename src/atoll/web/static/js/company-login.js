/** Going to the company's provider to sign in. Only a hall that has one loads this. */

import { hallUrl, post } from "./api.js";

/**
 * @param {Partial<Api<"BeginCompanyLogin">>} [how]
 * @returns {Promise<false>} For `act`, since this page is being left.
 */
export async function goToProvider(how = {}) {
  const next = location.href.slice(hallUrl("").length);
  /** @type {Api<"ProviderPage">} */
  const { url } = await post("session/company", { next, ...how });
  location.href = url;
  return false;
}
