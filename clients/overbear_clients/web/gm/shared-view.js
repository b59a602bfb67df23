/** @import { FightStream } from "../net/fight.js" */
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { drawLink, linkTo, showLinks } from "./links.js";

/**
 * Offers a window for a shared screen. It joins as a spectator, so the server sends it no secret to give away.
 * @param {FightStream} fight
 */
export function openSharedView(fight) {
  const place = html("div", { class: "stack" });
  const about = "It shows only what any spectator may see, whatever is pressed in it. Share that window, not this one.";
  const dialog = openDialog("A view to share", [html("p", {}, about), place]);
  showLinks(fight, place, (links) => {
    const { spectator } = links.tokens;
    const show = () => {
      open(`${fight.id}?shared#${spectator}`, "_blank", "noopener,popup,width=1280,height=800");
      dialog.close();
    };
    return [
      html("div", {}, html("button", { class: "primary", onclick: show }, "Open it in a new window")),
      html("p", { class: "soft" }, "Or open this link on the other screen:"),
      drawLink("The shared view's link", linkTo(fight, links, spectator, "?shared")),
    ];
  });
}
