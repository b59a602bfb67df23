/** @import { FightStream } from "../net/fight.js" */
import { isAlive } from "../seats.js";
import { checkbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/**
 * The choice of who goes home with the party, among the players' own who were added in this fight.
 * @param {FightStream} fight
 */
export function recruitChoice({ view: { combatants, seats, party }, campaign }) {
  const candidates = Object.values(combatants).filter(
    (each) => party && !party.includes(each.id) && isAlive(each) && (seats[each.seat ?? ""] || each.offered),
  );
  // A player may only have been lent one of the foes.
  const sides = new Set(Object.values(campaign?.view.party ?? {}).map(({ side }) => side));
  const chosen = new Set(candidates.filter(({ side }) => sides.size === 0 || sides.has(side)).map(({ id }) => id));
  const ticks = candidates.map(({ id, name, seat }) => {
    const player = seats[seat ?? ""];
    const label = [isolated(name), " ", html("small", {}, player ? ["played by ", isolated(player.name)] : "free to pick")];
    return checkbox(label, chosen.has(id), (on) => (on ? chosen.add(id) : chosen.delete(id)));
  });
  const legend = html("legend", {}, "New in this fight. Who stays with the party?");
  return {
    element: ticks.length > 0 && html("fieldset", {}, legend, html("div", { class: "scrolls" }, ticks)),
    fields: () => (chosen.size > 0 ? { recruits: [...chosen] } : {}),
  };
}
