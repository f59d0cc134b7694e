/** Small choices that this browser remembers, where it is allowed to. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`atoll-${name}`);
  } catch {
    return unsaved.get(name) ?? null;
  }
}

/** @param {string} name @param {string | null} value Null forgets it. */
export function remember(name, value) {
  unsaved.delete(name);
  try {
    if (value === null) localStorage.removeItem(`atoll-${name}`);
    else localStorage.setItem(`atoll-${name}`, value);
  } catch {
    if (value !== null) unsaved.set(name, value);
  }
}

/** Forgets all that `chosen` picks out, by name. @param {(name: string) => boolean} chosen */
export function forgetEach(chosen) {
  const names = [...unsaved.keys()];
  try {
    names.push(...Object.keys(localStorage).flatMap((key) => key.match(/^atoll-(.*)/)?.[1] ?? []));
  } catch {
    // Nothing is stored where storage is refused.
  }
  for (const name of names.filter(chosen)) remember(name, null);
}

/** Calls `listener` when another tab changes it. @param {string} name @param {() => void} listener */
export function onRemembered(name, listener) {
  addEventListener("storage", ({ key }) => key === `atoll-${name}` && listener());
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
