/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, View } from "../protocol.js"
 * @import { Description } from "../ui/description.js"
 */
import { checkbox } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields, drawFolded, fieldsEditor, leftoversOf } from "../ui/fields.js";
import { isolatedText, titled } from "../ui/words.js";

/**
 * The whole sheet. It is read against the combatant as he is when it is saved, so that a power which he has used
 * meanwhile does not get its use back.
 * @param {FightStream} fight
 * @param {Description | null} ruleSet
 * @param {Combatant} opened
 */
export function openEdit(fight, ruleSet, opened) {
  const { sheet = [], figures = [], extras = [] } = ruleSet ?? {};
  const fields = [...sheet, ...figures].filter(({ name }) => name !== "engaged");
  const content = html("div", { class: "stack" });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), `${fight.id}/form/edit/${opened.id}`);
  const current = () => fight.view.combatants[opened.id] ?? opened;
  const lists = () => tickListsOf(fight.view, ruleSet, current(), drafts);
  const changes = () => {
    const set = changedFields([...fields, ...extras], drafts, current());
    for (const list of lists()) if (list.isChanged) set[list.name] = list.ticked;
    return set;
  };
  const leftovers = leftoversOf([...fields, ...extras, ...lists()], changes(), drafts);
  const draw = () =>
    render(
      content,
      leftovers(),
      drawFields(fields, drafts, current()),
      lists().map(({ element }) => element),
      drawFolded(extras, drafts, current()),
    );
  const save = () => {
    const set = changes();
    return Object.keys(set).length > 0 && fight.command({ do: "edit", actor: opened.id, set });
  };
  draw();
  const options = { wide: true, done: () => drafts.clear() };
  // A picture that is dropped here becomes his portrait.
  openForm(`Edit ${isolatedText(opened.name)}`, content, "Save", save, options).dataset.sheetOf = opened.id;
}

/**
 * @param {View} view
 * @param {Description | null} ruleSet
 * @param {Combatant} combatant
 * @param {Drafts} drafts
 */
function tickListsOf(view, ruleSet, combatant, drafts) {
  const links = [...(ruleSet?.sheet ?? []), ...(ruleSet?.figures ?? [])].find(({ name }) => name === "engaged");
  const near = Object.values(view.combatants).filter(
    ({ id, at, health }) => id !== combatant.id && at && at === combatant.at && health !== "down",
  );
  const conditions = new Map(ruleSet?.conditions.map((condition) => [condition, titled(condition)]));
  return [
    ...(links ? [tickList(links, new Map(near.map(({ id, name }) => [id, name])), combatant, drafts)] : []),
    tickList({ name: "conditions", label: "Conditions" }, conditions, combatant, drafts),
  ];
}

/**
 * A list of the sheet's as ticks. What it holds that has no tick, such as being helpless, stays in it.
 * @param {{name: string, label: string}} field
 * @param {Map<string, string>} labels By value. Without any, nothing is drawn.
 * @param {Combatant} combatant
 * @param {Drafts} drafts
 */
function tickList({ name, label }, labels, combatant, drafts) {
  /** @type {string[]} */
  const held = combatant[name] ?? [];
  const tick = (/** @type {string} */ value) => drafts.of(name).draft(value, held.includes(value));
  const ticked = [...new Set([...held, ...labels.keys()])].filter((value) => tick(value).get());
  const checks = [...labels].map(([value, words]) => checkbox(isolated(words), tick(value).get(), tick(value).set));
  const boxes = html("div", { class: "row ticks" }, checks);
  return {
    name,
    label,
    ticked,
    isChanged: ticked.join() !== held.join(),
    element: checks.length > 0 && html("fieldset", {}, html("legend", {}, label), boxes),
  };
}

/**
 * @param {FightStream} fight
 * @param {Description | null} ruleSet
 * @param {Combatant} combatant
 */
export function openSpell(fight, ruleSet, { id, name }) {
  const spell = fieldsEditor(ruleSet?.forms?.effect ?? [], {}, `${fight.id}/form/effect/${id}`);
  const cast = () => fight.command({ do: "effect", actor: id, ...spell.changes() });
  openForm(`A spell on ${isolatedText(name)}`, spell.element, "Put it on", cast, { done: spell.clear });
}
