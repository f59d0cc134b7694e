/** The switches at the top of every page. */

import { byId } from "./dom.js";
import { onRemembered, remember } from "./preferences.js";
import "./second-tap.js";
import { play, soundIsOn } from "./sound.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

function show() {
  byId("theme").setAttribute("aria-pressed", `${isDark()}`);
  byId("sound").setAttribute("aria-pressed", `${soundIsOn()}`);
}

byId("theme").onclick = () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  remember("theme", root.dataset.theme);
  show();
};

byId("sound").onclick = () => {
  remember("sound", soundIsOn() ? "off" : "on");
  play("turn");
  show();
};

byId("language").onclick = () => import("./choose-language.js").then((it) => it.askLanguage());
onRemembered("language-changed", () => location.reload());

systemDark.addEventListener("change", show);
show();
