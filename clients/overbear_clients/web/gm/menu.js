/**
 * @import { MenuItem } from "../play/menu.js"
 * @import { View } from "../protocol.js"
 * @import { GmDialogs } from "./controls.js"
 */
import { itemsUnder } from "../play/menu.js";

/**
 * @param {View} view
 * @param {GmDialogs} open
 * @param {boolean} isAnyoneAtHome Of a campaign's party.
 * @returns {MenuItem[]}
 */
export function gmMenu({ status, sides, settings, map, campaign, preparing, side_links: linked }, open, isAnyoneAtHome) {
  const finished = status === "finished";
  const [item, setting, sharing] = [itemsUnder("Fight"), itemsUnder("Settings"), itemsUnder("Share and stream")];
  return [
    item("Add combatants", open.addCombatants, !finished),
    item("Send in more of the party", () => open.sendIn(), !finished && isAnyoneAtHome),
    item("Players and bots", open.seats),
    item("Call for saving throws", () => open.saves?.(), !finished && open.saves !== null),
    item("Check morale", () => open.morale(), !finished),
    item("Record a ruling", open.ruling),
    item("Finish the fight", open.finish, status === "playing" || (!finished && Boolean(linked))),
    item("Open every secret", open.publish, finished && !settings.published),

    setting("Name, sheets and dice", open.settings),
    setting("Turn order", open.order, !finished && sides.length > 1),
    setting(map ? "Replace the map" : "Add a map", open.map, !finished),
    setting("Remove the map", open.removeMap, !finished && Boolean(map)),
    setting("Players against players", open.sideLinks, !finished && sides.length > 1 && !(campaign && preparing)),
    setting("Make this a campaign's first fight", open.founding, !campaign),
    setting("Delete the fight", open.delete),

    sharing("Preview as a player", open.preview),
    sharing("Open a view to share", open.sharedView),
    sharing("Colours of the sides", open.colours, sides.length > 0),
    sharing("Show who is winning", open.chances, sides.length > 1),
    sharing("Link for a referee", open.referee),
    sharing("Link for a commentator", open.commentator),

    itemsUnder("Export")("Save the survivors as a roster", open.survivors, status !== "setup"),
  ];
}
