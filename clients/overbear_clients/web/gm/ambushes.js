/**
 * The rules keep a combatant hidden even after he attacks, and a bot may attack while the GM looks elsewhere.
 * So the page asks him whether to reveal the attacker.
 *
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, Update, View } from "../protocol.js"
 * @typedef {{seq: number, attacker: string, target: string}} Attack
 */
import { keysOf } from "../patch.js";
import { button } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { counted } from "../ui/words.js";

const MOST_NAMED = 3;

/** Who has acted against someone since he was last hidden. It reads each update once. */
export class Ambushes {
  /** @type {readonly Update[]} */
  #updates = [];
  #read = 0;
  /** @type {Map<string, Attack[]>} By attacker. */
  #attacks = new Map();
  /** @type {Set<number>} */
  #undone = new Set();
  /** @type {Set<string>} Those whom the GM means to stay hidden, such as the invisible. */
  #kept = new Set();

  /**
   * The hidden who have acted against a foe in view.
   * @param {{view: View, updates: readonly Update[]}} fight
   */
  attackers({ view: { combatants }, updates }) {
    this.#catchUp(updates);
    const shows = (/** @type {Attack} */ { seq, attacker, target }) => {
      const victim = combatants[target];
      return !this.#undone.has(seq) && victim && !victim.hidden && victim.side !== combatants[attacker].side;
    };
    return Object.values(combatants).filter(
      ({ id, hidden }) => hidden && !this.#kept.has(id) && this.#attacks.get(id)?.some(shows),
    );
  }

  /** @param {Combatant[]} attackers */
  keepHidden(attackers) {
    for (const { id } of attackers) this.#kept.add(id);
  }

  /** @param {readonly Update[]} updates */
  #catchUp(updates) {
    if (updates !== this.#updates) {
      [this.#updates, this.#read] = [updates, 0];
      this.#attacks.clear();
      this.#undone.clear();
    }
    for (const update of updates.slice(this.#read)) this.#note(update);
    this.#read = updates.length;
  }

  /** @param {Update} update */
  #note({ seq, events, patch }) {
    for (const { path } of patch) {
      const [part, id, field] = keysOf(path);
      if (part === "combatants" && field === "hidden") this.#attacks.delete(id);
    }
    for (const { type, who, with: others = [], target, undone } of events) {
      if (undone !== undefined) this.#undone.add(undone);
      if (!who) continue;
      // The others are those whom a power catches, but in any other action they are his allies.
      const [attackers, targets] = type === "PowerUsed" ? [[who], others] : [[who, ...others], target ? [target] : []];
      for (const attacker of attackers) {
        if (!this.#attacks.has(attacker)) this.#attacks.set(attacker, []);
        this.#attacks.get(attacker)?.push(...targets.map((target) => ({ seq, attacker, target })));
      }
    }
  }
}

/**
 * @param {Combatant[]} attackers
 * @param {Send} send
 * @param {() => void} keepHidden
 */
export function drawAmbushers(attackers, send, keepHidden) {
  if (attackers.length === 0) return null;
  const reveal = async () => {
    for (const { id } of attackers) await send({ do: "edit", actor: id, set: { hidden: false } });
  };
  const names =
    attackers.length > MOST_NAMED
      ? counted(attackers.length, "combatant")
      : attackers.flatMap(({ name }, index) => [index > 0 && ", ", isolated(name)]);
  const alone = attackers.length === 1;
  const news = alone ? " has attacked, but is still hidden." : " have attacked, but are still hidden.";
  const answers = [
    button(alone ? "Reveal now" : "Reveal them now", reveal, { class: "small" }),
    button("Keep hidden", keepHidden, { class: "small quiet" }),
  ];
  return html(
    "div",
    { class: "caution nudge", "data-key": attackers.map(({ id }) => id).join() },
    html("p", {}, html("b", {}, names), news),
    html("div", { class: "row" }, answers),
  );
}
