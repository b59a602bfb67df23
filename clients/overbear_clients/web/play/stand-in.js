/**
 * A bot that plays for an absent player, who keeps his combatant.
 *
 * @import { Combatant, Role, View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 * @import { MenuItem } from "./menu.js"
 */
import { playedBy } from "../seats.js";
import { button, captionedButton } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/**
 * @param {Combatant[]} combatants
 * @param {boolean} bot Whether it takes them on, or gives them back.
 * @param {Send} send
 */
export async function standIn(combatants, bot, send) {
  const changing = combatants.filter(({ stand_in: has = false }) => has !== bot);
  for (const { id } of changing) await send({ do: "stand_in", actor: id, bot });
}

/**
 * @param {{view: View, role: Role, seat: string | null}} fight
 * @param {Send} send
 * @returns {MenuItem}
 */
export function standInMenuItem({ view, role, seat }, send) {
  const own = role === "player" && view.status !== "finished" ? playedBy(view, seat) : [];
  const run = () => standIn(own, true, send);
  return { section: "Fight", label: "Let a bot play for me", run, shown: own.some((each) => !each.stand_in) };
}

/**
 * A player's way back, for as long as a bot has any of his.
 * @param {{view: View, role: Role, seat: string | null}} fight
 * @param {Send} send
 */
export function drawTakeOver({ view, role, seat }, send) {
  const lent = role === "player" ? playedBy(view, seat).filter((each) => each.stand_in) : [];
  if (lent.length === 0 || view.status === "finished") return null;
  return html(
    "div",
    { class: "caution nudge", "data-key": "stand-in" },
    html("p", {}, "A bot is playing ", isolated(lent.map(({ name }) => name).join(", ")), " for you."),
    button("Take over", () => standIn(lent, false, send), { class: "small primary" }),
  );
}

/**
 * The GM's button for one player's combatants.
 * @param {Combatant[]} combatants
 * @param {Send} send
 * @param {string} [whom] To name on the button, where nothing beside it does.
 */
export function drawStandInButton(combatants, send, whom) {
  const bot = !combatants.some((each) => each.stand_in);
  const label = bot ? "Bot stands in" : "Stop the bot";
  const attributes = { class: "small", "data-key": label };
  const run = () => standIn(combatants, bot, send);
  if (whom) return captionedButton(label, whom, run, attributes);
  return combatants.length > 0 && button(label, run, attributes);
}
