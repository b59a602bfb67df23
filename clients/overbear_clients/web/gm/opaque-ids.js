/**
 * Left to itself the server makes an id from the name. In a private set-up the GM may yet change that name, and the
 * id would then tell everyone the old one.
 *
 * @import { View } from "../protocol.js"
 * @typedef {{id?: string, name?: string, engaged?: string[]}} Sheet
 */

/**
 * The sheets with random ids. A list may name a link by the id that a name would have made, so those follow.
 * @param {Sheet[]} sheets
 * @param {View["combatants"]} present
 * @returns {Sheet[]}
 */
export function withOpaqueIds(sheets, present = {}) {
  const given = sheets.map((sheet) => ({ ...sheet, id: sheet.id ?? opaqueId() }));
  const everyone = [...Object.values(present), ...given];
  const meant = (/** @type {string} */ link) =>
    (everyone.find(({ id }) => id === link) ?? everyone.find(({ name = "" }) => slug(name) === slug(link)))?.id ?? link;
  return given.map((sheet) => (sheet.engaged ? { ...sheet, engaged: sheet.engaged.map(meant) } : sheet));
}

/** @param {string} id */
export function isOpaque(id) {
  return /^c_[0-9a-f]{8}$/.test(id);
}

function opaqueId() {
  return `c_${crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0")}`;
}

/** @param {string} name */
function slug(name) {
  return name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\p{S}]/gu, "");
}
