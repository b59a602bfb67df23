/**
 * @import { Witnessed } from "../protocol.js"
 * @typedef {{seq: number, digest: string, answer: string, time: number}} Answer What a witness remembers.
 */
import { sha256 } from "../audit/sha256.js";

/**
 * What became of an answer, by the commit that it was given for. An honest server can fail to hear it. It never
 * drops its pledge, or commits something else.
 * @param {Answer} given
 * @param {Witnessed} [witnessed]
 */
export function fateOf({ digest, answer }, witnessed) {
  if (witnessed?.digest !== digest) return "replaced";
  const own = witnessed.witnesses.find(({ pledge }) => pledge === sha256(answer));
  if (!own) return "dropped";
  return own.answer === answer ? "used" : "unheard";
}
