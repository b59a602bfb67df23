/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { View } from "../protocol.js"
 * @typedef {{side: string, actors: string[]}} Due
 */
import { readInTab, writeInTab } from "../net/storage.js";
import { button } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** Asks the GM for a check of morale when the view says that one is due, until he rolls it or waves it away. */
export class MoralePrompt {
  #fight;
  #key;
  /** @type {string[]} Sides. One that rallies and is then worn down again is asked about afresh. */
  #dismissed;

  /** @param {FightStream} fight */
  constructor(fight) {
    this.#fight = fight;
    this.#key = `${fight.id}/morale`;
    this.#dismissed = JSON.parse(readInTab(this.#key) ?? "[]");
  }

  /**
   * One side at a time, so that the turn bar stays low.
   * @param {{send: Send, changed: () => void}} actions
   */
  draw({ send, changed }) {
    const { combatants, morale_due: due = [] } = /** @type {View & {morale_due?: Due[]}} */ (this.#fight.view);
    const stillDue = this.#dismissed.filter((side) => due.some((each) => each.side === side));
    if (stillDue.length < this.#dismissed.length) this.#remember(stillDue);
    const next = due.find(({ side }) => !this.#dismissed.includes(side));
    if (!next) return null;

    const { side, actors } = next;
    const whose = actors.length === 1 ? isolated(combatants[actors[0]].name) : counted(actors.length, "combatant");
    const dismiss = () => {
      this.#remember([...this.#dismissed, side]);
      changed();
    };
    const answers = [
      button("Roll morale", () => send({ do: "morale", actors }), { class: "small" }),
      button("Fight on", dismiss, { class: "small quiet" }),
    ];
    return html(
      "div",
      { class: "caution nudge", "data-key": `morale ${side}` },
      html("p", {}, html("b", {}, "Half of ", isolated(side), " are out."), " Check morale for ", whose, "?"),
      html("div", { class: "row" }, answers),
    );
  }

  /** @param {string[]} sides */
  #remember(sides) {
    this.#dismissed = sides;
    writeInTab(this.#key, JSON.stringify(sides));
  }
}
