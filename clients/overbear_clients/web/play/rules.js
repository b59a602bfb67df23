/** @import { RuleSet } from "../protocol.js" */
import { valueText } from "../scene/sheet.js";
import { tag } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/**
 * @param {RuleSet | null} ruleSet
 * @param {Record<string, unknown>} houseRules
 */
export function openRules(ruleSet, houseRules) {
  const changed = Object.entries(houseRules).map(([name, value]) => {
    const option = ruleSet?.options.find((field) => field.name === name);
    const isTable = typeof value === "object" && option?.kind !== "list";
    return html(
      "li",
      {},
      html("b", {}, option?.label ?? name, ": "),
      isTable ? "the GM's own table" : valueText(value),
    );
  });
  const rules = Object.entries(ruleSet?.glossary ?? {}).map(([rule, about]) =>
    html("li", {}, tag(rule), " ", about),
  );
  const content = [
    html("p", {}, ruleSet?.about),
    html("h3", {}, "House rules"),
    changed.length > 0
      ? html("ul", {}, changed)
      : html("p", { class: "soft" }, "None: this fight uses the standard rules."),
    html("h3", {}, "The rules in brief"),
    html("ul", { class: "stack", tabindex: 0, "aria-label": "The rules in brief" }, rules),
  ];
  openDialog(ruleSet?.title ?? "Rules", content, { wide: true });
}
