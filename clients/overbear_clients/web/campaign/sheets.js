/**
 * A party's sheet takes the fields of every rule set.
 *
 * @import { CampaignView } from "../net/campaign.js"
 * @import { Description, FormField } from "../ui/description.js"
 */
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * All of them as one description. A field that only some rule sets require can wait for a fight under those.
 * @param {Description[]} ruleSets
 * @returns {Description}
 */
export function everyRuleSet(ruleSets) {
  const isRequired = (/** @type {string} */ name) =>
    ruleSets.every(({ sheet }) => sheet.some((field) => field.name === name && field.required));
  /** @type {<Field extends FormField>(fields: Field[]) => Field[]} */
  const merged = (fields) =>
    fields
      .filter((field) => field.name !== "hidden" && field === fields.find(({ name }) => name === field.name))
      .map((field) => ({ ...field, required: isRequired(field.name) }));
  return {
    ...ruleSets[0],
    sheet: merged(ruleSets.flatMap(({ sheet }) => sheet)),
    extras: merged(ruleSets.flatMap(({ extras = [] }) => extras)),
    figures: [],
    example: "Name, Hit points, Weight (lb), STR, Armour\nCaitlyn, 27, 165, 17, chain\nBrenna, 19, 140, 15, leather",
  };
}

/**
 * The rule set that the group played last.
 * @param {CampaignView} view
 * @param {Description[]} ruleSets
 */
export function usualRuleSet({ fights, prepared = {} }, ruleSets) {
  const [latest] = [...Object.values(fights).sort((one, other) => other.number - one.number), ...Object.values(prepared)];
  return ruleSets.find(({ name }) => name === latest?.rules) ?? ruleSets[0];
}

/**
 * @param {Description[]} ruleSets
 * @param {Description} chosen
 * @param {(ruleSet: Description) => void} choose
 */
export function drawRuleSetTabs(ruleSets, chosen, choose) {
  const tabs = ruleSets.map((each) => button(each.title, () => choose(each), { "aria-pressed": each === chosen }));
  return html("div", { class: "verbs", role: "group", "aria-label": "Rule set" }, tabs);
}
