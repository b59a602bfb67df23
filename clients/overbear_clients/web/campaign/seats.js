/** @import { FightStream } from "../net/fight.js" */
import { openStrangers } from "../gm/newcomers.js";
import { drawSeat } from "../gm/seats.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";

/**
 * The GM's list of the campaign's players.
 * @param {FightStream} table The party's.
 */
export function openCampaignSeats(table) {
  const content = html("div", { class: "stack" });
  const draw = () => {
    const rows = Object.keys(table.view.seats).map((seat) => drawSeat(table, seat));
    if (rows.length === 0) return render(content, hint("No player has joined yet. Invite has their link."));
    render(
      content,
      html("ul", { class: "listing" }, rows),
      hint("A player's Link gives him a lost seat back. If it has leaked, replace it there."),
      html("div", {}, button("Remove strangers", () => openStrangers(table))),
    );
  };
  openDialog("Players", content).addEventListener("close", table.watch(draw));
  draw();
}
