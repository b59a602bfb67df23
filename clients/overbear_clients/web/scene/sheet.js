/** @import { Combatant, Effect, RuleSet, View } from "../protocol.js" */
import { healthText, portrait } from "../boards/token.js";
import { html, isolated } from "../ui/dom.js";
import { counted, signed, titled } from "../ui/words.js";
import { conditionTags } from "./combatants.js";

/** Fields that the card's heading or the board already shows. */
const SHOWN_ELSEWHERE = new Set(["id", "name", "side", "hp", "max_hp", "hidden", "open", "at", "engaged"]);

/**
 * The selected combatant: a heading, which unfolds into his sheet where the reader may see it.
 * @param {Combatant} combatant
 * @param {View} view
 * @param {RuleSet | null} ruleSet
 * @param {(combatant: Combatant) => string} [figure]
 */
export function drawSheet(combatant, view, ruleSet, figure) {
  const running = view.status === "playing" && figure?.(combatant);
  const facts = [healthText(combatant), running, combatant.at && `at ${combatant.at}`].filter(Boolean);
  const heading = [
    portrait(combatant, view),
    html(
      "span",
      { class: "sheet-title" },
      html("b", {}, isolated(combatant.name)),
      html("span", { class: "soft" }, facts.join(" · ")),
      html("span", { class: "tags" }, conditionTags(combatant)),
    ),
    html("span", { class: "sheet-toggle soft" }, "Sheet"),
  ];
  const entries = (ruleSet?.sheet ?? [])
    .filter(({ name }) => !SHOWN_ELSEWHERE.has(name) && (combatant[name] ?? false) !== false)
    .map(({ name, label }) =>
      html("div", {}, html("dt", {}, label), html("dd", {}, valueText(combatant[name]))),
    );
  const effects = (combatant.effects ?? []).map((effect) =>
    html(
      "div",
      { class: "effect" },
      html("dt", {}, isolated(effect.name)),
      html("dd", {}, effectText(effect, view.round)),
    ),
  );
  const closed = html("p", { class: "soft" }, "The GM keeps this sheet closed.");
  return html(
    "details",
    {},
    html("summary", {}, heading),
    combatant.hp === undefined ? closed : html("dl", {}, entries, effects),
  );
}

/**
 * What an effect adds, and for how long.
 * @param {Effect} effect
 * @param {number} round
 */
function effectText({ hit, damage, until }, round) {
  // Before the start, the first round is still to come.
  const left = until === null ? null : until - Math.max(round, 1) + 1;
  const time = left === null ? "until taken off" : `${counted(left, "round")} left, counting this one`;
  const terms = [hit && `${signed(hit)} to hit`, damage && `${signed(damage)} damage`];
  return [...terms, left === 1 ? "ends with this round" : time].filter(Boolean).join(" · ");
}

/** @param {unknown} value */
export function valueText(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string" && /^[a-z_]+$/.test(value)) return titled(value);
  return String(value ?? "");
}
