/**
 * @import { Modifier, Roll, RuleSet } from "../protocol.js"
 * @typedef {Modifier & {gm?: boolean}} MarkedModifier `gm` marks the GM's one-off modifier.
 */
import { button, tag } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { percent, signed, titled } from "../ui/words.js";

const FACES_IN_SUMMARY = 12;

/**
 * A roll in one line, which opens into its arithmetic.
 * @param {Roll} roll
 * @param {RuleSet | null} ruleSet
 * @param {Node} [roller] Stands in place of its label, where several made the same roll.
 * @param {() => void} [check] Leads to its proof.
 */
export function drawRoll(roll, ruleSet, roller, check) {
  const { label, sides, faces, modifiers = [], total = null, needed = null, hit = null, chance, note } = roll;
  const { success } = roll;
  const shown = faces
    .slice(0, FACES_IN_SUMMARY)
    .map((face) => html("span", { class: classes("face", face >= (success ?? Infinity) && "counts") }, face));
  const successes = success && faces.filter((face) => face >= success).length;
  const times = Number(note?.match(/×(\d+)/)?.[1] ?? 1);
  const sum = success
    ? `${successes} ${successes === 1 ? "success" : "successes"}`
    : total === null
      ? needed === null && hit === null && times > 1 && `×${times}`
      : wayTo(total, faces, modifiers, times);
  const needs = `needs ${needed}${roll.under ? " or less" : ""}`;
  const summary = html(
    "summary",
    {},
    html("span", {}, roller ?? isolated(titled(label))),
    shown,
    faces.length > shown.length && "…",
    drawGmsSay(modifiers),
    html("span", {}, [sum, needed !== null && needs].filter(Boolean).join(", ")),
    hit !== null && !success && html("b", { class: hit ? "hit" : "miss" }, hit ? "✓ success" : "✗ failure"),
  );
  const lines = [
    line(`${faces.length > 1 ? faces.length : ""}d${sides}`, faces.join(", ")),
    ...modifiers.map((modifier) => drawModifier(modifier, ruleSet)),
    total !== null && line(success ? "Successes" : "Total", total, "total"),
    ...drawNeeded(roll, ruleSet, roll.under ? "Total needed, at most" : "Total needed"),
    chance && line("Chance beforehand", percent(chance)),
  ];
  const arithmetic = html("ul", { class: "arithmetic" }, lines);
  return html(
    "details",
    { class: "roll" },
    summary,
    arithmetic,
    note && html("p", { class: "soft" }, note),
    check && faces.length > 0 && button("Check this roll", check, { class: "quiet small check-roll" }),
  );
}

/**
 * The GM's one-off modifier, which shows even where a closed sheet hides the rest of the sum.
 * @param {MarkedModifier[]} modifiers
 */
function drawGmsSay(modifiers) {
  const own = modifiers.find(({ gm }) => gm);
  const title = "The GM's modifier, for this roll alone";
  return own && html("span", { class: "tag ruling", title }, `GM's ${signed(own.value)}`);
}

/**
 * How dice came to their total, as briefly as is still true.
 * @param {number} total
 * @param {number[]} faces
 * @param {MarkedModifier[]} modifiers The GM's has a mark of its own, and is left out of the words.
 * @param {number} times The multiplier of a critical hit.
 */
function wayTo(total, faces, modifiers, times) {
  const shown = faces.reduce((sum, face) => sum + face, 0);
  const added = modifiers.reduce((sum, { value }) => sum + value, 0);
  const usual = added - (modifiers.find(({ gm }) => gm)?.value ?? 0);
  if (times > 1 && (shown + added) * times === total)
    return `${usual === 0 ? "" : `${signed(usual)}, `}×${times} = ${total}`;
  if (shown + added !== total) return `→ ${total}`;
  if (faces.length === 0) return `= ${total}`;
  if (usual !== 0) return `${signed(usual)} = ${total}`;
  return (faces.length > 1 || added !== 0) && `= ${total}`;
}

/**
 * The number to reach, after the terms that make it up.
 * @param {{needed?: number | null, needs?: Modifier[]}} target
 * @param {RuleSet | null} ruleSet
 */
export function drawNeeded({ needed = null, needs = [] }, ruleSet, name = "Needed") {
  if (needed === null) return [];
  const terms = needs.map((term, index) => drawModifier(term, ruleSet, index > 0));
  return [...terms, line(name, needed, terms.length > 0 ? "total" : undefined)];
}

/**
 * One line of arithmetic.
 * @param {string} name
 * @param {string | number} value
 * @param {string} [look]
 */
export function line(name, value, look) {
  return html("li", { class: classes("sum-line", look) }, html("span", {}, name), html("b", {}, value));
}

/**
 * A modifier, which opens into the rule behind it.
 * @param {Modifier} modifier
 * @param {RuleSet | null} ruleSet
 * @param {boolean} [added] False for the first term of a sum, which needs no plus.
 */
export function drawModifier({ name, value, rule, ruling }, ruleSet, added = true) {
  if (!rule) return line(titled(name), signed(value));
  const marks = [tag(rule), ruling && html("span", { class: "tag ruling" }, "ruling")];
  const summary = html(
    "summary",
    { class: "sum-line" },
    html("span", {}, isolated(titled(name)), marks),
    html("b", {}, added || value < 0 ? signed(value) : value),
  );
  const about = [
    ruleSet?.glossary[rule] ?? `Rule ${rule}.`,
    ruling && " This figure rests on a ruling, not on the rule text.",
  ];
  return html("li", {}, html("details", {}, summary, html("p", { class: "soft" }, about)));
}
