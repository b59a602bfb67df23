/**
 * What the action panel says when there is no move to make.
 *
 * @import { Combatant, View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 */
import { portrait } from "../boards/token.js";
import { button, hint } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/**
 * A player's way to a combatant, or the reason that he has nothing to do.
 * @param {{view: View, seat: string | null, selected: string | null, ready: string[]}} state
 * @param {{send: Send, select: (id: string) => void}} actions
 */
export function drawPlayerGuidance({ view, seat, selected, ready }, { send, select }) {
  if (view.status === "finished") return hint("The fight is over. The menu has its recap.");
  const everyone = Object.values(view.combatants);
  const own = everyone.filter((combatant) => combatant.seat === seat);
  const free = everyone.filter((combatant) => combatant.offered && !combatant.seat);
  const claim = (/** @type {Combatant} */ combatant) => {
    const take = async () => (await send({ do: "claim", actor: combatant.id })) && select(combatant.id);
    return button([portrait(combatant, view), html("span", {}, "Play ", isolated(combatant.name))], take, {
      "data-key": combatant.id,
    });
  };

  if (own.length === 0) {
    if (free.length === 0)
      return hint("The GM has yet to offer you a combatant. You can watch and chat meanwhile.");
    return [html("h2", {}, "Pick your combatant"), html("div", { class: "claims" }, free.map(claim))];
  }
  const selectedIsFree = free.find(({ id }) => id === selected);
  if (selectedIsFree) return html("div", { class: "claims" }, claim(selectedIsFree));
  if (view.status === "setup") return hint("You are in. The GM will start the fight.");
  if (ready.includes(selected ?? "")) return null;
  const [next] = ready;
  if (next === undefined) return hint(whyIdle(view, own));
  return button(["Act with ", isolated(view.combatants[next].name)], () => select(next), {
    class: "primary",
  });
}

/**
 * @param {View} view
 * @param {Combatant[]} own
 */
function whyIdle({ turn }, own) {
  if (own.every(({ health }) => health === "down")) return "You are down. You can still watch and chat.";
  if (own.some(({ side }) => side === turn)) return "You can do no more this turn. Waiting for the others.";
  return "Nothing to do until your turn. This tab's title will say when.";
}
