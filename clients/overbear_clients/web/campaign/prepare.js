/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Create } from "../start/new-fight.js"
 * @import { Description } from "../ui/description.js"
 */
import { tableAddress } from "../net/campaign.js";
import { newFightForm } from "../start/new-fight.js";
import { checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { usualRuleSet } from "./sheets.js";

/**
 * Makes a fight that only the GM sees, and goes to its table to set it up.
 * @param {CampaignStream} campaign
 * @param {Description[]} ruleSets
 */
export function openPrepare(campaign, ruleSets) {
  // Only if he says so, since everyone can read a campaign's house rules, and these may hold the fight's terrain.
  let keeps = false;
  /** @type {Create} */
  const create = async (fields) => {
    const { rules, options_data: file, options = textOf(file) } = fields;
    // First, so that a refusal leaves no fight behind to be made twice.
    if (keeps) await campaign.command({ do: "house_rules", rules, options });
    const { fight } = await campaign.request("create", { ...fields, campaign: campaign.id, token: campaign.token });
    location.assign(tableAddress(campaign, fight));
  };
  const form = newFightForm(ruleSets, create, {
    key: `${campaign.id}/form/prepare`,
    action: "Set it up",
    usual: usualRuleSet(campaign.view, ruleSets).name,
    kept: campaign.view.house_rules,
    underRules: checkbox("Keep these rules for later fights. Players can read them.", false, (on) => (keeps = on)),
  });
  openDialog("Prepare a fight", form).querySelector("input")?.focus();
}

/** @param {string} base64 */
function textOf(base64) {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}
