/**
 * A verdict, on the page.
 *
 * @import { Check, Remark, Verdict } from "./verdict.js"
 */
import { labelled } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { titled } from "../ui/words.js";

const MOST_LISTED = 500;
const RESULT_ICONS = { holds: "check", partly: "condition", "not checked": "minus" };
const KINDS = [
  ["typed dice", "Typed dice", "Physical dice. The log has only the roller's word for them."],
  ["GM edit", "GM edits", "Changes made by the GM's hand, and not by the rules."],
  ["undo", "Undos", "A move that is made again after an undo gets new dice."],
  ["extra draw", "Extra draws", "Rolls outside of any move. An open one changes the dice that come next."],
  ["new chain", "Fresh dice", "The dice were fixed afresh, as they are after an import or a restore."],
];

const COPIES = { gm: "the GM's copy", published: "a published copy", public: "a player's or spectator's copy" };

/** @param {Verdict} verdict */
export function drawFindings({ header, fault, checks, remarks }) {
  if (fault || !header) return [drawHeadline(false, "This log does not hold", fault?.message ?? "")];
  const copy = COPIES[header.copy];
  const receipt = html("input", { readonly: true, value: `${header.commits}:${header.head}`, class: "hash" });
  return [
    drawHeadline(true, "This log is sound", `Every check that could be made on ${copy} holds.`),
    html("ul", { class: "checks", "aria-label": "Checks" }, checks.map(drawCheck)),
    html("h3", {}, "Where a person had a hand in it"),
    html(
      "div",
      {},
      KINDS.map(([kind, title, about]) =>
        drawKind(
          title,
          about,
          remarks.filter((each) => each.kind === kind),
        ),
      ),
    ),
    labelled(
      "A receipt for this log",
      receipt,
      "Keep it, and no later copy can be cut short or rewritten unnoticed.",
    ),
  ];
}

/**
 * @param {boolean} sound
 * @param {string} title
 * @param {string} detail
 */
export function drawHeadline(sound, title, detail) {
  return html(
    "div",
    { class: `headline ${sound ? "sound" : "unsound"}`, role: sound ? "status" : "alert" },
    icon(sound ? "check" : "close"),
    html("div", {}, html("h2", {}, title), html("p", {}, detail)),
  );
}

/** @param {Check} check */
function drawCheck({ name, result, detail }) {
  return html(
    "li",
    { "data-result": result },
    icon(RESULT_ICONS[result]),
    html("p", {}, html("b", {}, titled(name === "chain" ? "history" : name)), " ", html("span", { class: "tag" }, result)),
    html("p", { class: "soft" }, detail),
  );
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Remark[]} remarks
 */
function drawKind(title, about, remarks) {
  const heading = [html("b", {}, title), html("span", { class: "tag" }, remarks.length || "none")];
  if (remarks.length === 0) return html("p", { class: "remarks" }, heading);
  const more = remarks.length - MOST_LISTED;
  return html(
    "details",
    { class: "remarks" },
    html("summary", {}, heading),
    html("p", { class: "soft" }, about),
    html("ol", {}, remarks.slice(0, MOST_LISTED).map(drawRemark)),
    more > 0 && html("p", { class: "soft" }, `And ${more} more, which “overbear audit” lists.`),
  );
}

/** @param {Remark} remark */
function drawRemark({ seq, time, who, text, round }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return html(
    "li",
    {},
    html("small", {}, `${round ? `Round ${round}` : "Set-up"} · commit ${seq} · ${when} · `, isolated(who)),
    html("p", {}, isolated(text)),
  );
}
