/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Create } from "../start/new-fight.js"
 * @import { Description } from "../ui/description.js"
 */
import { tableAddress } from "../net/campaign.js";
import { newFightForm } from "../start/new-fight.js";
import { hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { usualRuleSet } from "./sheets.js";

/**
 * Makes a fight that only the GM sees, and goes to its table to set it up.
 * @param {CampaignStream} campaign
 * @param {Description[]} ruleSets
 */
export function openPrepare(campaign, ruleSets) {
  /** @type {Create} */
  const create = async (fields) => {
    const { rules, options } = fields;
    const { fight } = await campaign.request("create", { ...fields, campaign: campaign.id, token: campaign.token });
    if (options && !campaign.view.house_rules[rules]) await campaign.command({ do: "house_rules", rules, options });
    location.assign(tableAddress(campaign, fight));
  };
  const form = newFightForm(ruleSets, create, {
    key: `${campaign.id}/form/prepare`,
    action: "Set it up",
    usual: usualRuleSet(campaign.view, ruleSets).name,
    kept: campaign.view.house_rules,
    underRules: hint("The campaign keeps those of its first fight in each rule set. Later changes here are for one fight."),
  });
  openDialog("Prepare a fight", form).querySelector("input")?.focus();
}
