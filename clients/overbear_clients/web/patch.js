/** @import { PatchOperation } from "./protocol.js" */

/**
 * Applies a JSON Patch and leaves `document` as it was. The result shares every part that did not change, so
 * past views are cheap to keep and `===` tells what changed.
 * @param {unknown} document
 * @param {readonly PatchOperation[]} patch
 * @returns {any}
 */
export function applyPatch(document, patch) {
  return patch.reduce((node, operation) => applyAt(node, keysOf(operation.path), operation), document);
}

/**
 * The keys along a patch's path. An id may hold `/` or `~`, which a path escapes (RFC 6901).
 * @param {string} pointer
 */
export function keysOf(pointer) {
  const escaped = pointer.split("/").slice(1);
  return escaped.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/**
 * @param {any} node
 * @param {string[]} keys
 * @param {PatchOperation} operation
 * @returns {unknown}
 */
function applyAt(node, [key, ...deeper], operation) {
  if (key === undefined) return operation.value;
  if (node === null || typeof node !== "object") throw new Error(`Nothing to patch at ${operation.path}`);

  const copy = Array.isArray(node) ? [...node] : Object.assign(Object.create(null), node);
  if (deeper.length > 0) {
    copy[key] = applyAt(copy[key], deeper, operation);
  } else if (Array.isArray(copy)) {
    const index = key === "-" ? copy.length : Number(key);
    const inserted = operation.op === "remove" ? [] : [operation.value];
    copy.splice(index, operation.op === "add" ? 0 : 1, ...inserted);
  } else if (operation.op === "remove") {
    delete copy[key];
  } else {
    copy[key] = operation.value;
  }
  return copy;
}
