/**
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, View } from "../protocol.js"
 * @import { Draft, Drafts } from "../ui/drafts.js"
 * @import { GmDialogs } from "./controls.js"
 */
import { button, textbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { sendDraft } from "../ui/drafts.js";
import { controllerDropdown } from "./assignment.js";

/**
 * The GM's tools for one combatant, folded until wanted. They are keyed by him, so that neither a press nor
 * the typing passes to another's.
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Drafts} drafts His.
 * @param {{send: Send, open: GmDialogs}} actions
 */
export function drawCombatantTools(view, combatant, drafts, { send, open }) {
  const { id: actor, name, hidden, open: sheetOpen, effects = [] } = combatant;
  const small = { class: "small" };
  const apply = (/** @type {string} */ verb, fields = {}) => send({ do: verb, actor, ...fields });
  const tools = [
    button("Edit", () => open.edit(combatant), small),
    button(hidden ? "Reveal" : "Hide", () => apply("edit", { set: { hidden: !hidden } }), small),
    button(
      sheetOpen ? "Close sheet" : "Open sheet",
      () => apply("edit", { set: { open: !sheetOpen } }),
      small,
    ),
    button("Spell", () => open.spell(combatant), small),
    button("Copy", () => apply("copy"), small),
    button("Remove", () => apply("remove"), small),
    ...effects.map((effect) =>
      button(["Take off ", isolated(effect.name)], () => apply("dispel", { name: effect.name }), small),
    ),
  ];
  const controller = html(
    "div",
    { class: "pairs" },
    html("span", {}, "Played by"),
    controllerDropdown(view, send, name, { actor }, [combatant]),
  );
  const inSetup = view.status === "setup";
  return html(
    "details",
    { class: "gm-tools", open: inSetup || !drafts.isEmpty, "data-key": `tools ${inSetup}` },
    html("summary", {}, "GM's tools"),
    html(
      "div",
      { class: "stack", "data-key": actor },
      drawWounds(drafts.draft("amount", ""), apply),
      html("div", { class: "row" }, tools),
      controller,
    ),
  );
}

/**
 * @param {Draft<string>} amount
 * @param {(verb: string, fields: object) => Promise<boolean>} apply
 */
function drawWounds(amount, apply) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const verb = event.submitter?.getAttribute("value") ?? "damage";
    sendDraft(amount, (text) => apply(verb, { amount: Number(text) }));
  };
  return html(
    "form",
    { class: "row", onsubmit },
    textbox(amount, {
      class: "amount",
      type: "number",
      min: 1,
      required: true,
      placeholder: "hp",
      "aria-label": "Hit points",
    }),
    html("button", { value: "damage" }, "Damage"),
    html("button", { value: "heal" }, "Heal"),
  );
}
