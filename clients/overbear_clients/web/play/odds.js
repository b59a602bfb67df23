/**
 * @import { WholeOdds } from "../boards/aims.js"
 * @import { Odds, RuleSet } from "../protocol.js"
 */
import { drawModifier, drawNeeded, line } from "../scene/roll.js";
import { html, isolated, svg } from "../ui/dom.js";
import { percent, signed, valueOf } from "../ui/words.js";

/** A large pool's exact chance has more digits than anyone would read. */
const LONGEST_FRACTION = 7;
/** Chained criticals have a long tail of chances below this, which would bury the rest of a chart. */
const LEAST_CHARTED = 0.0005;

/**
 * The odds of the proposed move: one line, which opens into its arithmetic and outcomes.
 * @param {WholeOdds} odds
 * @param {RuleSet | null} ruleSet
 */
export function drawOdds(odds, ruleSet) {
  const { chance, label, modifiers = [], outcomes = [], results = [], die } = odds;
  if (chance === "1/1" && modifiers.length === 0 && outcomes.length + results.length === 0) return null;
  const caught = odds.preview?.caught?.length;
  const meaning = caught ? ` to take full effect${caught > 1 ? " on someone" : ""}` : "";
  const headline =
    chance === null ? "Odds unknown: a sheet is closed" : `${label || "Odds"}: ${percent(chance)}${meaning}`;
  const readable = chance !== null && chance !== "1/1" && chance.length <= LONGEST_FRACTION;
  return html(
    "details",
    { class: "odds" },
    html("summary", {}, headline, die && ` · needs ${facesThatSucceed(die)} on the d${die.sides}`),
    html(
      "div",
      { class: "stack" },
      html(
        "ul",
        { class: "arithmetic" },
        die ? drawWayToFace(odds, die, ruleSet) : drawBothSides(odds, ruleSet),
        readable && line("Chance", chance.replace("/", " in ")),
      ),
      results.length > 0 &&
        html(
          "ul",
          { class: "results", "aria-label": "What may follow" },
          results.map((result) => html("li", {}, html("b", {}, percent(result.chance)), " ", isolated(result.text))),
        ),
      outcomes.map(drawDistribution),
      odds.note && html("p", { class: "soft" }, odds.note),
    ),
  );
}

/**
 * One column that adds up, from the figure to reach down to the face that the die must show.
 * @param {Odds} odds
 * @param {NonNullable<Odds["die"]>} die
 * @param {RuleSet | null} ruleSet
 */
function drawWayToFace({ modifiers = [], needs = [], needed }, die, ruleSet) {
  // Whatever is added to the roll comes off the face needed.
  const eased = modifiers.map((modifier) => ({
    ...modifier,
    name: modifier.value ? `${modifier.name}: ${signed(modifier.value)} to the roll` : modifier.name,
    value: -modifier.value,
  }));
  const shortfall = eased.reduce((sum, { value }) => sum + value, needed ?? 0);
  return [
    ...[...needs, ...eased].map((term, index) => drawModifier(term, ruleSet, index > 0)),
    line(`Needed on the d${die.sides}`, shortfall < 0 ? signed(shortfall) : shortfall, "total"),
    die.note && line(die.note, facesThatSucceed(die)),
  ];
}

/**
 * A contest, or as much of a roll as a closed sheet leaves in sight.
 * @param {Odds} odds
 * @param {RuleSet | null} ruleSet
 */
function drawBothSides({ chance, modifiers = [], needed, needs, success }, ruleSet) {
  const added = modifiers.reduce((sum, { value }) => sum + value, 0);
  return [
    ...modifiers.map((modifier) => drawModifier(modifier, ruleSet)),
    chance !== null &&
      modifiers.length > 0 &&
      (success ? line("Dice rolled", added, "total") : line("Added to the roll", signed(added), "total")),
    ...drawNeeded({ needed, needs }, ruleSet, success ? "Dice against" : undefined),
  ];
}

/** @param {NonNullable<Odds["die"]>} die */
function facesThatSucceed({ sides, face, under }) {
  if (under ? face >= sides : face <= 1) return "anything";
  if (face > sides) return `more than ${sides}`;
  if (face === (under ? 1 : sides)) return `a ${face}`;
  return `${face} or ${under ? "less" : "more"}`;
}

/** @param {NonNullable<Odds["outcomes"]>[number]} outcome */
function drawDistribution({ label, chances: all }) {
  const chances = all.slice(0, all.findLastIndex(([, chance]) => valueOf(chance) >= LEAST_CHARTED) + 1 || all.length);
  const tallest = Math.max(...chances.map(([, chance]) => valueOf(chance))) || 1;
  const columns = chances.map(([value, chance]) => {
    const height = Math.max(2, (100 * valueOf(chance)) / tallest);
    const bar = svg("rect", { y: `${100 - height}%`, width: "100%", height: `${height}%`, rx: 2 });
    return html(
      "li",
      {},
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
    chances.length < all.length && html("small", { class: "soft" }, `It can reach ${all.at(-1)?.[0]}, very rarely.`),
  );
}
