/** The HTTP API, and addresses within the hall. */

import { gettext } from "./language.js";

// Worked out from this file's own address, so that any sub-path or proxy will do.
const ROOT = new URL("../../", import.meta.url);

/** The full address of a path such as `t/abc`. @param {string} path */
export const hallUrl = (path) => new URL(path, ROOT).href;

/** This page's path within the hall: `["l", "7", "host"]`. */
export const pathParts = () => location.pathname.slice(ROOT.pathname.length).split("/");

/** The address of a path in the API. A projector's code goes with every request. @param {string} path */
export function apiUrl(path) {
  const url = new URL(`api/v1/${path}`, ROOT);
  const code = new URLSearchParams(location.search).get("projector");
  if (code) url.searchParams.set("projector", code);
  return url.href;
}

/** A request that failed. Its message is a sentence for people. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {number} [status] */
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request may work in a moment. */
  get temporary() {
    if (this.code === "damaged") return false;
    return TEMPORARY.includes(this.code) || this.status >= 500 || this.status === 429;
  }
}

const TEMPORARY = ["offline", "unavailable", "busy", "restored"];
const TRIES = 4;
// A dead network fails nothing for minutes, so these say when to stop waiting.
const READ_TIMEOUT_MS = 8000;
const LONG_TIMEOUT_MS = 60_000;

/** @param {string} method @param {string} path @param {object | undefined} body @param {number} timeoutMs */
async function exchange(method, path, body, timeoutMs) {
  const controller = new AbortController();
  let timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(apiUrl(path), {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body && JSON.stringify(body),
      signal: controller.signal,
    });
    // The hall is there, and a large answer on a slow line needs time.
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), LONG_TIMEOUT_MS);
    // Success that isn't JSON was cut short, or is a Wi-Fi network's sign-in page.
    const reply = await (response.ok ? response.json() : response.json().catch(() => null));
    return { response, reply };
  } catch {
    throw new Refusal("offline", gettext("The hall can't be reached. Check your connection."));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Gives the reply's JSON, or throws a Refusal. A busy hall is asked again a few times.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path After `api/v1/`, with no leading slash.
 * @param {object} [body]
 * @param {number} [timeoutMs]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, timeoutMs = LONG_TIMEOUT_MS) {
  for (let tries = 1; ; tries++) {
    const { response, reply } = await exchange(method, path, body, timeoutMs);
    if (response.ok) return reply;
    if (response.status !== 503 || tries === TRIES) {
      const message = reply?.message ?? gettext("The hall isn't answering. Try again in a moment.");
      throw new Refusal(reply?.error ?? "unavailable", message, response.status);
    }
    await new Promise((resolve) => setTimeout(resolve, 500 * tries));
  }
}

/** @param {string} path @param {{slow?: boolean}} [options] Slow is for what a bot must work out. */
export const get = (path, { slow = /\/(review|hint|odds)\b/.test(path) } = {}) =>
  request("GET", path, undefined, slow ? LONG_TIMEOUT_MS : READ_TIMEOUT_MS);

/** @param {string} path @param {object} [body] */
export const post = (path, body = {}) => request("POST", path, body);
