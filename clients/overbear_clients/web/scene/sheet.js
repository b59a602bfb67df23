/**
 * @import { Combatant, Effect, View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Description, FormField } from "../ui/description.js"
 * @typedef {Effect & {ac?: number, save?: number, helpless?: boolean, wakes?: boolean, turns?: number}} FullEffect
 */
import { loadedPicture } from "../boards/pictures.js";
import { healthText, portrait } from "../boards/token.js";
import { classes, html, isolated } from "../ui/dom.js";
import { fieldText, termsOf } from "../ui/field-text.js";
import { counted, signed, titled } from "../ui/words.js";
import { conditionTags } from "./combatants.js";

/** Fields that the card's heading or the board already shows. */
const SHOWN_ELSEWHERE = new Set(["id", "name", "side", "hp", "max_hp", "hidden", "open", "at", "engaged"]);
/** The characters that fit one cell, which a routine such as 1d3/1d3/1d6 does not. */
const CELL_LENGTH = 8;

/**
 * The selected combatant: a heading, which unfolds into his sheet where the reader may see it.
 * @param {Combatant} combatant
 * @param {View} view
 * @param {Description | null} ruleSet
 * @param {(combatant: Combatant) => string} [figure]
 * @param {(combatant: Combatant) => Child} [tools] What the reader can do to the sheet.
 */
export function drawSheet(combatant, view, ruleSet, figure, tools) {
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
  const drawn = [...(ruleSet?.sheet ?? []), ...(ruleSet?.extras ?? [])]
    .filter(({ name }) => isWorthShowing(name, combatant))
    .map((field) => drawField(field, combatant[field.name]));
  const entries = [":not(.line)", ".line:not(.note)", ".note"].flatMap((look) =>
    drawn.filter((each) => each.matches(look)),
  );
  const effects = (combatant.effects ?? []).map((effect) =>
    drawLine(isolated(effect.name), effectText(effect, view.round), "effect"),
  );
  const picture = combatant.image && loadedPicture(combatant.image, "small");
  const closed = html("p", { class: "soft" }, "The GM keeps this sheet closed.");
  return html(
    "details",
    {},
    html("summary", {}, heading),
    combatant.hp === undefined ? closed : html("dl", {}, entries, effects),
    picture && html("img", { class: "sheet-picture", src: picture.href, alt: `Portrait of ${combatant.name}` }),
    tools?.(combatant),
  );
}

/**
 * @param {string} field
 * @param {Combatant} combatant
 */
function isWorthShowing(field, combatant) {
  // A routine spells out its attacks, and the figure beside it would contradict it.
  if (field === "attacks" && /\d\s*\/\s*\d/.test(combatant.damage)) return false;
  return !SHOWN_ELSEWHERE.has(field) && (combatant[field] ?? false) !== false;
}

/**
 * A figure takes a cell. A group, a note and each row of a table take a line.
 * @param {FormField} field
 * @param {any} value
 */
function drawField(field, value) {
  const { label, kind, fields = [], multiline } = field;
  if (kind === "table") {
    const rows = value.map((/** @type {Record<string, any>} */ row) =>
      html(
        "dd",
        { class: classes(row.uses === 0 && "spent") },
        html("b", {}, isolated(row.name)),
        " ",
        termsOf(fields, row).join(" · "),
      ),
    );
    return html("div", { class: "line rows" }, html("dt", {}, label), rows);
  }
  if (multiline) return drawLine(label, value, "note");
  const text = typeof value === "object" ? fieldText(field, value) : valueText(value);
  if (kind === "group" && typeof value === "object") return drawLine(label, text);
  const look = text.length > CELL_LENGTH ? "double" : null;
  return html("div", { class: look }, html("dt", {}, label), html("dd", {}, text));
}

/**
 * @param {Node | string} term
 * @param {string} text
 * @param {string} [look]
 */
function drawLine(term, text, look) {
  return html("div", { class: classes("line", look) }, html("dt", {}, term), html("dd", { dir: "auto" }, text));
}

/**
 * What an effect does, and for how long.
 * @param {FullEffect} effect
 * @param {number} round
 */
function effectText(effect, round) {
  const { hit, damage, ac, save, helpless, wakes } = effect;
  const terms = [
    helpless && "helpless",
    hit && `${signed(hit)} to hit`,
    damage && `${signed(damage)} damage`,
    ac && `AC ${Math.abs(ac)} ${ac > 0 ? "better" : "worse"}`,
    save && `${signed(save)} to saves`,
    timeLeft(effect, round) ?? (!wakes && "until taken off"),
    wakes && "damage ends it",
  ];
  return terms.filter(Boolean).join(" · ");
}

/**
 * @param {FullEffect} effect
 * @param {number} round
 */
function timeLeft({ until, turns }, round) {
  if (turns !== undefined) return turns === 0 ? "ends with this turn" : `${counted(turns, "turn")} to come`;
  if (until === null) return null;
  // Before the start, the first round is still to come.
  const left = until - Math.max(round, 1) + 1;
  return left === 1 ? "ends with this round" : `${counted(left, "round")} left, counting this one`;
}

/** @param {unknown} value */
export function valueText(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string" && /^[a-z_]+$/.test(value)) return titled(value);
  return String(value ?? "");
}
