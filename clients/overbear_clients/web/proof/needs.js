/**
 * What each roll came to and what it needed, as far as the copy shows.
 *
 * @import { Roll, StoryLine } from "../audit/fields.js"
 * @import { View } from "../protocol.js"
 */
import { successes } from "../audit/arithmetic.js";
import { rollsOf } from "../audit/shown-checker.js";
import { counted, listed } from "../audit/wording.js";
import { percent, titled } from "../ui/words.js";

/**
 * A sentence for each roll.
 * @param {StoryLine[]} lines
 * @param {View} view
 */
export function needsOf(lines, view) {
  return rollsOf(lines)
    .filter(({ roll }) => roll.faces.length > 0)
    .map(({ line, roll }) => {
      const roller = view.combatants[roll.of[0]]?.name ?? line.speaker ?? sideOf(line);
      const name = roller ? `${titled(roll.label)}, for ${roller}` : titled(roll.label);
      return `${name}: ${roll.success === undefined ? ofSum(roll) : ofPool(line, roll)}`;
    });
}

/** @param {StoryLine & {side?: string}} line */
function sideOf({ type, side }) {
  return type === "InitiativeRolled" ? side : undefined;
}

/** @param {Roll & {chance?: string}} roll */
function ofSum({ sides, faces, total, needed, hit, under, chance, note }) {
  const dice = `${listed(faces.map(String))} on ${faces.length > 1 ? faces.length : "a "}d${sides}`;
  const outcome = hit ? "a success" : "a failure";
  if (total === undefined && hit === undefined) return `${dice}.`;
  if (total === undefined) {
    return `${dice}, told as ${outcome}. What it needed rests on a closed sheet, so that cannot be checked here.`;
  }
  const came = faces.length === 1 && faces[0] === total ? dice : `${dice}, which came to ${total}`;
  if (needed === undefined) return `${came}.${hit === undefined ? "" : ` It is told as ${outcome}.`}`;
  const odds = chance ? ` (a chance of ${percent(chance)})` : "";
  const end = hit === undefined ? "" : `: ${outcome}`;
  return `${came}. It needed ${needed} or ${under ? "less" : "more"}${odds}${end}.${note ? ` ${note}` : ""}`;
}

/**
 * @param {StoryLine} line
 * @param {Roll} roll
 */
function ofPool({ rolls }, roll) {
  const { faces, sides, success, total, hit } = roll;
  const others = rolls.filter((each) => each.success !== undefined && each !== roll);
  const against = others.length === 1 ? ` It needed more than ${successes(others[0])}:` : " It is told as";
  return [
    `${counted(successes(roll), "success", "successes")} on ${faces.length}d${sides}, each a ${success} or more.`,
    hit !== undefined && `${against} ${hit ? "a success" : "a failure"}.`,
    total === undefined && " How many dice were due rests on a closed sheet, so that cannot be checked here.",
  ]
    .filter(Boolean)
    .join("");
}
