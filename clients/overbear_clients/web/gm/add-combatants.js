/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Description } from "../ui/description.js"
 * @typedef {(combatants: object[]) => Promise<void>} Add
 */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { withOpaqueIds } from "./opaque-ids.js";
import { RosterForm } from "./roster.js";
import { SheetForm } from "./sheet-form.js";

/** The dialog for a whole roster or one combatant. Each form keeps its drafts until they are added. */
export class AddCombatants {
  #fight;
  #ruleSet;
  /** @type {RosterForm | null} */
  #roster = null;
  /** @type {SheetForm | null} */
  #sheet = null;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;

  /**
   * @param {FightStream} fight
   * @param {Description | null} ruleSet
   */
  constructor(fight, ruleSet) {
    this.#fight = fight;
    this.#ruleSet = ruleSet;
  }

  /** @param {File | string} [dropped] A file, or a text that was pasted. */
  open(dropped) {
    const roster = (this.#roster ??= new RosterForm(this.#fight, this.#ruleSet, async (combatants, isAll) => {
      await this.#add(combatants);
      if (!isAll) return;
      this.#roster = null;
      this.#dialog?.close();
    }));
    const { sheet: fields = [], extras } = this.#ruleSet ?? {};
    this.#sheet ??= new SheetForm(this.#fight, fields, (sheets) => this.#add(sheets), extras);
    this.#sheet.show();
    roster.show(dropped);
    this.#dialog = openWaysToAdd("Add combatants", roster.element, this.#sheet.element);
  }

  /** @param {object[]} combatants */
  async #add(combatants) {
    const { preparing, combatants: present } = this.#fight.view;
    // A link that is given by name needs its partner's id before the server has made one.
    const needIds = preparing || combatants.some((sheet) => "engaged" in sheet);
    await this.#fight.command({ do: "add", combatants: needIds ? withOpaqueIds(combatants, present) : combatants });
  }
}

/**
 * A dialog with a tab for each of two forms.
 * @param {string} title
 * @param {HTMLElement} list
 * @param {HTMLElement} sheet
 */
export function openWaysToAdd(title, list, sheet) {
  const ways = [
    { label: "From a list", pane: list },
    { label: "One at a time", pane: sheet },
  ];
  const tabs = html("div", { class: "verbs" });
  const choose = (/** @type {HTMLElement} */ chosen) => {
    for (const { pane } of ways) pane.hidden = pane !== chosen;
    render(
      tabs,
      ways.map(({ label, pane }) => button(label, () => choose(pane), { "aria-pressed": pane === chosen })),
    );
    chosen.querySelector("label")?.focus();
  };
  const dialog = openDialog(title, [tabs, list, sheet], { wide: true });
  choose(list);
  return dialog;
}
