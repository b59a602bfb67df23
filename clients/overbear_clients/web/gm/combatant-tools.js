/**
 * @import { Table } from "../play/table.js"
 * @import { Combatant, Field } from "../protocol.js"
 */
import { button } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";
import { isolatedText, titled } from "../ui/words.js";
import { keeperDropdown } from "./controllers.js";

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
 * The GM's hand on one combatant, folded until wanted.
 * @param {Table} table
 * @param {Combatant} combatant
 */
export function drawCombatantTools(table, combatant) {
  const { id: actor, name, hidden, open, effects = [] } = combatant;
  const small = { class: "small" };
  const send = (/** @type {string} */ verb, fields = {}) => table.hand.play({ do: verb, actor, ...fields });
  const onsubmit = (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    const amount = Number(new FormData(event.currentTarget).get("amount"));
    send(event.submitter?.getAttribute("value") ?? "damage", { amount });
    event.currentTarget.reset();
  };
  const wounds = html(
    "form",
    { class: "row", onsubmit },
    html("input", {
      class: "amount",
      name: "amount",
      type: "number",
      min: 1,
      required: true,
      placeholder: "hp",
      "aria-label": "Hit points",
    }),
    html("button", { value: "damage" }, "Damage"),
    html("button", { value: "heal" }, "Heal"),
  );
  const tools = [
    button("Edit", () => openEdit(table, combatant), small),
    button(hidden ? "Reveal" : "Hide", () => send("edit", { set: { hidden: !hidden } }), small),
    button(open ? "Close sheet" : "Open sheet", () => send("edit", { set: { open: !open } }), small),
    button("Spell", () => openSpell(table, combatant), small),
    button("Copy", () => send("copy"), small),
    button("Remove", () => send("remove"), small),
    ...effects.map((effect) =>
      button(["Take off ", isolated(effect.name)], () => send("dispel", { name: effect.name }), small),
    ),
  ];
  const keeper = html(
    "div",
    { class: "pairs" },
    html("span", {}, "Played by"),
    keeperDropdown(table, name, { actor }, [combatant]),
  );
  const inSetup = table.session.view.status === "setup";
  return html(
    "details",
    { class: "gm-tools", open: inSetup, "data-key": `tools ${inSetup}` },
    html("summary", {}, "GM's tools"),
    html("div", { class: "stack" }, wounds, html("div", { class: "row" }, tools), keeper),
  );
}

/**
 * @param {Table} table
 * @param {Combatant} combatant
 */
function openEdit({ session, ruleSet }, combatant) {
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
    return Object.keys(set).length > 0 && session.command({ do: "edit", actor: combatant.id, set });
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
 * @param {Table} table
 * @param {Combatant} combatant
 */
function openSpell({ session }, { id, name }) {
  const spell = fieldsEditor(SPELL_FIELDS);
  const cast = () => session.command({ do: "effect", actor: id, ...spell.changes() });
  openForm(`A spell on ${isolatedText(name)}`, spell.element, "Put it on", cast);
}
