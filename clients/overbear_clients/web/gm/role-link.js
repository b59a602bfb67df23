/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Links } from "./links.js"
 */
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { drawLink, linkTo, openReissue, showLinks } from "./links.js";

/**
 * A link that the GM gets only by asking for it, and the way to revoke it.
 * @param {FightStream} fight
 * @param {"referee" | "commentator"} role
 * @param {string} about
 * @param {string} note
 */
export function openRoleLink(fight, role, about, note) {
  const place = html("div");
  const draw = (/** @type {Links} */ links) => drawLink(`The ${role}'s link`, linkTo(fight, links, links.tokens[role]));
  const refresh = () => showLinks(fight, place, draw, role);
  const consequence = `Whoever has the ${role}'s link is shut out at once, and keeps only what he has saved. A new link takes its place.`;
  const revoke = () => openReissue(fight, role, consequence, refresh, "Revoke");
  openDialog(`A ${role}'s link`, [
    html("p", {}, about),
    place,
    hint(note),
    html("div", {}, button("Revoke this link", revoke)),
  ]);
  refresh();
}
