/**
 * The evidence that a verdict rests on, with its dates.
 *
 * @import { Dispute } from "../evidence/receipts.js"
 * @import { Evidence } from "./evidence.js"
 * @import { HeldReceipt } from "./verdict.js"
 */
import { DISPUTES, dateOf } from "../evidence/words.js";
import { html } from "../ui/dom.js";
import { isFresh } from "./evidence.js";
import { counted } from "./wording.js";

/** @param {Evidence[]} evidence */
export function drawHeldAgainst(evidence) {
  const receipts = evidence.flatMap((each) => each.receipts).sort((one, other) => (one.time ?? 0) - (other.time ?? 0));
  const answers = evidence.reduce((count, each) => count + each.answers.length, 0);
  if (receipts.length + answers === 0) return null;
  const aged = receipts.filter((each) => !isFresh(each));
  const latest = aged.at(-1);
  const lines = [
    latest && `${counted(aged.length, "receipt")}${aged.length > 1 ? ", the latest" : ""} ${told(latest)}.`,
    aged.length < receipts.length &&
      "What was seen in the last five minutes. That can show a log to be false, but is too new to prove it true.",
    answers > 0 && `${counted(answers, "answer")} given as a witness of the dice.`,
  ];
  return html(
    "section",
    { class: "verdict-part", "aria-label": "Held against" },
    html("h3", {}, "Held against"),
    lines.map((line) => line && html("p", {}, line)),
  );
}

/**
 * One paragraph for each kind, with the latest of that kind.
 * @param {Dispute[]} disputes
 */
export function drawDisputes(disputes) {
  const seqOf = (/** @type {Dispute} */ each) => (each.kind === "rewritten" ? each.receipt : each.answer).seq;
  const inOrder = [...disputes].sort((one, other) => seqOf(one) - seqOf(other));
  return [...new Map(inOrder.map((each) => [each.kind, each])).values()].map((dispute) => {
    const proof =
      dispute.kind === "rewritten"
        ? `It has a receipt ${told(dispute.receipt)}.`
        : `It answered for commit ${dispute.answer.seq} on ${dateOf(dispute.answer.time)}.`;
    return html("p", { class: "problem" }, `${DISPUTES[dispute.kind]} ${proof}`);
  });
}

/** @param {HeldReceipt} receipt */
function told({ seq, time }) {
  return `${seq ? `for commit ${seq}, ` : ""}${time ? `taken on ${dateOf(time)}` : "undated"}`;
}
