/** The scripts' own few labels, from the hall's catalogues. Sentences about play come by the API. */

/**
 * The page holds its language's entries, by their English. For English it holds none.
 * A plural's forms are by the names that `Intl.PluralRules` gives.
 * @type {Record<string, any>}
 */
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");

export const language = document.documentElement.lang;

/**
 * @template T
 * @param {string} sentence @param {Record<string, T>} parameters
 */
const split = (sentence, parameters) =>
  sentence.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? parameters[part] : part));

/** @typedef {Record<string, string | number>} Parameters */

/** `gettext("Hello, {name}", { name })` @param {string} sentence @param {Parameters} [parameters] */
export const gettext = (sentence, parameters = {}) =>
  split(catalogue[sentence] ?? sentence, parameters).join("");

/**
 * A sentence that depends on a number, which it knows as `{count}`.
 * @param {string} one @param {string} many @param {number} count @param {Parameters} [parameters]
 */
export function ngettext(one, many, count, parameters = {}) {
  const form = catalogue[one]?.[new Intl.PluralRules(language).select(count)];
  return split(form ?? (count === 1 ? one : many), { count, ...parameters }).join("");
}

/**
 * A sentence with elements in it, such as a link, as children for `el`.
 * @param {string} sentence @param {Record<string, Node | string | number>} parameters
 */
export const gettextParts = (sentence, parameters) =>
  split(catalogue[sentence] ?? sentence, parameters);

/** In this device's time zone. @param {number} time Unix seconds. */
export const describeDate = (time) =>
  new Date(time * 1000).toLocaleDateString([], { dateStyle: "medium" });
