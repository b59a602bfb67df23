/**
 * The GM's fights that have yet to begin.
 *
 * @import { CampaignStream, PreparedFight } from "../net/campaign.js"
 * @import { Catalogue } from "../protocol.js"
 * @import { CampaignDialogs } from "./dialogs.js"
 */
import { tableAddress } from "../net/campaign.js";
import { titleOf } from "../start/sections.js";
import { button, hint } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { beginFight, openBegin } from "./begin.js";

/**
 * @param {CampaignStream} campaign
 * @param {Catalogue} catalogue
 * @param {CampaignDialogs} open
 */
export function drawPrepared(campaign, catalogue, open) {
  const { prepared = {}, party, current } = campaign.view;
  const rows = Object.entries(prepared).map(([id, fight], place) =>
    drawPreparedFight(campaign, catalogue, id, fight, place === 0),
  );
  const isNextStep = rows.length === 0 && !current && Object.keys(party).length > 0;
  const prepare = button([icon("plus"), "Prepare a fight"], open.prepare, { class: isNextStep ? "primary" : null });
  return [
    rows.length > 0 && html("ul", { class: "card fight-list" }, rows),
    hint(
      current && rows.length > 0
        ? "Finish the fight under way, and you can begin the next."
        : "Only you see a fight until you begin it. Then everyone's page goes there.",
    ),
    html("div", {}, prepare),
  ];
}

/**
 * @param {CampaignStream} campaign
 * @param {Catalogue} catalogue
 * @param {string} id
 * @param {PreparedFight} fight
 * @param {boolean} isFirst
 */
function drawPreparedFight(campaign, catalogue, id, { name, rules, status, trouble }, isFirst) {
  const ruleSet = catalogue.rules.find((each) => each.name === rules) ?? null;
  const canBegin = !campaign.view.current && status === "prepared";
  /** @type {(words: string, look?: string) => Record<string, string>} */
  const about = (words, look = "") => ({ class: `small ${look}`, "aria-label": `${words}: ${name}`, "data-key": words });
  return html(
    "li",
    { "data-key": id },
    html("div", {}, html("h3", {}, isolated(name)), html("p", { class: "soft" }, titleOf(catalogue, rules))),
    html(
      "div",
      { class: "row" },
      html("a", { ...about("Set up", "button"), href: tableAddress(campaign, id) }, "Set up"),
      canBegin && button("Choose who goes", () => openBegin(campaign, id, ruleSet), about("Choose who goes")),
      canBegin && button("Begin", () => beginFight(campaign, id, ruleSet), about("Begin", isFirst ? "primary" : "")),
    ),
    trouble && html("p", { class: "problem" }, trouble),
  );
}
