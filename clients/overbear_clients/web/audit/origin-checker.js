/**
 * Where a fork or an import came from, and whether that fight's log bears it out.
 *
 * @import { Origin } from "./fields.js"
 * @import { Views } from "./replay-checker.js"
 * @import { Finding, Notice, Remark, Verdict } from "./verdict.js"
 * @typedef {{origin: Origin, remark: Remark, isFork: boolean}} Descent One claim to go on from a moment of another
 *   fight, with the remark of the commit that makes it.
 * @typedef {{hash: string, views: Views}} Moment
 * @typedef {{verdict: Verdict, notices: Notice[], moment?: Moment}} Audit
 */
import { isObject } from "./shapes.js";
import { Fault, noticeOf, Unreadable } from "./verdict.js";
import { counted, lowered } from "./wording.js";

const NOT_CARRIED_OVER = ["seat", "offered"];

/**
 * @param {Descent[]} descents
 * @returns {Finding}
 */
export function unchecked(descents) {
  const claims = descents.map(({ isFork }) =>
    isFork ? "fork starts where its origin stood" : "import is its origin as that was played",
  );
  const lack = (/** @type {string} */ claim) =>
    `That this ${claim}, and what was done there. Audit the two logs together.`;
  return { notProved: [...new Set(claims)].map(lack) };
}

/**
 * Throws `Fault`, or `Unreadable` if the other log cannot tell.
 * @param {Descent} descent
 * @param {Views} first A fork's first views.
 * @param {Audit} other
 * @returns {Finding}
 */
export function checkOrigin({ origin, remark: { seq }, isFork }, first, { verdict, moment }) {
  const { fault, header, sealed } = verdict;
  if (fault) throw new Fault(seq, `comes from a log that is not sound (${fault.inFull.replace(/\.+$/, "")})`);
  if (header?.fight !== origin.fight) {
    throw new Unreadable("The second log is not of the fight that this one comes from.");
  }
  if (!moment) throw new Unreadable(`The origin's log stops short of its commit ${origin.seq}. Export it again.`);
  if (moment.hash !== origin.hash) throw new Fault(seq, "goes on from a moment that its origin never had");
  const isCompared = isFork && comparePositions(seq, first, moment.views);
  const isPartlySealed = sealed > 0 && header.copy === "public";
  return {
    proved: [
      `It goes on from commit ${origin.seq} of its origin, whose log is sound.`,
      isCompared && "Everyone whom these copies show starts as he stood there.",
    ],
    notProved: [
      isFork && !isCompared && "That everyone starts as he stood there. These copies do not show it.",
      isFork && isPartlySealed && `What happened in the origin's ${counted(sealed, "sealed commit")}.`,
    ],
  };
}

/**
 * An import holds its origin's commits already, up to the moment that it goes on from.
 * @param {Descent} descent
 * @param {Audit} other
 * @returns {Notice[]}
 */
export function noticesOfOrigin({ origin, remark, isFork }, other) {
  const notices = other.notices
    .filter(({ seq }) => isFork || seq > origin.seq)
    .map(({ text }) => ({ seq: remark.seq, text: `In the origin, ${lowered(text)}`, remarks: [] }));
  const leftBehind = other.verdict.commits - origin.seq;
  const text = `The origin went on for ${counted(leftBehind, "commit")} more, which this fight leaves out.`;
  return leftBehind ? [...notices, noticeOf([{ ...remark, text }])] : notices;
}

/**
 * False if the two copies have no sight in common. Throws `Fault`.
 * @param {number} seq
 * @param {Views} fork
 * @param {Views} origin
 */
function comparePositions(seq, fork, origin) {
  const isGiven = (/** @type {object | undefined} */ view) => Object.keys(view ?? {}).length > 0;
  const isOpen = [fork.public, origin.public].every((view) => isGiven(view) && !view.preparing);
  const pairs = [[fork.gm, origin.gm]];
  if (isOpen && !origin.public.settings.published) pairs.push([fork.public, origin.public]);
  const compared = pairs.filter((pair) => pair.every(isGiven));
  for (const [one, other] of compared) {
    const hasSamePeople = isEqual(Object.keys(one.combatants).sort(), Object.keys(other.combatants).sort());
    if (!hasSamePeople || !agree(one.combatants, other.combatants) || !agree(one.board, other.board)) {
      throw new Fault(seq, "starts from another position than its origin had");
    }
  }
  return compared.length > 0;
}

/**
 * Where both say something. Seats do not carry over, so a sheet may be open in only one.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
function agree(one, other) {
  if (!isObject(one) || !isObject(other)) return isEqual(one, other);
  const shared = Object.keys(one).filter((key) => key in other && !NOT_CARRIED_OVER.includes(key));
  return shared.every((key) => agree(one[key], other[key]));
}

/**
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function isEqual(one, other) {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, index) => isEqual(item, other[index]));
  }
  if (!isObject(one) || !isObject(other)) return one === other;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isEqual(one[key], other[key]));
}
