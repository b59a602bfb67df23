/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Display } from "../play/display.js"
 * @import { Leaf } from "../ui/dom.js"
 */
import { drawStandInButton } from "../play/stand-in.js";
import { playedBy } from "../seats.js";
import { partyTable } from "../campaign/party-table.js";
import { button, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { isolatedText } from "../ui/words.js";
import { drawSideControllers } from "./assignment.js";
import { drawLink, linkTo, openReissue, showLinks } from "./links.js";
import { openStrangers, whomHePlays } from "./newcomers.js";
import { previewAs } from "./preview.js";

/**
 * The players' seats, and who plays each side.
 * @param {FightStream} fight
 * @param {Send} send
 * @param {Display} display
 * @param {(seat: string) => void} offer Finds that player a combatant.
 */
export function openSeats(fight, send, display, offer) {
  const content = html("div", { class: "stack" });
  // In a campaign the seats are its own, and this fight may not have them all.
  const seater = fight.campaign ? partyTable(fight.campaign) : fight;
  const row = (/** @type {[string, {name: string}]} */ [seat, { name }]) => {
    if (!fight.view.seats[seat]) return drawSeat(seater, seat);
    const preview = () => {
      dialog.close();
      previewAs(fight, display, seat, name);
    };
    const give = button("Give someone", () => offer(seat), { class: "small" });
    const standIn = fight.view.status !== "finished" && drawStandInButton(playedBy(fight.view, seat), send);
    return drawSeat(fight, seat, [give, standIn, button("See as", preview, { class: "small" })]);
  };
  const draw = () => {
    const rows = Object.entries(seater.view.seats).map(row);
    const players =
      rows.length > 0 ? html("ul", { class: "listing" }, rows) : hint("No player has joined yet.");
    render(
      content,
      rows.length > 0 && html("div", {}, button("Remove strangers", () => openStrangers(seater))),
      players,
      html("h3", {}, "Who plays each side?"),
      drawSideControllers(fight.view, send),
    );
  };
  const dialog = openDialog("Players and bots", content);
  dialog.addEventListener("close", fight.watch(draw));
  draw();
}

/**
 * A player's row in the GM's list.
 * @param {FightStream} fight
 * @param {string} seat
 * @param {Leaf[]} [tools] Beside those for the seat itself.
 */
export function drawSeat(fight, seat, tools = []) {
  const { name } = fight.view.seats[seat];
  const state = fight.presence.online.includes(seat) ? "online" : "offline";
  const facts = html("small", {}, `${state}, ${whomHePlays(fight.view, seat)}`);
  return html(
    "li",
    { "data-key": seat },
    html("span", { class: `${state} seat` }, html("span", {}, html("b", {}, isolated(name)), " ", facts)),
    tools,
    button("Link", () => openSeatLink(fight, seat, name), { class: "small" }),
    button("Unseat", () => openUnseat(fight, seat, name), { class: "small" }),
  );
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
  const about = hint(
    "This link brings back the same seat and combatants, on any device. When a new device opens it, the table and that player are told.",
  );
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
    `The seat ends${fight.view.campaign ? " for the whole campaign," : ""} and its combatants are freed. To keep the player out, use Remove strangers instead.`,
  );
  openForm(`Unseat ${isolatedText(name)}?`, about, "Unseat", () => fight.command({ do: "unseat", seat }), {
    danger: true,
  });
}
