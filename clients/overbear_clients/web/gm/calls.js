/**
 * The GM's call for saving throws or a check of morale. However many roll, it is one command.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, View } from "../protocol.js"
 * @import { Description, FormField } from "../ui/description.js"
 * @typedef {{verb: string, title: string, fields: FormField[], canRoll: (combatant: Combatant) => boolean}} Call
 */
import { sideMark } from "../boards/token.js";
import { checkbox } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";
import { titled } from "../ui/words.js";

const [ALONE, SIDE, CHOSEN] = ["alone", "side ", "chosen"];

/**
 * @param {FightStream} fight
 * @param {Send} submit
 * @param {Description | null} ruleSet
 * @param {Combatant} [combatant] The one to offer first.
 */
export function openSaves(fight, submit, ruleSet, combatant) {
  const fields = ruleSet?.forms?.save ?? [];
  openCall(fight, submit, { verb: "save", title: "Saving throws", fields, canRoll: () => true }, combatant);
}

/**
 * @param {FightStream} fight
 * @param {Send} submit
 * @param {Combatant} [combatant] The one to offer first.
 */
export function openMorale(fight, submit, combatant) {
  const call = { verb: "morale", title: "Check morale", fields: [], canRoll: hasMorale };
  if (Object.values(fight.view.combatants).some(hasMorale)) openCall(fight, submit, call, combatant);
  else openDialog(call.title, html("p", {}, "Nobody here has a Morale. Edit a combatant to put one on his sheet."));
}

/** @param {Combatant} combatant */
export function hasMorale({ morale }) {
  return Boolean(morale);
}

/**
 * @param {FightStream} fight
 * @param {Send} submit
 * @param {Call} call
 * @param {Combatant} [combatant]
 */
function openCall(fight, submit, { verb, title, fields, canRoll }, combatant) {
  const content = html("div", { class: "stack" });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), `${fight.id}/form/${verb}/${combatant?.id ?? ""}`);
  const rollers = () => rollersOf(fight.view, drafts.of("who"), canRoll, combatant);
  const draw = () => render(content, fields.length > 0 && drawFields(fields, drafts), rollers().element);
  const roll = async () => {
    const command = { do: verb, ...rollers().read(), ...changedFields(fields, drafts) };
    if (!(await submit(command, title))) throw new Error("Nothing was rolled.");
  };
  draw();
  openForm(title, content, "Roll", roll, { done: () => drafts.clear() });
}

/**
 * The choice of who rolls: one, a side, or any that are ticked.
 * @param {View} view
 * @param {Drafts} drafts
 * @param {Call["canRoll"]} canRoll
 * @param {Combatant} [first]
 */
function rollersOf(view, drafts, canRoll, first) {
  const able = Object.values(view.combatants).filter(canRoll);
  const sides = view.sides.filter((side) => able.some((each) => each.side === side));
  const who = drafts.draft("way", first ? ALONE : "");
  const tick = (/** @type {Combatant} */ { id }) => drafts.of("ticks").draft(id, id === first?.id);

  /** @type {(way: string, words: (Node | string)[]) => Element} */
  const option = (way, words) => {
    const [checked, onchange] = [who.get() === way, () => who.set(way)];
    const radio = html("input", { type: "radio", name: "who", required: true, checked, onchange });
    return html("label", { class: "check", "data-key": way }, radio, html("span", {}, words));
  };
  const drawTick = (/** @type {Combatant} */ each) => {
    const state = each.conditions.length > 0 && html("small", {}, ` ${each.conditions.map(titled).join(", ")}`);
    const box = checkbox([isolated(each.name), state], tick(each).get(), tick(each).set);
    return html("div", { "data-key": each.id }, box);
  };
  const drawSide = (/** @type {string} */ side) =>
    html(
      "fieldset",
      { "data-key": side },
      html("legend", {}, sideMark(view, side), " ", isolated(side)),
      html("div", { class: "rollers" }, able.filter((each) => each.side === side).map(drawTick)),
    );
  const element = html(
    "fieldset",
    {},
    html("legend", {}, "Who rolls?"),
    first && option(ALONE, [isolated(first.name), " alone"]),
    sides.map((side) => option(SIDE + side, ["All of ", isolated(side), " who are still fighting"])),
    option(CHOSEN, ["Those whom I tick"]),
    who.get() === CHOSEN && html("div", { class: "stack chosen-rollers" }, sides.map(drawSide)),
  );
  const read = () => {
    if (who.get() === ALONE) return { actor: first?.id };
    if (who.get() !== CHOSEN) return { side: who.get().slice(SIDE.length) };
    const actors = able.filter((each) => tick(each).get()).map(({ id }) => id);
    if (actors.length === 0) throw new Error("Tick at least one combatant.");
    return { actors };
  };
  return { element, read };
}
