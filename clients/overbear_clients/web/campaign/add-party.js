/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { Description } from "../ui/description.js"
 */
import { openWaysToAdd } from "../gm/add-combatants.js";
import { RosterForm } from "../gm/roster.js";
import { html, isolated, render } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { characterEditor } from "./character-form.js";
import { everyRuleSet } from "./sheets.js";

/** The dialog for a whole party or one character. Whoever is added is free for the players to pick. */
export class AddParty {
  /** @type {RosterForm | null} */
  #roster = null;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #campaign;
  #table;
  #ruleSets;

  /**
   * @param {CampaignStream} campaign
   * @param {FightStream} table The party's.
   * @param {Description[]} ruleSets
   */
  constructor(campaign, table, ruleSets) {
    this.#campaign = campaign;
    this.#table = table;
    this.#ruleSets = ruleSets;
  }

  /** @param {File | string} [dropped] A file, or a text that was pasted. */
  open(dropped) {
    this.#roster ??= new RosterForm(this.#table, everyRuleSet(this.#ruleSets), async (sheets, isAll) => {
      await this.#add(sheets);
      if (!isAll) return;
      this.#roster = null;
      this.#dialog?.close();
    });
    this.#roster.show(dropped);
    this.#dialog = openWaysToAdd("Add to the party", this.#roster.element, this.#makeSheetForm());
  }

  #makeSheetForm() {
    const editor = characterEditor(this.#campaign, this.#ruleSets, `${this.#campaign.id}/form/add`, () => ({}));
    const added = html("span", { class: "soft", role: "status" });
    const submit = async () => {
      render(added);
      const [{ name }] = await this.#add([editor.changes()]);
      editor.clear();
      render(added, isolated(name), " is in. Add the next, or close this.");
      editor.element.querySelector("input")?.focus();
    };
    return form(editor.element, "Add", submit, { beside: added });
  }

  /** @param {object[]} combatants */
  async #add(combatants) {
    const campaign = this.#campaign;
    const before = campaign.view.party;
    await campaign.command({ do: "add", combatants });
    const added = Object.values(campaign.view.party).filter(({ id }) => !before[id]);
    // An older character may be the GM's own, and must not be offered along with his side.
    const oldSides = new Set(Object.values(before).map(({ side }) => side));
    const newSides = new Set(added.map(({ side }) => side).filter((side) => !oldSides.has(side)));
    for (const side of newSides) await campaign.command({ do: "offer", side });
    for (const { id, side } of added) if (oldSides.has(side)) await campaign.command({ do: "offer", actor: id });
    return added;
  }
}
