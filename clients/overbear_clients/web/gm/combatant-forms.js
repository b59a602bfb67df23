/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, Field, RuleSet } from "../protocol.js"
 */
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";
import { isolatedText, titled } from "../ui/words.js";

/** @type {Field[]} */
const SPELL_FIELDS = [
  { name: "name", label: "Name", kind: "text", default: null, required: true },
  { name: "hit", label: "To hit", kind: "integer", default: 0, required: true },
  { name: "damage", label: "Damage", kind: "integer", default: 0, required: true },
  {
    name: "rounds",
    label: "Rounds",
    kind: "integer",
    default: null,
    required: false,
    min: 1,
    about: "Empty: until taken off.",
  },
];

/**
 * @param {FightStream} fight
 * @param {RuleSet | null} ruleSet
 * @param {Combatant} combatant
 */
export function openEdit(fight, ruleSet, combatant) {
  const fields = ruleSet ? [...ruleSet.sheet, ...ruleSet.figures] : [];
  const links = fields.find(({ name }) => name === "engaged");
  const sheet = fieldsEditor(
    fields.filter((field) => field !== links),
    combatant,
  );
  const near = Object.values(fight.view.combatants).filter(
    ({ id, at, health }) => links && id !== combatant.id && at === combatant.at && health !== "down",
  );
  const lists = {
    engaged: tickList(links?.label ?? "", new Map(near.map(({ id, name }) => [id, name])), combatant.engaged ?? []),
    conditions: tickList(
      "Conditions",
      new Map(ruleSet?.conditions.map((condition) => [condition, titled(condition)])),
      combatant.conditions,
    ),
  };
  const save = () => {
    const set = sheet.changes();
    for (const [name, list] of Object.entries(lists)) if (list.isChanged()) set[name] = list.ticked();
    return Object.keys(set).length > 0 && fight.command({ do: "edit", actor: combatant.id, set });
  };
  const content = [sheet.element, lists.engaged.element, lists.conditions.element];
  openForm(`Edit ${isolatedText(combatant.name)}`, content, "Save", save, { wide: true });
}

/**
 * @param {string} legend
 * @param {Map<string, string>} labels By value. Without any, nothing is drawn.
 * @param {string[]} ticked
 */
function tickList(legend, labels, ticked) {
  const boxes = [...labels.keys()].map((value) =>
    html("input", { type: "checkbox", value, checked: ticked.includes(value) }),
  );
  const checks = boxes.map((box) => html("label", { class: "check" }, box, isolated(labels.get(box.value) ?? "")));
  return {
    element: boxes.length > 0 && html("fieldset", {}, html("legend", {}, legend), html("div", { class: "row ticks" }, checks)),
    isChanged: () => boxes.some((box) => box.checked !== ticked.includes(box.value)),
    ticked: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

/**
 * @param {FightStream} fight
 * @param {Combatant} combatant
 */
export function openSpell(fight, { id, name }) {
  const spell = fieldsEditor(SPELL_FIELDS);
  const cast = () => fight.command({ do: "effect", actor: id, ...spell.changes() });
  openForm(`A spell on ${isolatedText(name)}`, spell.element, "Put it on", cast);
}
