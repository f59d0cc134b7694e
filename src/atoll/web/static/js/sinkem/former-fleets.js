/** The fleets that a player has lost and replaced in this season, which everybody may see. */

import { el, openDialog } from "../dom.js";
import { describeDate, gettext, ngettext } from "../language.js";
import { mountBoard } from "./board.js";
import { named } from "./words.js";

/** @param {Api<"Zone">} zone @param {Api<"Ship">[]} ships @param {number} [me] */
export function showFormerFleets({ player, former }, ships, me) {
  const boards = former.toReversed().map((lost) => {
    const title = gettext("Fleet {number}, replaced on {date}", {
      number: lost.fleet,
      date: describeDate(lost.replaced_at),
    });
    const board = el("div");
    mountBoard(board).draw(title, lost, ships);
    return el("div", { class: "zone" }, el("h3", { class: "zone-head" }, title), board);
  });
  openDialog(
    player.id === me
      ? ngettext("Your sunk fleet", "Your {count} sunk fleets", boards.length)
      : ngettext("{name}'s sunk fleet", "{name}'s {count} sunk fleets", boards.length, {
          name: named(player),
        }),
    boards,
    el("form", { method: "dialog", class: "row end" }, el("button", {}, gettext("Done"))),
  );
}
