/**
 * A rule set's description, as the forms read it.
 *
 * @import { Field, RuleSet } from "../protocol.js"
 *
 * @typedef {object} Shape
 * @property {Field["kind"] | "group"} kind
 * @property {FormField[]} [fields] The members of a group, or the columns of a table.
 * @property {number} [most] A table's rows.
 * @property {string[]} [entries] The label of each entry, in a list of fixed length.
 * @property {{kind: Field["kind"], min?: number, max?: number}} [single] One figure may stand for the whole group.
 * @property {boolean} [multiline]
 * @property {boolean} [or_number] Text that is a whole number is sent as a number.
 *
 * @typedef {Omit<Field, "kind"> & Shape} FormField
 * @typedef {{name: string, label: string, about: string, options: Record<string, unknown>}} Preset
 * @typedef {RuleSet & {extras?: FormField[], forms?: Record<string, FormField[]>, presets?: Preset[]}} Description
 */

/**
 * Whether a value says anything that leaving it out would not.
 * @param {FormField} field
 * @param {unknown} value
 */
export function isSet(field, value) {
  return value !== null && value !== undefined && JSON.stringify(value) !== JSON.stringify(field.default);
}
