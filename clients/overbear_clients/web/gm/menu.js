/**
 * @import { MenuItem } from "../play/menu.js"
 * @import { View } from "../protocol.js"
 * @import { GmDialogs } from "./controls.js"
 */

/**
 * @param {View} view
 * @param {GmDialogs} open
 * @returns {MenuItem[]}
 */
export function gmMenu({ status, sides, settings, map, campaign, preparing, side_links: linked }, open) {
  const finished = status === "finished";
  /** @type {(label: string, run: () => unknown, shown?: boolean) => MenuItem} */
  const item = (label, run, shown) => ({ section: "Fight", label, run, shown });
  return [
    item("Add combatants", open.addCombatants, !finished),
    item(map ? "Replace the map" : "Add a map", open.map, !finished),
    item("Remove the map", open.removeMap, !finished && Boolean(map)),
    item("Players and bots", open.seats),
    item("Players against players", open.sideLinks, !finished && sides.length > 1 && !(campaign && preparing)),
    item("Colours of the sides", open.colours, sides.length > 0),
    item("Show who is winning", open.chances, sides.length > 1),
    item("Name, sheets and dice", open.settings),
    item("Turn order", open.order, !finished && sides.length > 1),
    item("Call for saving throws", () => open.saves?.(), !finished && open.saves !== null),
    item("Check morale", () => open.morale(), !finished),
    item("Record a ruling", open.ruling),
    item("Preview as a player", open.preview),
    item("Open a view to share", open.sharedView),
    item("Save the survivors as a roster", open.survivors, status !== "setup"),
    item("Make this a campaign's first fight", open.founding, !campaign),
    item("Finish the fight", open.finish, status === "playing" || (!finished && Boolean(linked))),
    item("Open every secret", open.publish, finished && !settings.published),
    item("Delete the fight", open.delete),
  ];
}
