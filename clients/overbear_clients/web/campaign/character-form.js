/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { Description, FormField } from "../ui/description.js"
 */
import { hint } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields, drawFolded, leftoversOf } from "../ui/fields.js";
import { isolatedText } from "../ui/words.js";
import { drawRuleSetTabs, everyRuleSet, usualRuleSet } from "./sheets.js";

const GMS_ALONE = ["side", "open", "note"];

/**
 * A character's fields: those that every rule set has, and then one rule set's at a time.
 * @param {CampaignStream} campaign
 * @param {Description[]} ruleSets
 * @param {string} key Under which what is typed outlasts a reload.
 * @param {() => Record<string, unknown>} current His sheet as it is now.
 */
export function characterEditor(campaign, ruleSets, key, current) {
  const { sheet, extras = [] } = everyRuleSet(ruleSets);
  const isNew = !current().id;
  const isAsked = (/** @type {FormField} */ { name }) =>
    campaign.role === "gm" ? !(isNew && name === "side") : !GMS_ALONE.includes(name);
  const [fields, folded] = [sheet.filter(isAsked), extras.filter(isAsked)];
  /** @type {(some: FormField[] | undefined) => (field: FormField) => boolean} */
  const among = (some) => (field) => Boolean(some?.some(({ name }) => name === field.name));
  const common = fields.filter((field) => ruleSets.every((each) => among(each.sheet)(field)));

  const element = html("div", { class: "stack" });
  let chosen = usualRuleSet(campaign.view, ruleSets);
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), key);
  const changes = () => changedFields([...fields, ...folded], drafts, current());
  const leftovers = leftoversOf([...fields, ...folded], changes(), drafts);
  const choose = (/** @type {Description} */ ruleSet) => {
    chosen = ruleSet;
    draw();
  };
  const draw = () => {
    const own = fields.filter((field) => among(chosen.sheet)(field) && !among(common)(field));
    const particulars = [drawFields(own, drafts, current()), drawFolded(folded.filter(among(chosen.extras)), drafts, current())];
    render(
      element,
      leftovers(),
      drawFields(common, drafts, current()),
      drawRuleSetTabs(ruleSets, chosen, choose),
      hint("The sheet keeps what it has for each rule set. Fill in those that you play."),
      html("div", { class: "stack", "data-key": chosen.name }, particulars),
    );
  };
  draw();
  return { element, changes, clear: () => drafts.clear() };
}

/**
 * @param {CampaignStream} campaign
 * @param {Description[]} ruleSets
 * @param {string} actor
 */
export function openCharacterForm(campaign, ruleSets, actor) {
  const opened = campaign.view.party[actor];
  const current = () => campaign.view.party[actor] ?? opened;
  const editor = characterEditor(campaign, ruleSets, `${campaign.id}/form/edit/${actor}`, current);
  const save = () => {
    const set = editor.changes();
    return Object.keys(set).length > 0 && campaign.command({ do: "edit", actor, set });
  };
  const options = { wide: true, done: editor.clear };
  // A picture that is dropped here becomes his portrait.
  openForm(`Edit ${isolatedText(opened.name)}`, editor.element, "Save", save, options).dataset.sheetOf = actor;
}
