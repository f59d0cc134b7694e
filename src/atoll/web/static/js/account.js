/** The account page: password, one-time codes and tokens. Reminders, privacy and bots draw themselves. */

import { act } from "./act.js";
import { get, hallUrl, post, request } from "./api.js";
import { byId, confirmDialog, el, fill, keepingFocus, toast } from "./dom.js";
import { keepFresh } from "./fresh.js";
import "./own-bots.js";
import "./privacy.js";
import "./reminders.js";
import { session, setPassword, signOut } from "./session.js";
import { copyBox } from "./share.js";
import { askName } from "./sign-in.js";
import { askToSignOut } from "./sign-out.js";
import { describeDate } from "./words.js";

const current = byId("current", HTMLInputElement);
const password = byId("password", HTMLInputElement);
const label = byId("label", HTMLInputElement);

/** Whose secrets are on the page. @type {number | undefined} */
let shown;

function show() {
  const { me, banned, ssh_port } = session;
  byId("stranger").hidden = !!me || !!banned;
  byId("banned").hidden = !banned;
  byId("player").hidden = !me;
  byId("pick-name").hidden = !session.registration_open;
  if (me?.id !== shown) {
    for (const id of ["code", "secret", "tokens"]) fill(byId(id)).hidden = true;
    password.value = current.value = label.value = "";
  }
  shown = me?.id;
  if (!me) return;
  byId("name").textContent = byId("username", HTMLInputElement).value = me.name;
  byId("profile", HTMLAnchorElement).href = hallUrl(`p/${me.id}`);
  byId("guest").hidden = !me.guest || !!me.on_trial;
  fill(byId("on-trial"), me.on_trial).hidden = !me.on_trial;
  byId("password-title").textContent = me.password ? "Change your password" : "Add a password";
  byId("current-field").hidden = current.disabled = !me.password || me.recovered;
  byId("recovered").hidden = !me.recovered;
  byId("what-ends").hidden = !me.password;
  fill(
    byId("ssh"),
    !!ssh_port && [
      ", or in a terminal: ",
      el("code", {}, `ssh -p ${ssh_port} ${location.hostname}`),
    ],
  );
}

async function load() {
  show();
  if (!session.me) return;
  /** @type {Api<"Token">[]} */
  const tokens = await get("me/tokens");
  byId("tokens").hidden = !tokens.length;
  keepingFocus(() => fill(byId("tokens"), tokens.map(tokenRow)));
}

// Only a sign-out or a ban is refused here, and session.js tells of those.
const page = keepFresh(load, { feed: true, onRefusal: () => {} });

/** @param {Api<"Token">} token */
function tokenRow(token) {
  const revoke = act(async () => {
    if (
      !(await confirmDialog(
        `Revoke “${token.label}”?`,
        "A program that uses it will be signed out. So will whatever came in by a code or token that it made.",
        "Revoke",
      ))
    )
      return;
    await request("DELETE", `me/tokens/${token.id}`);
    fill(byId("secret")).hidden = true;
    await page.reload();
    label.focus();
  });
  return el(
    "li",
    { class: "row" },
    el("b", { class: "grow" }, el("bdi", {}, token.label)),
    el("span", { class: "muted small" }, describeDate(new Date(token.created * 1000))),
    el(
      "button",
      {
        id: `revoke-${token.id}`,
        class: "small danger",
        onclick: revoke,
        "aria-label": `Revoke ${token.label}`,
      },
      "Revoke",
    ),
  );
}

/** @param {string} id @param {Node[]} parts */
function reveal(id, ...parts) {
  fill(byId(id), parts).hidden = false;
  byId(id).querySelector("input")?.focus();
}

byId("pick-name").onclick = () => askName();
byId("sign-in").onclick = () => askName(true);

byId("sign-out").onclick = act(askToSignOut);
byId("leave-banned").onclick = act(async () => {
  const detail =
    "If the account has no password, you can't get back to it, even if the ban is lifted.";
  if (await confirmDialog("Sign out?", detail, "Sign out")) await signOut();
});

byId("password-form").onsubmit = act(async () => {
  const changing = session.me?.password;
  await setPassword(password.value, current.disabled ? undefined : current.value);
  password.value = current.value = "";
  fill(byId("code")).hidden = true;
  toast(
    `Password saved. ${changing ? "Your other browsers are signed out." : "You can now sign in on any device."}`,
  );
});

byId("new-code").onclick = act(async () => {
  /** @type {Api<"Secret">} */
  const { secret } = await post("me/code");
  reveal(
    "code",
    copyBox("One-time code", secret),
    el("p", { class: "muted small" }, "Or open this link on the other device:"),
    copyBox("Sign-in link", hallUrl(`recover#${encodeURIComponent(secret)}`)),
  );
});

byId("token-form").onsubmit = act(async () => {
  /** @type {Api<"Secret">} */
  const { secret } = await post("me/tokens", { label: label.value });
  label.value = "";
  reveal("secret", el("p", {}, "Copy it now: it won't be shown again."), copyBox("Token", secret));
  page.reload();
});
