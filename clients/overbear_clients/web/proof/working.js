/**
 * The arithmetic behind a roll, step by step, for whoever wants to do it again by hand.
 *
 * @import { Reckoning } from "../audit/dice-checker.js"
 * @import { Roll } from "../audit/fields.js"
 * @import { Findings } from "./examination.js"
 * @import { Child } from "../ui/dom.js"
 */
import { sha256 } from "../audit/sha256.js";
import { rollsOf } from "../audit/shown-checker.js";
import { html, isolated } from "../ui/dom.js";
import { signed, titled } from "../ui/words.js";

const MOST_DICE = 40;

/**
 * Null where there is none to show.
 * @param {Findings} findings
 */
export function drawWorking(findings) {
  const steps = [drawPromise(findings), drawWitnesses(findings), ...findings.reckonings.map(drawDice), drawSums(findings)];
  if (!steps.some(Boolean)) return null;
  const about = html("p", { class: "soft" }, "H is SHA-256: quick to work out, and beyond anyone to work backwards.");
  return html("details", {}, html("summary", {}, "The working"), about, html("ol", { class: "working" }, steps));
}

/**
 * @param {string} title
 * @param {string} about
 * @param {[name: string, value: string][]} figures
 * @param {Child} [after]
 */
function step(title, about, figures, after) {
  const rows = figures.flatMap(([name, value]) => [html("dt", {}, isolated(name)), html("dd", {}, value)]);
  return html("li", {}, html("h4", {}, title), html("p", {}, about), html("dl", {}, rows), after);
}

/** @param {Findings} findings */
function drawPromise({ open: { draw }, pledgedAt }) {
  if (!draw) return null;
  const when = pledgedAt === 1 ? "When the fight was made" : "When the fight was imported or restored";
  return step(
    "The server's part was fixed beforehand",
    `${when}, the server promised a chain of hashes. Each roll shows the next link, whose hash must be the one already in the log.`,
    [
      [`Link ${draw.number}`, draw.link],
      ["H of it, as promised", sha256(draw.link)],
    ],
  );
}

/** @param {Findings} findings */
function drawWitnesses({ open: { witnessed }, witnesses }) {
  if (!witnessed) return null;
  /** @type {[string, string][]} */
  const answers = witnesses.flatMap(({ name, pledge, answer, isReader }) => [
    [`${titled(name)}${isReader ? " (this browser)" : ""} pledged`, pledge],
    ["and answered", answer ?? "not heard"],
  ]);
  return step(
    "The witnesses added theirs",
    "Each had pledged the hash of a secret. He was shown a digest of the move and of all the pledges, and only then answered with the secret itself.",
    [["Digest", witnessed.digest], ...answers],
  );
}

/** @param {Reckoning} reckoning */
function drawDice({ seed, dice, isSecret, stirred }) {
  /** @type {[string, string][]} */
  const mixing = stirred ? [["The running hash so far, the digest and the answers", stirred], ["H of that", sha256(stirred)]] : [];
  /** @type {[string, string][]} */
  const faces = dice.slice(0, MOST_DICE).map(([sides, face], index) => [
    `Die ${index}, a d${sides}`,
    `${sha256(`${seed}|${index}`)} mod ${sides} = ${face - 1}, so it shows ${face}`,
  ]);
  const ending = isSecret
    ? "a secret that the server promised at the start and showed at the finish"
    : "the link, and a running hash of the players' moves and all the witnesses' answers so far";
  return step(
    isSecret ? "The secret dice" : "The dice",
    `The seed ends with ${ending}. Die number i shows H("seed|i") modulo its sides, plus 1.`,
    [...mixing, ["Seed", seed], ...faces],
    dice.length > MOST_DICE && html("p", { class: "soft" }, `The other ${dice.length - MOST_DICE} were checked too.`),
  );
}

/** @param {Findings} findings */
function drawSums({ lines }) {
  const rolls = rollsOf(lines)
    .map(({ roll }) => roll)
    .filter(({ faces, total, needed }) => faces.length > 0 && total !== undefined && (total !== faces[0] || needed));
  if (rolls.length === 0) return null;
  return step(
    "The sums",
    "Each total follows from its dice and modifiers.",
    rolls.map((roll) => [titled(roll.label), sumOf(roll)]),
  );
}

/** @param {Roll} roll */
function sumOf({ faces, modifiers, total, needed, needs, success, note }) {
  const terms = (/** @type {Roll["modifiers"]} */ some) => some.map(({ name, value }) => `${signed(value)} (${name})`);
  if (success !== undefined) {
    return `${terms(modifiers).join(" ")} = ${faces.length} dice: ${faces.join(", ")}. At ${success} or more: ${total}`;
  }
  const added = modifiers.reduce((sum, { value }) => sum + value, faces.reduce((sum, face) => sum + face));
  const damage = added === total ? "" : `, which as damage is ${total}${note ? ` (${note})` : ""}`;
  const target = needed === undefined ? "" : `; needed ${[...terms(needs), needs.length > 0 ? "=" : [], needed].flat().join(" ")}`;
  return `${[faces.join(" + "), ...terms(modifiers)].join(" ")} = ${added}${damage}${target}`;
}
