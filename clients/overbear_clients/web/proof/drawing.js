/**
 * One roll's proof, on its own page or in a dialog of the .html export.
 *
 * @import { RuleSet } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Examination } from "./examination.js"
 * @import { Judgement } from "./judgement.js"
 */
import { drawFindings, drawPart } from "../audit/findings.js";
import { dateOf } from "../evidence/words.js";
import { Storyteller } from "../scene/story.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Circumstances } from "./circumstances.js";
import { judge, overruled } from "./judgement.js";
import { needsOf } from "./needs.js";
import { drawWorking } from "./working.js";

const ICONS = { proved: "check", conditional: "check", unproved: "minus", failed: "close" };

/**
 * @param {Examination} examination
 * @param {RuleSet | null} ruleSet
 * @param {Child} [tools] They go with the whole log's audit.
 * @returns {[summary: HTMLElement, details: HTMLElement]}
 */
export function drawProof(examination, ruleSet, tools) {
  const { verdict, moment, findings } = examination;
  const judgement = judge(examination);
  const around = moment && findings && judgement.standing !== "failed" ? new Circumstances(examination, moment, findings) : null;
  const summary = html(
    "div",
    { class: "proof-summary stack" },
    moment && drawEntry(moment, findings?.rounds[examination.seq], around?.isUndone ?? false, ruleSet),
    drawJudgement(overruled(judgement, around?.objection()), around?.reservations() ?? []),
  );
  const needs = around && moment && findings ? needsOf(findings.lines, moment.view) : [];
  const details = html(
    "div",
    { class: "proof-details stack" },
    needs.length > 0 && drawPart("What was rolled, and what it needed", "die", needs),
    around && drawPart("Before and after it", "eye", around.surroundings()),
    around && drawPart("What this cannot show", "minus", around.limits()),
    around && findings && drawWorking(findings),
    html("details", {}, html("summary", {}, "The whole log's audit"), html("div", { class: "stack" }, drawFindings(verdict), tools)),
  );
  return [summary, details];
}

/**
 * The roll's line, as the table's log had it.
 * @param {NonNullable<Examination["moment"]>} moment
 * @param {number | undefined} round
 * @param {boolean} isUndone
 * @param {RuleSet | null} ruleSet
 */
function drawEntry({ update, view }, round, isUndone, ruleSet) {
  const events = update.events.filter(({ type }) => type !== "TurnStarted");
  const when = [round !== undefined && (round ? `Round ${round}` : "Before the fight"), dateOf(update.time)];
  return html(
    "section",
    { "aria-label": "The roll" },
    html("p", { class: "eyebrow" }, when.filter(Boolean).join(" · ")),
    events.length > 0 && html("ol", {}, new Storyteller(view, ruleSet).entry({ ...update, events }, isUndone)),
  );
}

/**
 * @param {Judgement} judgement
 * @param {string[]} reservations
 */
function drawJudgement({ standing, title, reasons }, reservations) {
  const paragraph = (/** @type {string} */ text) => html("p", {}, isolated(text));
  return html(
    "section",
    {
      class: "judgement",
      "data-standing": standing,
      role: standing === "failed" ? "alert" : "status",
      "aria-label": "Verdict",
    },
    html("h2", {}, icon(reservations.length > 0 ? "eye" : ICONS[standing]), title),
    reservations.length > 0 &&
      html("div", { class: "caution reservations" }, html("b", {}, "Mind this:"), reservations.map(paragraph)),
    reasons.map(paragraph),
  );
}
