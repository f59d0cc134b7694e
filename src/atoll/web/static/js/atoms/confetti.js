/** A win: a banner over the board, and a fountain of the winner's atoms. Both soon clear. */

import { el } from "../dom.js";
import { reducedMotion } from "../preferences.js";

/** @param {HTMLElement} source @param {number} seat @param {string} words */
export function celebrate(source, seat, words) {
  if (reducedMotion()) return;
  const { left, top, width, height } = source.getBoundingClientRect();
  const sky = el("div", { class: "confetti", "data-seat": seat, "aria-hidden": true });
  document.body.append(sky);
  const flights = Array.from({ length: 70 }, (_, index) => {
    const piece = sky.appendChild(el("i", { class: "atom" }));
    if (index % 3 === 0)
      piece.style.setProperty("--seat", index % 2 ? "var(--sand)" : "var(--teal)");
    const drift = (Math.random() - 0.5) * width * 1.7;
    const rise = height * (0.2 + Math.random() * 0.5);
    const path = Array.from({ length: 13 }, (_, frame) => {
      const t = frame / 12;
      const y = top + height * 0.6 - rise * 6.3 * t + rise * 10 * t * t;
      return {
        translate: [left + width / 2 + drift * t, y].map((at) => `${at}px`).join(" "),
        rotate: `${drift * t * 2}deg`,
        scale: 0.5 + (index % 5) / 5,
        opacity: Math.min(1, 3 * (1 - t)),
      };
    });
    return piece.animate(path, { duration: 1800 + Math.random() * 900, delay: index * 9 }).finished;
  });
  const banner = sky.appendChild(el("p", {}, words));
  banner.style.left = `${left + width / 2}px`;
  banner.style.top = `${top + height / 2}px`;
  banner.animate(
    { offset: [0, 0.08, 0.14, 0.85, 1], scale: [0.2, 1.15, 1, 1, 1.2], opacity: [0, 1, 1, 1, 0] },
    2400,
  );
  Promise.allSettled(flights).then(() => sky.remove());
}
