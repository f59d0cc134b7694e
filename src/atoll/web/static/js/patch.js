/**
 * Puts freshly built elements on the page, by changing only what differs from what is there. So
 * focus, typed text, scrolling and animations all survive, and a page can be a function of state:
 *
 *     patch(root, el("h1", {}, league.name), league.paused && el("p", {}, league.notice));
 *
 * An element is matched with the old one that has its `id`, `data-key` or `name`, or else with the
 * next of its tag and first class. Give a key to rows, and to parts that come and go.
 *
 * The new elements are mostly thrown away, and their handlers move to the old. So a handler finds
 * its element in `event.currentTarget`. An element that a script draws by itself, such as a board,
 * goes in as `keep(element)`.
 */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {HTMLInputElement & HTMLSelectElement} Control */

/** The names of the handlers that each element was built with. @type {WeakMap<Node, string[]>} */
export const handlersOf = new WeakMap();
/** From a stand-in, and from the element itself, to a kept element. @type {WeakMap<Node, Element>} */
const kept = new WeakMap();
/** Whether a `details` was last drawn open. @type {WeakMap<Node, boolean>} */
export const drawnOpen = new WeakMap();
/** Where act.js tells of a form's refusal, which no redraw takes away. @type {WeakSet<Node>} */
export const refusalSlots = new WeakSet();
/** What actions.js marks on a control. */
const MARKS = ["aria-busy", "data-fresh"];
/** Nobody sees a new button and means to press it as soon as this. */
const FRESH_MS = 300;

/** @param {(Child | Child[])[]} children */
export const nodesOf = (children) =>
  children
    .flat()
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(`${child}`)));

/** Stands in for an element that `patch` puts in its place, and never changes. @param {Element} element */
export function keep(element) {
  const standIn = document.createElement("template");
  kept.set(standIn, element).set(element, element);
  return standIn;
}

/** @param {Node} node */
function identity(node) {
  if (kept.has(node)) return kept.get(node);
  if (!(node instanceof Element)) return "";
  const key = ["id", "data-key", "name"].map((name) => node.getAttribute(name)).find(Boolean);
  return `${node.tagName} ${key ?? `.${node.classList[0]}`}`;
}

/** @param {Control} control @param {boolean} [drawn] What it was drawn with, not what it holds. */
function entryOf(control, drawn) {
  if (control.options) {
    const options = [...control.options];
    return drawn
      ? (options.find((one) => one.defaultSelected) ?? options[0])?.value
      : control.value;
  }
  if (/checkbox|radio/.test(control.type)) return drawn ? control.defaultChecked : control.checked;
  return drawn ? control.defaultValue : control.value;
}

/** @param {ParentNode} part */
const controlsIn = (part) =>
  /** @type {Control[]} */ ([...part.querySelectorAll("input, select, textarea")]);

/** Whether a person has changed a control. One that is changed back isn't. @param {Element} control */
export const isEdited = (control) =>
  entryOf(/** @type {Control} */ (control)) !== entryOf(/** @type {Control} */ (control), true);

/**
 * Makes `children` the content of `parent`. A control shows the value that it is drawn with,
 * unless the person has changed it.
 * @param {Element} parent @param {(Child | Child[])[]} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  const edits = new Map(
    controlsIn(parent).flatMap((one) => (isEdited(one) ? [[one, entryOf(one)]] : [])),
  );
  patchChildren(parent, nodesOf(children), parent.childElementCount > 0);
  // Edits go last, so that a chosen radio button wins over the one that was drawn.
  const drawn = controlsIn(parent).filter((one) => !edits.has(one));
  for (const control of drawn) enter(control, entryOf(control, true));
  for (const [control, entry] of edits) enter(control, entry);
  // Moving an element takes the focus from it.
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
  parent.dispatchEvent(new Event("patched", { bubbles: true }));
}

/** @param {Control} control @param {string | boolean | undefined} entry */
function enter(control, entry) {
  if (entry === undefined || entry === entryOf(control)) return;
  if (typeof entry === "boolean") control.checked = entry;
  else if (!control.options || [...control.options].some(({ value }) => value === entry))
    control.value = entry;
}

/** @param {Element} parent @param {Node[]} wanted @param {boolean} redrawn Not a part's first drawing. */
function patchChildren(parent, wanted, redrawn) {
  /** @type {Map<unknown, ChildNode[]>} */
  const unused = new Map();
  for (const old of parent.childNodes) {
    const key = identity(old);
    unused.get(key)?.push(old) ?? unused.set(key, [old]);
  }
  const nodes = wanted.map((node) => {
    const old = unused.get(identity(node))?.shift();
    if (kept.has(node)) return /** @type {Element} */ (kept.get(node));
    if (old) return patchNode(old, node);
    if (node instanceof Element) arrive(node, redrawn);
    return node;
  });
  for (const old of [...unused.values()].flat()) if (old.parentNode === parent) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element} element @param {boolean} redrawn */
function arrive(element, redrawn) {
  if (redrawn) for (const one of [element, ...element.querySelectorAll("button")]) markFresh(one);
  for (const one of element.querySelectorAll("template")) one.replaceWith(kept.get(one) ?? one);
}

/** The style sheet lets no tap reach a button that has only just come or changed. @param {Element} element */
export function markFresh(element) {
  if (!element.matches("button[data-action]")) return;
  element.toggleAttribute("data-fresh", true);
  setTimeout(() => element.removeAttribute("data-fresh"), FRESH_MS);
}

/** @param {Node} old @param {Node} node */
function patchNode(old, node) {
  if (!(old instanceof Element && node instanceof Element)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  }
  if (old.getAttribute("data-action") !== node.getAttribute("data-action")) markFresh(old);
  // A `details` stays as the person left it, until it is drawn the other way.
  const left = drawnOpen.get(old) === drawnOpen.get(node) ? [...MARKS, "open"] : MARKS;
  if (drawnOpen.has(node)) drawnOpen.set(old, !!drawnOpen.get(node));
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (left.includes(name) || value === old.getAttribute(name)) continue;
    // The pages' security policy refuses a style that is set as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value ?? "";
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const name of [...(handlersOf.get(old) ?? []), ...(handlersOf.get(node) ?? [])])
    Reflect.set(old, name, Reflect.get(node, name));
  handlersOf.set(old, handlersOf.get(node) ?? []);
  if (!refusalSlots.has(old)) patchChildren(old, [...node.childNodes], true);
  return old;
}
