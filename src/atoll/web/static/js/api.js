/** The HTTP API, and addresses within the hall. */

// Worked out from this file's own address, so that any sub-path or proxy will do.
const ROOT = new URL("../../", import.meta.url);

/** The full address of a path such as `t/abc`. @param {string} path */
export const hallUrl = (path) => new URL(path, ROOT).href;

/** This page's path within the hall: `["l", "7", "host"]`. */
export const pathParts = () => location.pathname.slice(ROOT.pathname.length).split("/");

/** A request that failed. Its message is a sentence for people. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {number} [status] */
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

const TRIES = 4;

/**
 * Gives the reply's JSON, or throws a Refusal. A busy hall is asked again a few times.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path After `api/v1/`, with no leading slash.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(hallUrl(`api/v1/${path}`), {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body && JSON.stringify(body),
    }).catch(() => {
      throw new Refusal("offline", "The hall can't be reached. Check your connection.");
    });
    const reply = await response.json().catch(() => null);
    if (response.ok) return reply;
    if (response.status !== 503 || tries === TRIES) {
      const message = reply?.message ?? "The hall isn't answering. Try again in a moment.";
      throw new Refusal(reply?.error ?? "unavailable", message, response.status);
    }
    await new Promise((resolve) => setTimeout(resolve, 500 * tries));
  }
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @param {string} path @param {object} [body] */
export const post = (path, body = {}) => request("POST", path, body);
