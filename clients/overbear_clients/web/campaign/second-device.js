/** @import { FightStream } from "../net/fight.js" */
import { drawAddresses, drawCodedLink, linkTo, showLinks } from "../gm/links.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/**
 * A player's own link to the campaign.
 * @param {FightStream} table The party's, or one of the campaign's fights.
 */
export function openSecondDevice(table) {
  const place = html("div", { class: "stack" }, hint("Fetching your link…"));
  const about = "Scan the code with the other device, or open the link there. It gets your seat and your characters.";
  /** @type {() => Promise<void>} */
  const refresh = () =>
    showLinks(table, place, (links) => [
      links.local_only && html("p", { class: "caution" }, "This link works only on the computer that runs the server."),
      drawCodedLink("your own link", linkTo(table, links, links.tokens.own), links.qr.own, about),
      drawAddresses(links, refresh),
      hint("Whoever has it can play as you, so keep it to yourself. The table is told of each new device."),
    ]);
  openDialog("Add another device", place, { wide: true });
  refresh();
}
