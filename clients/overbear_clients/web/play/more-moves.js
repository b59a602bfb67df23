/**
 * What is seldom wanted, folded under the actions: the list of places to go, fleeing, surrender, improvising, the
 * GM's own modifier and power, typed dice, and the target's sheet.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Description, FormField } from "../ui/description.js"
 * @import { CommandSender } from "./command-sender.js"
 * @import { MovePicker } from "./move-picker.js"
 * @typedef {{fight: FightStream, ruleSet: Description | null, picker: MovePicker, sender: CommandSender, select: (id: string) => void}} Context
 */
import { turnKey } from "../turns.js";
import { button, checkbox, hint, tag } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { classes, html, isolated } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";

/** Every rule set has them. */
export const FOLDED_VERBS = ["flee", "surrender", "improvise"];

/**
 * @param {Context} context
 * @param {HTMLElement | false} places The list of them, while the verb is one that goes somewhere.
 */
export function drawMoreMoves(context, places) {
  const { fight, ruleSet, picker, sender, select } = context;
  const buttons = FOLDED_VERBS.filter((verb) => verb in picker.verbs).map((verb) => drawVerb(context, verb));
  const target = fight.view.combatants[picker.proposed?.command.target ?? ""];
  if (buttons.length === 0 && !places && !target && !sender.mayTypeDice) return null;
  const powerForm = fight.role === "gm" && ruleSet?.forms?.power;
  const typeDice = (/** @type {boolean} */ typed) => {
    sender.typesDice = typed;
  };
  return html(
    "details",
    { class: "more-moves", "data-key": "more" },
    html(
      "summary",
      { "aria-description": places ? "Has the list of places to go" : null },
      "More options ",
      sender.mayTypeDice && sender.typesDice && tag("own dice"),
    ),
    html(
      "div",
      { class: "stack", "data-key": `${turnKey(fight.view)} ${picker.actor.id}` },
      places,
      buttons.length > 0 && [
        html(
          "div",
          { class: "rare-verbs" },
          buttons,
          powerForm && button("Unlisted power", () => openUnlistedPower(context, powerForm), { class: "small" }),
        ),
        picker.modifier.draw(picker.proposed),
      ],
      html(
        "div",
        { class: "row spread", "data-key": "foot" },
        sender.mayTypeDice && checkbox("Use my own dice", sender.typesDice, typeDice),
        target &&
          button(html("span", {}, "Look at ", isolated(target.name)), () => select(target.id), { class: "small quiet" }),
      ),
    ),
  );
}

/**
 * @param {Context} context
 * @param {string} verb
 */
function drawVerb(context, verb) {
  const { ruleSet, picker } = context;
  const { label, form, refused } = picker.verbs[verb];
  const fields = form && ruleSet?.forms?.[form];
  const barred = refused ?? picker.movesOf(verb)[0]?.refused;
  const choose = () => {
    if (!fields) picker.chooseVerb(verb);
    else if (refused) toast(refused);
    else openTypedMove(context, verb, fields);
  };
  return button([label, barred && html("span", { class: "unseen" }, " (not possible now)")], choose, {
    class: classes("small", barred && "barred"),
    "aria-pressed": fields ? null : verb === picker.verb,
    "data-key": verb,
  });
}

/**
 * A move that needs words. They are kept for this combatant until they are sent.
 * @param {Context} context
 * @param {string} verb
 * @param {FormField[]} fields
 */
function openTypedMove({ fight, picker, sender }, verb, fields) {
  const [{ id, name }, { label, about }] = [picker.actor, picker.verbs[verb]];
  const editor = fieldsEditor(fields, {}, `${fight.id}/form/${verb}/${fight.seat}/${id}`);
  const submit = async () => {
    const made = await sender.submit({ do: verb, actor: id, ...editor.changes() }, `${name}: ${label}`);
    if (!made) throw new Error("It was not sent, so nothing has happened.");
  };
  editor.element.classList.add("one-column");
  openForm(`${isolatedText(name)}: ${label}`, [hint(about), editor.element], label, submit, { done: editor.clear });
}

/**
 * The GM types a power, and then aims it as he would one from the sheet.
 * @param {Context} context
 * @param {FormField[]} fields
 */
function openUnlistedPower({ fight, picker }, fields) {
  const { id, name } = picker.actor;
  const editor = fieldsEditor(fields, {}, `${fight.id}/form/power/${id}`);
  const submit = async () => {
    const command = { do: "use", actor: id, power: editor.changes() };
    // He is always in range of himself, so any refusal is of the power, or of his turn.
    await fight.request("odds", { command: { ...command, target: id } });
    if (picker.actor?.id !== id) throw new Error(`${isolatedText(name)} is no longer the one selected.`);
    const { name: label, range, radius } = { ...defaultsOf(fields), ...command.power };
    const bands = [{ label: "Range", from: 0, to: Number(range), modifier: 0 }];
    const aim = { command, label: `${label}`, detail: "not on the sheet", bands, radius: Number(radius), at: true };
    picker.chooseUnlisted(aim, editor.clear);
  };
  openForm(`${isolatedText(name)}: an unlisted power`, editor.element, "Aim it", submit, { wide: true });
}

/** @param {FormField[]} fields */
function defaultsOf(fields) {
  return Object.fromEntries(fields.map((field) => [field.name, field.default]));
}
