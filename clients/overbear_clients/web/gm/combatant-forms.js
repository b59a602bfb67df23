/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, Field, RuleSet } from "../protocol.js"
 */
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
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
  const sheet = fieldsEditor(ruleSet ? [...ruleSet.sheet, ...ruleSet.figures] : [], combatant);
  const boxes = (ruleSet?.conditions ?? []).map((condition) =>
    html("input", { type: "checkbox", value: condition, checked: combatant.conditions.includes(condition) }),
  );
  const checks = boxes.map((box) => html("label", { class: "check" }, box, titled(box.value)));
  const conditions = html(
    "fieldset",
    {},
    html("legend", {}, "Conditions"),
    html("div", { class: "row" }, checks),
  );
  const save = () => {
    const set = sheet.changes();
    if (boxes.some((box) => box.checked !== box.defaultChecked)) {
      set.conditions = boxes.filter((box) => box.checked).map((box) => box.value);
    }
    return Object.keys(set).length > 0 && fight.command({ do: "edit", actor: combatant.id, set });
  };
  openForm(
    `Edit ${isolatedText(combatant.name)}`,
    [sheet.element, boxes.length > 0 && conditions],
    "Save",
    save,
    { wide: true },
  );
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
