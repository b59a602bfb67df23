/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Field, RuleSet } from "../protocol.js"
 */
import { valueText } from "../scene/sheet.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { titled } from "../ui/words.js";

const MOST_LISTED = 12;
const ICON_CREDIT =
  "The creatures on tokens are by Lorc, Delapouite, Skoll, Caro Asercion, Carl Olsen and Faithtoken, " +
  "from game-icons.net, under CC BY 3.0 (creativecommons.org/licenses/by/3.0).";

/**
 * The game in a minute, with this fight's own figures, and then what its house rules change.
 * @param {FightStream} fight
 * @param {RuleSet | null} ruleSet
 */
export async function openRules(fight, ruleSet) {
  const houseRules = fight.view.house_rules;
  const changed = (ruleSet?.options ?? []).filter(({ name }) => name in houseRules);
  const brief = html("div", {}, html("p", { class: "soft" }, "Asking the server…"));
  const content = [
    html("p", {}, ruleSet?.about),
    html("h3", {}, "The rules in brief"),
    brief,
    html("h3", {}, "House rules"),
    changed.length > 0
      ? html(
          "ul",
          { class: "stack" },
          changed.map((option) => drawHouseRule(option, houseRules[option.name])),
        )
      : html("p", { class: "soft" }, "None: this fight uses the standard rules."),
    html("small", { class: "soft" }, ICON_CREDIT),
  ];
  // It can be scrolled, so the keyboard must be able to reach it.
  const page = html("section", { class: "stack", tabindex: 0, "aria-label": "The rules" }, content);
  openDialog(ruleSet?.title ?? "Rules", page, { wide: true });
  try {
    /** @type {{title: string, text: string}[]} */
    const topics = (await fight.request("brief")).brief;
    const drawn = topics.map(({ title, text }) => html("li", {}, html("b", {}, `${title}. `), text));
    render(brief, html("ul", { class: "stack" }, drawn));
  } catch (error) {
    render(brief, html("p", { class: "problem" }, reasonOf(error)));
  }
}

/**
 * @param {Field} option
 * @param {any} value
 */
function drawHouseRule({ label, kind, default: standard }, value) {
  if (kind === "table") return html("li", {}, html("b", {}, label), drawTable([value].flat()));
  const isUnusual = kind !== "list" && value !== standard;
  const usual = isUnusual && html("span", { class: "soft" }, ` (usually ${valueText(standard)})`);
  return html("li", {}, html("b", {}, `${label}: `), kind === "list" ? listText(value) : valueText(value), usual);
}

/** @param {unknown[]} items */
function listText(items) {
  const more = items.length - MOST_LISTED;
  return `${items.slice(0, MOST_LISTED).join(", ") || "None"}${more > 0 ? ` and ${more} more` : ""}`;
}

/** @param {Record<string, unknown>[]} rows */
function drawTable(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const headings = columns.map((column) => html("th", { scope: "col" }, titled(column)));
  const cells = (/** @type {Record<string, unknown>} */ row) =>
    columns.map((column) => html("td", {}, isolated(valueText(row[column]))));
  const body = rows.map((row) => html("tr", {}, cells(row)));
  return html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, body));
}
