/** @import { BoardMaker, Point } from "./board.js" */
import { Backdrop } from "./backdrop.js";
import { pointAtCombatant } from "./board.js";
import { boxAround } from "./geometry.js";
import { TokenLayer } from "./token-layer.js";
import { Viewport } from "./viewport.js";

const SPACING = 70;

/**
 * The board of a rule set that has none of its own: each side in a row.
 * @type {BoardMaker}
 */
export const lineUpBoard = (host) => {
  const viewport = new Viewport("The sides");
  const tokens = new TokenLayer({ onPoint: (id, state) => pointAtCombatant(state, host, id) });
  const backdrop = new Backdrop();
  viewport.svg.append(backdrop.element, tokens.element);

  return {
    element: viewport.element,
    draw(state, events) {
      const everyone = Object.values(state.view.combatants);
      /** @type {Map<string, Point>} */
      const places = new Map();
      state.view.sides.forEach((side, row) => {
        const members = everyone.filter((combatant) => combatant.side === side);
        members.forEach(({ id }, index) => {
          places.set(id, { x: (index - members.length / 2) * SPACING, y: row * SPACING * 1.5 });
        });
      });
      const bounds = boxAround([...places.values()], SPACING);
      backdrop.draw(state.view.map, bounds);
      viewport.frame(bounds);
      tokens.draw(state, ({ id }) => places.get(id), events);
    },
  };
};
