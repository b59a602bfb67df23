/** @import { FightStream } from "../net/fight.js" */
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";

const WAYS = [
  ["Finger", "Hold it on a place. Drag on from there to measure."],
  ["Mouse", "The same, or click or drag with the right button."],
  ["Keyboard", "On the board, P points at the cursor. M measures from it as the arrows move, until M again."],
];

/**
 * Shows everyone a ping or a line. It is not kept for later, when it would mean nothing.
 * @param {FightStream} fight
 * @param {{at: string, to?: string}} places
 */
export function showTable(fight, places) {
  if (fight.connection.state !== "open") return;
  fight.request("point", places).catch((error) => error.code === "limit" || toast(reasonOf(error)));
}

export function explainPointing() {
  const ways = WAYS.map(([means, how]) => html("p", {}, html("b", {}, `${means}. `), how));
  const about = hint("Everyone sees your mark and your name for a few seconds. It makes no move.");
  openDialog("Point and measure", [about, ...ways]);
}
