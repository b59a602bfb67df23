/**
 * The values of a form in words, for a folded row or a sheet.
 *
 * @import { FormField } from "./description.js"
 */
import { isSet } from "./description.js";
import { counted, isolatedText, signed, titled } from "./words.js";

/** @type {Map<string, (count: number) => string>} Figures that read better before their noun. */
const COUNTS = new Map([
  ["rounds", (count) => counted(count, "round")],
  ["turns", (count) => counted(count, "turn")],
  ["uses", (count) => (count === 0 ? "no uses left" : `${counted(count, "use")} left`)],
  ["hit", (count) => `${signed(count)} to hit`],
  ["magic", signed],
]);

/**
 * One field's value, such as "3/6/9" or "paralysed (helpless, 3 rounds), save against petrification".
 * @param {FormField} field
 * @param {any} value
 * @returns {string}
 */
export function fieldText(field, value) {
  if (Array.isArray(value)) return value.map((entry) => entry ?? "?").join(field.entries ? "/" : ", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object") return field.kind === "choice" ? titled(`${value}`) : `${value}`;
  const members = field.fields ?? [];
  if (field.single) {
    return members.map((each) => `${inSentence(each.label)} ${value[each.name] ?? each.default}`).join(", ");
  }
  const terms = termsOf(members, value).join(", ");
  return value.name ? `${isolatedText(value.name)}${terms && ` (${terms})`}` : terms;
}

/**
 * A phrase for each member of a row or a group that is set, its name aside.
 * @param {readonly FormField[]} fields
 * @param {Record<string, any>} values
 * @returns {string[]}
 */
export function termsOf(fields, values) {
  return fields
    .filter((field) => field.name !== "name" && isSet(field, values[field.name]))
    .map((field) => termOf(field, values[field.name]));
}

/**
 * A label as it is written in the middle of a sentence. "AC bonus" keeps its capitals.
 * @param {string} label
 */
export function inSentence(label) {
  return label.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
}

/**
 * @param {FormField} field
 * @param {any} value
 */
function termOf(field, value) {
  const label = inSentence(field.label);
  const count = COUNTS.get(field.name);
  if (typeof value === "number") return count?.(value) ?? `${label} ${(field.min ?? 0) < 0 ? signed(value) : value}`;
  if (value === true) return label;
  if (field.kind === "group") return value.name ? fieldText(field, value) : `${label}: ${fieldText(field, value)}`;
  return `${label} ${field.kind === "choice" ? inSentence(titled(value)) : fieldText(field, value)}`;
}
