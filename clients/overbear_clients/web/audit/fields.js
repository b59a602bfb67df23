/**
 * The fields that this verifier knows. Any other may change how the dice are worked out, so it is never skipped.
 * A command and its events are the rules' business, which only `overbear audit` checks.
 *
 * @import { PatchOperation, Witnessed } from "../protocol.js"
 * @import { Shape } from "./shapes.js"
 *
 * @typedef {{name: string, value: number, rule: string, gm?: boolean}} Modifier
 * @typedef {{
 *   label: string, sides: number, faces: number[], of: string[], modifiers: Modifier[], total?: number,
 *   needed?: number, needs: Modifier[], hit?: boolean, note?: string, under: boolean, success?: number,
 * }} Roll
 * @typedef {{round: number, kind: string, count: number}} SecretActs
 * @typedef {{
 *   type: string, text: string, who?: string, target?: string, to?: string, speaker?: string, undone?: number,
 *   seat?: string, secrets: SecretActs[], rolls: Roll[], gm: boolean, typed: boolean, secret: boolean,
 * }} StoryLine
 * @typedef {{nonce: string, ends: [string, string], veil: string}} Pledge
 * @typedef {{number: number, link: string, next?: string}} Draw
 * @typedef {[sides: number, face: number, secret?: boolean]} Die
 * @typedef {{
 *   time: number, seat?: string, entropy?: string, pledge?: Pledge, draw?: Draw, witnessed?: Witnessed,
 *   dice: Die[], typed: boolean, veils: string[], told: StoryLine[], patch: PatchOperation[], view: number,
 * }} Open
 * @typedef {{
 *   salt: string, seat: string, id: string, revision: number, command: {do: string}, events: any[], dice: Die[],
 *   typed: boolean, secrets_drawn: boolean, gms_hand: boolean,
 * }} Closed
 * @typedef {{patch: PatchOperation[], events?: StoryLine[]}} Shown
 * @typedef {{fight: string, seq: number, hash: string}} Origin
 */
import { boolean, byDefault, list, object, oneOf, optional, record, text, tuple, whole } from "./shapes.js";

const flag = byDefault(false, boolean);
const some = (/** @type {Shape} */ shape) => byDefault([], list(shape));

export const MODIFIER = record({ name: text, value: whole, rule: text, ruling: flag, of: some(text), gm: flag });

export const ROLL = record({
  label: text,
  sides: whole,
  faces: list(whole),
  of: some(text),
  modifiers: some(MODIFIER),
  total: optional(whole),
  needed: optional(whole),
  needs: some(MODIFIER),
  hit: optional(boolean),
  chance: optional(text),
  note: optional(text),
  under: flag,
  success: optional(whole),
});

export const SPEAKER = record({ name: text, seated: whole });
export const SECRET_ACTS = record({ round: whole, kind: oneOf(["undo", "GM edit", "typed dice"]), count: whole });

export const STORY_LINE = record({
  type: text,
  text,
  who: optional(text),
  target: optional(text),
  by: optional(text),
  with: some(text),
  from: optional(text),
  to: optional(text),
  path: some(text),
  amount: optional(whole),
  hp: optional(whole),
  conditions: optional(list(text)),
  round: optional(whole),
  side: optional(text),
  speaker: optional(text),
  said: optional(text),
  undone: optional(whole),
  asks: optional(whole),
  struck: some(SPEAKER),
  seat: optional(text),
  secrets: some(SECRET_ACTS),
  rolls: some(ROLL),
  gm: flag,
  typed: flag,
  secret: flag,
  key: flag,
});

export const HEADER = record({ fight: text, format: whole, rules: text });
export const PLEDGE = record({ nonce: text, ends: tuple(text, text), veil: text });
export const DRAW = record({ number: whole, link: text, next: optional(text) });
export const WITNESS = record({ seat: text, pledge: text, answer: optional(text) });
export const WITNESSED = record({ digest: text, command: text, witnesses: list(WITNESS) });

export const OPEN = record({
  time: whole,
  header: optional(HEADER),
  seat: optional(text),
  entropy: optional(text),
  pledge: optional(PLEDGE),
  draw: optional(DRAW),
  witnessed: optional(WITNESSED),
  dice: some(tuple(whole, whole)),
  typed: flag,
  veils: some(text),
  told: some(STORY_LINE),
  patch: some(object),
  view: byDefault(0, whole),
});

export const CLOSED = record({
  salt: text,
  seat: text,
  id: text,
  revision: whole,
  command: object,
  events: list(object),
  dice: some(tuple(whole, whole, boolean)),
  typed: flag,
  secrets_drawn: flag,
  gms_hand: flag,
  told: optional(list(STORY_LINE)),
  patch: optional(list(object)),
  further_patch: some(object),
  with_figures: flag,
});

export const SHOWN = record({ patch: list(object), events: optional(list(STORY_LINE)), proof: optional(object) });
export const ORIGIN = record({ fight: text, seq: whole, hash: text });
