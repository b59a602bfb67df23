/**
 * Describes plain data. A shape checks a value, and gives it back with its defaults filled in and its fields in
 * order, so that equal values have equal JSON. It throws `UnknownName`, or else `TypeError`.
 *
 * @typedef {(value: any) => any} Shape
 */
import { quoted } from "./wording.js";

/** Its message is the name, as in "the field 'luck'". */
export class UnknownName extends Error {}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(test: (value: any) => boolean) => Shape} */
const passing = (test) => (value) => {
  if (!test(value)) throw new TypeError("A value is missing, or of the wrong type.");
  return value;
};
const array = passing(Array.isArray);

export const text = passing((value) => typeof value === "string");
export const whole = passing(Number.isInteger);
export const boolean = passing((value) => typeof value === "boolean");
export const object = passing(isObject);

/** @type {(shape: Shape) => Shape} */
export const optional = (shape) => (value) => (value === undefined || value === null ? undefined : shape(value));

/** @type {(fallback: unknown, shape: Shape) => Shape} */
export const byDefault = (fallback, shape) => (value) => (value === undefined ? fallback : shape(value));

/** @type {(shape: Shape) => Shape} */
export const list = (shape) => (value) => array(value).map(shape);

/** @type {(...shapes: Shape[]) => Shape} */
export const tuple =
  (...shapes) =>
  (value) => {
    if (array(value).length !== shapes.length) throw new TypeError("A list has the wrong length.");
    return shapes.map((shape, index) => shape(value[index]));
  };

/** @type {(choices: string[]) => Shape} */
export const oneOf = (choices) => (value) => {
  if (!choices.includes(text(value))) throw new UnknownName(`the choice ${quoted(value)}`);
  return value;
};

/** @param {Record<string, Shape>} fields */
export function record(fields) {
  const names = Object.keys(fields);
  /** @type {Shape} */
  const shape = (value) => {
    const unknown = Object.keys(object(value)).find((name) => !Object.hasOwn(fields, name));
    if (unknown !== undefined) throw new UnknownName(`the field ${quoted(unknown)}`);
    /** @type {Record<string, unknown>} */
    const read = {};
    for (const name of names) read[name] = fields[name](value[name]);
    return read;
  };
  return Object.assign(shape, { names });
}
