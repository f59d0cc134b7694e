/**
 * The scripts' own few labels. Sentences about play come by the API.
 *
 * The hall serves each script with the English in these calls already put into the reader's
 * language. So the English must be written out in the call, in quotes.
 */

export const language = document.documentElement.lang;

/**
 * @template T
 * @param {string} sentence @param {Record<string, T>} parameters
 */
const split = (sentence, parameters) =>
  sentence.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? parameters[part] : part));

/** @typedef {Record<string, string | number>} Parameters */

/** `gettext("Hello, {name}", { name })` @param {string} sentence @param {Parameters} [parameters] */
export const gettext = (sentence, parameters = {}) => split(sentence, parameters).join("");

/** For English with two meanings. @param {string} _context @param {string} sentence */
export const pgettext = (_context, sentence) => sentence;

/**
 * A sentence that depends on a number, which it knows as `{count}`.
 * @param {string | Record<string, string>} one As served in another language, all its forms.
 * @param {string} many @param {number} count @param {Parameters} [parameters]
 */
export function ngettext(one, many, count, parameters = {}) {
  const forms = typeof one === "string" ? { one } : one;
  const form = forms[new Intl.PluralRules(language).select(count)] ?? many;
  return split(form, { count, ...parameters }).join("");
}

/**
 * A sentence with elements in it, such as a link, as children for `el`.
 * @param {string} sentence @param {Record<string, Node | string | number>} parameters
 */
export const gettextParts = (sentence, parameters) => split(sentence, parameters);

/** In this device's time zone. @param {number} time Unix seconds. */
export const describeDate = (time) =>
  new Date(time * 1000).toLocaleDateString(language, { dateStyle: "medium" });
