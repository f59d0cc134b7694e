/** Carries something with a mouse or a finger. A press that doesn't travel stays a click. */

const SLACK = 6;

/**
 * @param {PointerEvent} press
 * @param {(move: PointerEvent) => void} onMove
 * @param {(dropped: boolean) => void} onEnd Only after a move.
 */
export function drag(press, onMove, onEnd) {
  if (press.button || !press.isPrimary) return;
  const carrying = new AbortController();
  const { signal } = carrying;
  let moved = false;

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (moved) onMove(event);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== press.pointerId) return;
    carrying.abort();
    if (!moved) return;
    /** The release also makes a click, which is no tap. @param {Event} click */
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    onEnd(event.type === "pointerup");
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
