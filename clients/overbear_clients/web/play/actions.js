/**
 * The action panel, which can play any rule set from its `moves` alone.
 *
 * @import { Move, RuleSet, View } from "../protocol.js"
 * @import { CommandSender } from "./command-sender.js"
 * @import { MovePicker } from "./move-picker.js"
 */
import { button, checkbox, dropdown, tag } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { percent, titled } from "../ui/words.js";
import { sameMove } from "./move-picker.js";
import { drawOdds } from "./odds.js";

/** A verb with more moves than this offers them in a drop-down list. */
const FEW_MOVES = 4;
const REASONS_SHOWN = 4;

/**
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 * @param {View} view
 * @param {RuleSet | null} ruleSet
 */
export function drawActions(picker, sender, view, ruleSet) {
  if (picker.moves.length === 0) return [];
  const [ending] = picker.movesOf("end_turn").filter(({ refused }) => !refused);
  const offered = picker.movesOf(picker.verb);
  const legal = offered.filter(({ refused, allies }) => !refused || allies?.length);
  const typeDice = (/** @type {boolean} */ typed) => {
    sender.typesDice = typed;
  };
  return [
    drawVerbs(picker),
    legal.length > 1 && drawOptions(picker, view, legal),
    drawReasons(
      offered.filter((move) => !legal.includes(move)),
      legal.length > 0,
    ),
    drawAllies(picker, view),
    drawMainButton(picker, sender),
    picker.objection && html("p", { class: "caution", "data-key": "objection" }, picker.objection),
    picker.odds && drawOdds(picker.odds, ruleSet),
    html(
      "div",
      { class: "row spread", "data-key": "foot" },
      sender.mayTypeDice && checkbox("Use my own dice", sender.typesDice, typeDice),
      ending &&
        picker.verb !== "end_turn" &&
        button(ending.label, () => sender.send(ending.command), { class: "small" }),
    ),
  ];
}

/** @param {MovePicker} picker */
function drawVerbs(picker) {
  const verbs = new Set(picker.moves.map(({ command }) => command.do));
  verbs.delete("end_turn");
  const chips = [...verbs].map((verb) => {
    const moves = picker.movesOf(verb);
    const barred = moves.every(({ refused }) => refused);
    const choose = () => {
      picker.chooseVerb(verb);
      const withHelp = barred && moves.find(({ allies }) => allies?.length);
      if (withHelp) picker.propose(withHelp);
    };
    const content = [titled(verb), barred && html("span", { class: "unseen" }, " (not possible now)")];
    return button(content, choose, {
      class: classes("small", barred && "barred"),
      "aria-pressed": verb === picker.verb,
      "data-key": verb,
    });
  });
  const isChoice = chips.length > 1 || (chips.length === 1 && !verbs.has(picker.verb ?? ""));
  return (
    isChoice &&
    html("div", { class: "verbs", role: "group", "aria-label": "What to do", "data-key": "verbs" }, chips)
  );
}

/**
 * @param {MovePicker} picker
 * @param {View} view
 * @param {Move[]} moves
 */
function drawOptions(picker, { combatants }, moves) {
  const friendlyFire = (/** @type {Move} */ { command: { actor = "", target = "" }, chance }) =>
    chance && combatants[target]?.side === combatants[actor]?.side && tag("ally");
  const chosen = moves.findIndex((move) => picker.proposed && sameMove(move, picker.proposed));
  const label = `Choices for ${titled(picker.verb ?? "")}`;
  if (moves.length > FEW_MOVES) {
    /** @type {[string, string][]} */
    const options = moves.map((move, index) => [
      `${index}`,
      [move.label, move.preview?.detail, chanceText(move.chance)].filter(Boolean).join(", "),
    ]);
    const propose = (/** @type {string} */ index) => picker.propose(moves[Number(index)] ?? null);
    return dropdown(label, [["-1", "Point at the board, or choose here"], ...options], `${chosen}`, propose);
  }
  const rows = moves.map((move, index) =>
    button(
      [
        html("span", {}, isolated(move.label), " ", friendlyFire(move)),
        html("span", {}, chanceText(move.chance) || move.preview?.detail),
      ],
      () => picker.propose(move),
      {
        class: "quiet small",
        "aria-pressed": index === chosen,
      },
    ),
  );
  return html("div", { class: "options", role: "group", "aria-label": label, "data-key": "options" }, rows);
}

/**
 * Why moves are not possible: in plain sight if they are all that the verb has.
 * @param {Move[]} refused
 * @param {boolean} folded
 */
function drawReasons(refused, folded) {
  if (refused.length === 0) return null;
  const items = refused.map(({ label, refused: reason }) =>
    html("li", {}, html("b", {}, isolated(label), ": "), isolated(reason ?? "")),
  );
  if (!folded && items.length <= REASONS_SHOWN) return html("ul", { class: "reasons soft" }, items);
  const summary = html("summary", {}, `${items.length} not possible, and why`);
  return html(
    "details",
    { class: "soft", "data-key": "reasons" },
    summary,
    html("ul", { class: "reasons" }, items),
  );
}

/**
 * @param {MovePicker} picker
 * @param {View} view
 */
function drawAllies(picker, view) {
  const move = picker.proposed;
  if (!move?.allies?.length) return null;
  const chosen = move.command.with ?? [];
  const boxes = move.allies.map((id) =>
    checkbox(isolated(view.combatants[id]?.name ?? ""), chosen.includes(id), (joins) => {
      const allies = joins ? [...chosen, id] : chosen.filter((other) => other !== id);
      picker.propose({ ...move, refused: null, chance: null, command: { ...move.command, with: allies } });
    }),
  );
  return html(
    "fieldset",
    {},
    html("legend", { class: "eyebrow" }, "Together with"),
    html("div", { class: "row" }, boxes),
  );
}

/**
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 */
function drawMainButton(picker, sender) {
  const move = picker.proposed;
  if (!move) return null;
  const chance = chanceText(picker.odds?.chance ?? move.chance);
  const content = [
    isolated(move.label),
    chance && html("span", { class: "chance" }, html("span", { class: "unseen" }, ", "), chance),
  ];
  const barred = sender.busy || picker.objection !== null;
  return button(content, () => barred || sender.send(move.command), {
    class: "primary main-action",
    "aria-disabled": barred,
    "data-key": "main",
  });
}

/** @param {string | null | undefined} chance */
function chanceText(chance) {
  return chance && chance !== "1/1" ? percent(chance) : "";
}
