/**
 * @import { Table } from "../play/table.js"
 * @import { Update } from "../protocol.js"
 */
import { button, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";
import { drawLink, linkTo, openReissue } from "./invitation.js";
import { drawSideKeepers } from "./controllers.js";

/**
 * The players' seats, and who plays each side.
 * @param {Table} table
 */
export function openSeats(table) {
  const { session } = table;
  const content = html("div", { class: "stack" });
  const row = (/** @type {[string, {name: string}]} */ [seat, { name }]) => {
    const state = session.presence.online.includes(seat) ? "online" : "offline";
    const preview = () => {
      dialog.close();
      previewAs(table, seat, name);
    };
    return html(
      "li",
      { "data-key": seat },
      html("span", { class: state }, html("b", {}, isolated(name)), html("small", {}, state)),
      button("See as", preview, { class: "small" }),
      button("Link", () => openSeatLink(table, seat, name), { class: "small" }),
      button("Unseat", () => openUnseat(table, seat, name), { class: "small" }),
    );
  };
  const draw = () => {
    const rows = Object.entries(session.view.seats).map(row);
    const players =
      rows.length > 0 ? html("ul", { class: "listing" }, rows) : hint("No player has joined yet.");
    render(
      content,
      players,
      html("h3", {}, "Who plays each side?"),
      drawSideKeepers(table),
      hint("To hand over one combatant, pick him and open the GM's tools."),
    );
  };
  const dialog = openDialog("Players and bots", content);
  dialog.addEventListener("close", session.watch(draw));
  draw();
}

/**
 * @param {Table} table
 * @param {string} seat
 * @param {string} name
 */
function openSeatLink(table, seat, name) {
  const place = html("div");
  const refresh = () =>
    table.session.request("links").then(
      (links) => render(place, drawLink("This seat's link", linkTo(table, links, links.seats[seat]))),
      (error) => render(place, html("p", { class: "problem" }, reasonOf(error))),
    );
  const replace = () =>
    openReissue(table, seat, "This player is shut out until you send the new link.", refresh);
  const about = hint("This link brings back the same seat and combatants, on any device.");
  openDialog(`${isolatedText(name)}'s seat`, [
    about,
    place,
    html("div", {}, button("Replace this link", replace)),
  ]);
  refresh();
}

/**
 * @param {Table} table
 * @param {string} seat
 * @param {string} name
 */
function openUnseat({ session }, seat, name) {
  const about = html(
    "p",
    {},
    "The seat ends and its combatants are freed. To keep the player out, replace the players' link too.",
  );
  openForm(`Unseat ${isolatedText(name)}?`, about, "Unseat", () => session.command({ do: "unseat", seat }), {
    danger: true,
  });
}

/**
 * Shows the GM what another seat sees, live, until he goes back.
 * @param {Table} table
 * @param {string} seat
 * @param {string} name
 */
export async function previewAs(table, seat, name) {
  const { session } = table;
  const label = `You are seeing the table as ${isolatedText(name)} sees it.`;
  /** @type {Update[]} */
  const updates = [];
  const isShown = () => table.past?.updates === updates;

  const look = async () => {
    const { view, seq } = await session.request("view", { as: seat });
    while (updates.length < seq) {
      const page = await session.request("history", { as: seat, after: updates.length });
      if (page.updates.length === 0) break;
      for (const update of page.updates) if (update.seq === updates.length + 1) updates.push(update);
    }
    return { view, seq, updates, label };
  };
  const fail = (/** @type {unknown} */ error) => {
    toast(reasonOf(error));
    table.showLive();
  };

  await look().then((past) => table.showPast(past), fail);
  const stop = session.watch((update) => {
    if (!isShown()) stop();
    else if (update) look().then((past) => isShown() && table.showPast(past), fail);
  });
}
