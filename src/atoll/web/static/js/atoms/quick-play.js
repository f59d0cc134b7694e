/** Opens a table and goes to it. */

import { actionButton, perform } from "../actions.js";
import { recall } from "../preferences.js";
import { session } from "../session.js";

/** @param {Omit<Api<"CreateTable">, "id" | "do">} terms */
export const openTable = (terms) =>
  perform(() => ({ name: "create", label: "", command: { do: "create_table", ...terms } }));

/** The level last picked in the lobby. */
export const usualLevel = () => Number(recall("level")) || 2;

export const playBot = (level = usualLevel()) => openTable({ seats: ["me", level], public: false });

export const inviteFriend = () => openTable({ seats: ["me", "open"], public: false });

/**
 * A button that starts a game, which a banned player can't.
 * @param {string} name @param {string} label @param {() => unknown} run
 * @param {{look?: string, picture?: string}} [options]
 */
export const startButton = (name, label, run, options) =>
  actionButton({ name, label, unavailable: session.banned ?? "" }, { run, ...options });
