/** @import { Odds, RuleSet } from "../protocol.js" */
import { drawModifier, drawNeeded, line } from "../scene/roll.js";
import { html, svg } from "../ui/dom.js";
import { percent, signed, valueOf } from "../ui/words.js";

/** A large pool's exact chance has more digits than a line can hold. */
const LONGEST_INLINE_FRACTION = 13;

/**
 * The exact odds of the proposed move: one line, which opens into its modifiers and outcomes.
 * @param {Odds} odds
 * @param {RuleSet | null} ruleSet
 */
export function drawOdds(odds, ruleSet) {
  const { chance, label, modifiers = [], needed, needs, outcomes = [], success } = odds;
  if (chance === "1/1" && modifiers.length === 0 && outcomes.length === 0) return null;
  const added = modifiers.reduce((sum, { value }) => sum + value, 0);
  const inline = chance !== null && chance.length <= LONGEST_INLINE_FRACTION;
  const headline =
    chance === null ? "Odds unknown: a sheet is closed" : `${label || "Odds"}: ${percent(chance)}`;
  return html(
    "details",
    { class: "odds" },
    html("summary", {}, headline, inline && ` (${chance})`),
    html(
      "div",
      { class: "stack" },
      html(
        "ul",
        { class: "arithmetic" },
        modifiers.map((modifier) => drawModifier(modifier, ruleSet)),
        chance !== null &&
          modifiers.length > 1 &&
          (success ? line("Dice rolled", added, "total") : line("Added to the roll", signed(added), "total")),
        drawNeeded({ needed, needs }, ruleSet, success ? "Dice against" : undefined),
        chance !== null && !inline && line("Exactly", chance),
      ),
      outcomes.map(drawDistribution),
    ),
  );
}

/** @param {NonNullable<Odds["outcomes"]>[number]} outcome */
function drawDistribution({ label, chances }) {
  const tallest = Math.max(...chances.map(([, chance]) => valueOf(chance))) || 1;
  const columns = chances.map(([value, chance]) => {
    const height = Math.max(2, (100 * valueOf(chance)) / tallest);
    const bar = svg("rect", { y: `${100 - height}%`, width: "100%", height: `${height}%`, rx: 2 });
    return html(
      "li",
      { title: chance },
      html("b", {}, value),
      svg("svg", { "aria-hidden": true }, bar),
      html("span", {}, percent(chance)),
    );
  });
  return html(
    "figure",
    { class: "distribution" },
    html("figcaption", { class: "eyebrow" }, label),
    html("ul", {}, columns),
  );
}
