/**
 * What a reader can hold a log against: a receipt, an evidence file, and the log of its origin.
 *
 * @import { Evidence } from "./evidence.js"
 */
import { button, labelled } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { readEvidence } from "./evidence.js";
import { readText } from "./reading.js";
import { parseReceipt, Unreadable } from "./verdict.js";

export class Exhibits {
  receipt = html("input", { class: "hash", placeholder: "SEQ:HASH", autocomplete: "off", spellcheck: "false" });
  evidence = html("input", { type: "file" });
  origin = html("input", { type: "file" });

  /** @param {() => unknown} changed */
  constructor(changed) {
    /** @type {(label: string, picker: HTMLInputElement, about: string) => Element} */
    const file = (label, picker, about) => {
      const remove = () => {
        picker.value = "";
        picker.dispatchEvent(new Event("change", { bubbles: true }));
      };
      const removal = button("Remove", remove, { class: "small", hidden: true, "aria-label": `Remove: ${label}` });
      picker.addEventListener("change", () => (removal.hidden = !picker.value));
      return html("div", { class: "exhibit" }, labelled(label, picker, about), removal);
    };
    this.element = html(
      "div",
      { class: "stack", onchange: changed },
      labelled("A receipt, if you kept one", this.receipt, "A recap ends with one."),
      file("An evidence file", this.evidence, "What a player's browser saw, as its audit page saves it."),
      file("The origin's log", this.origin, "For a fork or an import: the fight that it comes from."),
    );
  }

  /** Throws `Unreadable`. */
  async read() {
    const [typed, [evidence], [origin]] = [this.receipt.value.trim(), filesOf(this.evidence), filesOf(this.origin)];
    /** @type {(name: string) => (error: unknown) => never} */
    const blame = (name) => (error) => {
      throw new Unreadable(`${name}: ${reasonOf(error)}`);
    };
    return {
      receipts: typed ? [parseReceipt(typed)] : [],
      /** @type {Evidence[]} */
      evidence: evidence ? [await readEvidence(evidence).catch(blame(evidence.name))] : [],
      origin: origin && (await readText(origin).catch(blame(origin.name))),
    };
  }
}

/** @param {HTMLInputElement} picker */
function filesOf({ files }) {
  return [...(files ?? [])];
}
