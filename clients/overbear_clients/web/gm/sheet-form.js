/**
 * @import { FightStream } from "../net/fight.js"
 * @import { FormField } from "../ui/description.js"
 * @import { Add } from "./add-combatants.js"
 */
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields, drawFolded, foldAll } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { namesOnJoining } from "./namesakes.js";
import { drawSideChoice } from "./sides.js";

/** Combatants typed in one after another. Each leaves the form empty for the next, on the same side. */
export class SheetForm {
  #content = html("div", { class: "stack" });
  #added = html("span", { class: "soft", role: "status" });
  element = form(this.#content, "Add", () => this.#submit(), { beside: this.#added });

  #side;
  #drafts;
  #fight;
  #fields;
  #extras;
  #add;

  /**
   * @param {FightStream} fight
   * @param {FormField[]} fields
   * @param {Add} add
   * @param {FormField[]} [extras] Folded away.
   */
  constructor(fight, fields, add, extras = []) {
    this.#side = new Drafts(() => this.show(), `${fight.id}/form/side`).draft("side", "");
    this.#drafts = new Drafts(() => this.show(), `${fight.id}/form/add`);
    this.#extras = extras;
    this.#fight = fight;
    this.#fields = fields.filter(({ name }) => name !== "side");
    this.#add = add;
  }

  show() {
    const fields = (/** @type {boolean} */ needed) =>
      drawFields(
        this.#fields.filter(({ required }) => required === needed),
        this.#drafts,
      );
    render(
      this.#content,
      fields(true),
      drawSideChoice("Side", this.#fight.view, this.#side, true),
      html("h3", { class: "eyebrow" }, "Optional"),
      fields(false),
      drawFolded(this.#extras, this.#drafts),
    );
  }

  async #submit() {
    const sheet = changedFields([...this.#fields, ...this.#extras], this.#drafts);
    const [name] = namesOnJoining([sheet], this.#fight.view);
    render(this.#added);
    await this.#add([{ ...sheet, side: this.#side.get().trim() }]);
    foldAll(this.#content);
    this.#drafts.clear();
    render(this.#added, isolated(name), " is in. Add the next, or close this.");
    this.#content.querySelector("input")?.focus();
  }
}
