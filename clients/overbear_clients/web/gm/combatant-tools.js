/**
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Draft, Drafts } from "../ui/drafts.js"
 * @import { GmDialogs } from "./controls.js"
 */
import { drawStandInButton } from "../play/stand-in.js";
import { captionedButton, textbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { sendDraft } from "../ui/drafts.js";
import { toast } from "../ui/notices.js";
import { controllerDropdown } from "./assignment.js";
import { hasMorale } from "./calls.js";

/** The conditions that last until the GM says otherwise, and the words for ending each. */
const LIFTED_BY = new Map([
  ["routed", "Rally"],
  ["surrendered", "End surrender"],
  ["fled", "Bring back"],
]);

/**
 * The GM's tools for one combatant, folded until wanted. Each names him and keeps its place, and they are keyed
 * by him, so that neither a press nor the typing passes to another's.
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Drafts} drafts His.
 * @param {{send: Send, open: GmDialogs}} actions
 */
export function drawCombatantTools(view, combatant, drafts, { send, open }) {
  const { id: actor, name, hidden, open: sheetOpen, conditions, effects = [] } = combatant;
  const tool = (/** @type {Child} */ label, /** @type {() => unknown} */ use) =>
    captionedButton(label, name, use, { class: "small" });
  const lift = (/** @type {string} */ condition) =>
    apply("edit", { set: { conditions: conditions.filter((each) => each !== condition) } });
  const apply = (/** @type {string} */ verb, fields = {}) => send({ do: verb, actor, ...fields });
  // One who has lost his place is put back by the board's own tool, which asks where.
  const lifts = combatant.at === null ? [] : [...LIFTED_BY].filter(([condition]) => conditions.includes(condition));
  const openAnyway = whyOpenAnyway(view, combatant);
  const tools = [
    tool("Edit", () => open.edit(combatant)),
    tool(hidden ? "Reveal" : "Hide", () => apply("edit", { set: { hidden: !hidden } })),
    openAnyway
      ? tool("Sheet is open", () => toast(openAnyway))
      : tool(sheetOpen ? "Close sheet" : "Open sheet", () => apply("edit", { set: { open: !sheetOpen } })),
    tool("Spell", () => open.spell(combatant)),
    tool("Copy", () => apply("copy")),
    tool("Remove", () => apply("remove")),
    open.saves && tool("Saving throw", () => open.saves?.(combatant)),
    hasMorale(combatant) && tool("Morale", () => open.morale(combatant)),
    ...lifts.map(([condition, label]) => tool(label, () => lift(condition))),
    ...effects.map((effect) =>
      tool(["Take off ", isolated(effect.name)], () => apply("dispel", { name: effect.name })),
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
    html("summary", {}, "GM's tools for ", isolated(name)),
    html(
      "div",
      { class: "stack", "data-key": actor },
      drawWounds(drafts.draft("amount", ""), name, apply),
      html("div", { class: "tool-grid" }, tools),
      controller,
      view.seats[combatant.seat ?? ""] && drawStandInButton([combatant], send, name),
    ),
  );
}

/**
 * Why everyone can read his sheet, whatever the GM sets on it.
 * @param {View} view
 * @param {Combatant} combatant
 */
function whyOpenAnyway({ seats, settings }, { hidden, offered, seat }) {
  if (hidden) return null;
  if (offered || seats[seat ?? ""]) return "Everyone can read the sheet of someone whom a player has, or may pick.";
  return settings.open_sheets ? "Every sheet is open. Close yours in the menu, under “Name, sheets and dice”." : null;
}

/**
 * @param {Draft<string>} amount
 * @param {string} name
 * @param {(verb: string, fields: object) => Promise<boolean>} apply
 */
function drawWounds(amount, name, apply) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const verb = event.submitter?.getAttribute("value") ?? "damage";
    sendDraft(amount, (text) => apply(verb, { amount: Number(text) }));
  };
  return html(
    "form",
    { class: "tool-grid", onsubmit },
    textbox(amount, {
      class: "amount",
      type: "number",
      min: 1,
      required: true,
      placeholder: "hp",
      "aria-label": "Hit points",
    }),
    captionedButton("Damage", name, () => {}, { type: "submit", value: "damage" }),
    captionedButton("Heal", name, () => {}, { type: "submit", value: "heal" }),
  );
}
