/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Field } from "../protocol.js"
 * @import { Add } from "./add-combatants.js"
 */
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { namesOnJoining } from "./namesakes.js";
import { drawSideChoice } from "./sides.js";

/** Combatants typed in one after another. Each leaves the form empty for the next, on the same side. */
export class SheetForm {
  #content = html("div", { class: "stack" });
  #added = html("span", { class: "soft", role: "status" });
  element = form(this.#content, "Add", () => this.#submit(), { beside: this.#added });

  #side = new Drafts(() => this.show()).draft("side", "");
  #drafts = new Drafts(() => this.show());
  #fight;
  #fields;
  #add;

  /**
   * @param {FightStream} fight
   * @param {Field[]} fields
   * @param {Add} add
   */
  constructor(fight, fields, add) {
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
    );
  }

  async #submit() {
    const sheet = changedFields(this.#fields, this.#drafts);
    const [name] = namesOnJoining([sheet], this.#fight.view);
    render(this.#added);
    await this.#add([{ ...sheet, side: this.#side.get().trim() }]);
    this.#drafts = new Drafts(() => this.show());
    this.show();
    render(this.#added, isolated(name), " is in. Add the next, or close this.");
    this.#content.querySelector("input")?.focus();
  }
}
