/**
 * A verdict, on the page.
 *
 * @import { Verdict } from "./verdict.js"
 */
import { labelled } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const LISTED_AT_ONCE = 12;
const MOST_LISTED = 2000;
/** @type {Record<string, string>} */
export const COPIES = {
  gm: "the GM's copy",
  published: "the GM's copy, with the whispers of others sealed",
  public: "a player's or spectator's copy",
};

/**
 * @param {Verdict} verdict
 * @param {Element | null} [evidence] What it was held against.
 */
export function drawFindings(verdict, evidence) {
  const { header, fault, summary } = verdict;
  if (fault || !header) return [drawHeadline(false, "NOT SOUND.", fault?.inFull ?? ""), evidence];
  return [
    drawHeadline(true, summary, `It is ${COPIES[header.copy]}.`),
    ...drawParts(verdict),
    evidence,
    drawReceipt(header.commits, header.head),
  ];
}

/** @param {Pick<Verdict, "proved" | "not_proved" | "worth_a_look">} verdict */
export function drawParts({ proved, not_proved, worth_a_look }) {
  return [
    drawPart("Proved", "check", proved),
    drawPart("Not proved", "minus", not_proved),
    drawPart("Worth a look", "eye", worth_a_look),
  ];
}

/**
 * @param {number} seq
 * @param {string} hash
 */
export function drawReceipt(seq, hash) {
  const receipt = html("input", { readonly: true, value: `${seq}:${hash}`, class: "hash" });
  return labelled("A receipt, to hold later copies against", receipt, "It is worth as much as it is old.");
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
    html("div", {}, html("h2", {}, title), " ", html("p", {}, detail)),
  );
}

/**
 * @param {string} title
 * @param {string} mark Its icon.
 * @param {string[]} sentences
 */
export function drawPart(title, mark, sentences) {
  const list = (/** @type {string[]} */ some) =>
    html("ul", {}, some.map((text) => html("li", {}, icon(mark), html("p", {}, isolated(text)))));
  const rest = sentences.slice(LISTED_AT_ONCE, MOST_LISTED);
  const unlisted = sentences.length - MOST_LISTED;
  return html(
    "section",
    { class: "verdict-part", "data-mark": mark, "aria-label": title },
    html("h3", {}, title),
    sentences.length > 0 ? list(sentences.slice(0, LISTED_AT_ONCE)) : html("p", {}, "Nothing, in what this copy shows."),
    rest.length > 0 && html("details", {}, html("summary", {}, `${sentences.length - LISTED_AT_ONCE} more`), list(rest)),
    unlisted > 0 && html("p", { class: "soft" }, `“overbear audit” lists the last ${unlisted} too.`),
  );
}
