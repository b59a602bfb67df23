/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Display } from "../play/display.js"
 */
import { button, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { isolatedText } from "../ui/words.js";
import { drawSideControllers } from "./assignment.js";
import { drawLink, linkTo, openReissue, showLinks } from "./links.js";
import { previewAs } from "./preview.js";

/**
 * The players' seats, and who plays each side.
 * @param {FightStream} fight
 * @param {Send} send
 * @param {Display} display
 */
export function openSeats(fight, send, display) {
  const content = html("div", { class: "stack" });
  const row = (/** @type {[string, {name: string}]} */ [seat, { name }]) => {
    const state = fight.presence.online.includes(seat) ? "online" : "offline";
    const preview = () => {
      dialog.close();
      previewAs(fight, display, seat, name);
    };
    return html(
      "li",
      { "data-key": seat },
      html("span", { class: state }, html("b", {}, isolated(name)), html("small", {}, state)),
      button("See as", preview, { class: "small" }),
      button("Link", () => openSeatLink(fight, seat, name), { class: "small" }),
      button("Unseat", () => openUnseat(fight, seat, name), { class: "small" }),
    );
  };
  const draw = () => {
    const rows = Object.entries(fight.view.seats).map(row);
    const players =
      rows.length > 0 ? html("ul", { class: "listing" }, rows) : hint("No player has joined yet.");
    render(
      content,
      players,
      html("h3", {}, "Who plays each side?"),
      drawSideControllers(fight.view, send),
      hint("To hand over one combatant, pick him and open the GM's tools."),
    );
  };
  const dialog = openDialog("Players and bots", content);
  dialog.addEventListener("close", fight.watch(draw));
  draw();
}

/**
 * @param {FightStream} fight
 * @param {string} seat
 * @param {string} name
 */
function openSeatLink(fight, seat, name) {
  const place = html("div");
  const refresh = () =>
    showLinks(fight, place, (links) => drawLink("This seat's link", linkTo(fight, links, links.seats[seat])));
  const replace = () =>
    openReissue(fight, seat, "This player is shut out until you send the new link.", refresh);
  const about = hint("This link brings back the same seat and combatants, on any device.");
  openDialog(`${isolatedText(name)}'s seat`, [
    about,
    place,
    html("div", {}, button("Replace this link", replace)),
  ]);
  refresh();
}

/**
 * @param {FightStream} fight
 * @param {string} seat
 * @param {string} name
 */
function openUnseat(fight, seat, name) {
  const about = html(
    "p",
    {},
    "The seat ends and its combatants are freed. To keep the player out, replace the players' link too.",
  );
  openForm(`Unseat ${isolatedText(name)}?`, about, "Unseat", () => fight.command({ do: "unseat", seat }), {
    danger: true,
  });
}
