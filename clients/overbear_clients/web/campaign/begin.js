/**
 * Beginning a prepared fight, from the campaign's page or from its own table.
 *
 * @import { CampaignStream, Character } from "../net/campaign.js"
 * @import { Description } from "../ui/description.js"
 */
import { Refused } from "../net/connection.js";
import { isAlive } from "../seats.js";
import { checkbox, hint } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";
import { reasonOf, toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";

/** @type {Set<string>} The fights whose `begin` has no answer yet. */
const beginning = new Set();

/**
 * With all who live, and at once, unless a sheet lacks something that the rule set needs.
 * @param {CampaignStream} campaign
 * @param {string} fight
 * @param {Description | null} ruleSet
 */
export async function beginFight(campaign, fight, ruleSet) {
  const [living, { current }] = [livingIn(campaign), campaign.view];
  const isUnready = living.length === 0 || living.some((each) => missingFields(each, ruleSet).length > 0);
  if (isUnready && !current) return openBegin(campaign, fight, ruleSet);
  if (beginning.has(fight)) return;
  beginning.add(fight);
  try {
    await campaign.command({ do: "begin", fight });
  } catch (error) {
    if (error instanceof Refused && !current) openBegin(campaign, fight, ruleSet, error.message);
    else toast(reasonOf(error));
  } finally {
    beginning.delete(fight);
  }
}

/**
 * Asks who takes part, and for whatever their sheets lack.
 * @param {CampaignStream} campaign
 * @param {string} fight
 * @param {Description | null} ruleSet
 * @param {string} [trouble] Why it did not begin.
 */
export function openBegin(campaign, fight, ruleSet, trouble) {
  const content = html("div", { class: "stack" });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), `${fight}/form/begin`);
  const goes = (/** @type {Character} */ { id }) => drafts.of("goes").draft(id, true);
  const going = () => livingIn(campaign).filter((each) => goes(each).get());
  const typedFor = (/** @type {Character} */ { id }) => drafts.of("sheets").of(id);
  const row = (/** @type {Character} */ character) => {
    const missing = goes(character).get() ? missingFields(character, ruleSet) : [];
    const label = [html("b", {}, isolated(character.name)), " ", html("small", {}, `${character.hp}/${character.max_hp} hp`)];
    return html(
      "div",
      { class: "goes", "data-key": character.id, role: "group", "aria-label": character.name },
      checkbox(label, goes(character).get(), goes(character).set),
      missing.length > 0 && drawFields(missing, typedFor(character)),
    );
  };
  const draw = () => {
    const isLacking = going().some((each) => missingFields(each, ruleSet).length > 0);
    render(
      content,
      trouble && html("p", { class: "problem" }, trouble),
      isLacking && html("p", {}, `${ruleSet?.title} needs more of some sheets. What you type here stays on them.`),
      livingIn(campaign).map(row),
      livingIn(campaign).length === 0 && hint("The campaign has nobody to bring, so it begins with those who are in it."),
    );
  };
  const begin = async () => {
    for (const character of going()) {
      const set = changedFields(missingFields(character, ruleSet), typedFor(character));
      if (Object.keys(set).length > 0) await campaign.command({ do: "edit", actor: character.id, set });
    }
    await campaign.command({ do: "begin", fight, party: going().map(({ id }) => id) });
  };
  const title = `Begin ${isolatedText(campaign.view.prepared?.[fight]?.name ?? "the fight")}`;
  draw();
  openForm(title, content, "Begin", begin, { done: () => drafts.clear() }).addEventListener("close", campaign.watch(draw));
}

/** @param {CampaignStream} campaign */
function livingIn({ view }) {
  return Object.values(view.party).filter(isAlive);
}

/**
 * @param {Character} character
 * @param {Description | null} ruleSet
 */
function missingFields(character, ruleSet) {
  return (ruleSet?.sheet ?? []).filter(({ name, required }) => required && character[name] === undefined);
}
