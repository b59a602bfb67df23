/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Links } from "./links.js"
 */
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { drawLink, linkTo, openReissue, showLinks } from "./links.js";

export const ABOUT_REFEREES =
  "To settle a dispute, give this link to someone whom both sides trust, and who does not play. It shows all that " +
  "you see: your set-up, hidden combatants, closed sheets and secret rolls. It shows no whispers, and can change nothing.";

/** @param {FightStream} fight */
export function openRefereeLink(fight) {
  const place = html("div");
  const draw = (/** @type {Links} */ links) =>
    drawLink("The referee's link", linkTo(fight, links, links.tokens.referee));
  const refresh = () => showLinks(fight, place, draw, true);
  const consequence =
    "Whoever has the referee's link is shut out at once, and keeps only what he has saved. A new link takes its place.";
  const revoke = () => openReissue(fight, "referee", consequence, refresh, "Revoke");
  openDialog("A referee's link", [
    html("p", {}, ABOUT_REFEREES),
    place,
    hint("The referee can rewind, export the whole log, and audit every die and move."),
    html("div", {}, button("Revoke this link", revoke)),
  ]);
  refresh();
}
