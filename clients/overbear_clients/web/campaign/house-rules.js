/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Description } from "../ui/description.js"
 */
import { houseRulesOf } from "../start/house-rules.js";
import { hint } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { drawRuleSetTabs, usualRuleSet } from "./sheets.js";

/**
 * The house rules that each new fight starts with.
 * @param {CampaignStream} campaign
 * @param {Description[]} ruleSets
 */
export function openHouseRules(campaign, ruleSets) {
  const content = html("div", { class: "stack" });
  const kept = campaign.view.house_rules;
  let chosen = usualRuleSet(campaign.view, ruleSets);
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), `${campaign.id}/form/house-rules`);
  const rulesOf = (/** @type {Description} */ each) => houseRulesOf(each, drafts.of(each.name), kept[each.name]);
  const choose = (/** @type {Description} */ ruleSet) => {
    chosen = ruleSet;
    draw();
  };
  const draw = () => {
    const { drawPreset, drawOptions } = rulesOf(chosen);
    render(
      content,
      hint("Each fight that you prepare from now on starts with these."),
      drawRuleSetTabs(ruleSets, chosen, choose),
      html("div", { class: "stack", "data-key": chosen.name }, drawPreset(false), drawOptions()),
    );
  };
  const save = async () => {
    for (const each of ruleSets.filter(({ name }) => !drafts.of(name).isEmpty)) {
      choose(each); // A refusal names one of its fields.
      await campaign.command({ do: "house_rules", rules: each.name, options: rulesOf(each).read() });
    }
  };
  draw();
  openForm("House rules", content, "Save", save, { wide: true, done: () => drafts.clear() });
}
