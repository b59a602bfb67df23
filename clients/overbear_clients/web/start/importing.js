/**
 * @import { Connection } from "../net/connection.js"
 * @typedef {{file: File, signal: AbortSignal, onProgress: (sent: number) => void}} Upload
 * @typedef {(upload: Upload) => Promise<void>} Import
 * @typedef {{fight?: string, campaign?: string, tokens: {gm: string}}} Made
 */
import { randomId } from "../net/connection.js";
import { labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { readBase64 } from "../ui/files.js";

/** In base64 it still fits one message. */
const PIECE_BYTES = 512 * 1024;

/**
 * The id of each file's import until its `ok` arrives. The server may have made the fight already, and under
 * the same id it makes no second one.
 * @type {Map<string, string>}
 */
const unconfirmed = new Map();

/**
 * Sends a GM's export, which the server audits and stores as a new fight or campaign.
 * @param {Connection} connection
 * @param {string} key
 * @param {Upload} upload
 * @returns {Promise<Made>}
 */
export function importFight(connection, key, { file, signal, onProgress }) {
  // A file that is chosen again is another object.
  const likeness = JSON.stringify([file.name, file.size, file.lastModified]);
  const id = unconfirmed.get(likeness) ?? randomId();
  unconfirmed.set(likeness, id);
  return connection.onOneSocket(async () => {
    for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
      const piece = file.slice(offset, offset + PIECE_BYTES);
      await connection.request("upload", { key, offset, data: await readBase64(piece) });
      signal.throwIfAborted();
      onProgress(offset + piece.size);
    }
    const made = await connection.request("import", { key }, id);
    unconfirmed.delete(likeness);
    return made;
  });
}

/** @param {Import} send */
export function openImport(send) {
  const picker = html("input", { type: "file", required: true });
  const progress = html("div", { role: "status", hidden: true });
  const cancelled = new AbortController();
  const submit = async () => {
    const file = picker.files?.[0];
    // The server would take this for a second try at whatever was sent before.
    if (!file?.size) throw new Error("That file is empty.");
    const onProgress = (/** @type {number} */ sent) => {
      const label = sent < file.size ? "Sending…" : "Checking every move…";
      const value = sent < file.size ? sent : null;
      progress.replaceChildren(labelled(label, html("progress", { max: file.size, value })));
    };
    progress.hidden = false;
    onProgress(0);
    await send({ file, signal: cancelled.signal, onProgress }).finally(() => (progress.hidden = true));
  };
  const about = html("p", {}, "The server checks the whole log, and then play goes on here under new links.");
  const field = labelled("The GM's export", picker, "A .jsonl or .html file, saved from the menu of a table or of a campaign.");
  const dialog = openForm("Import a fight or a campaign", [about, field, progress], "Import it", submit);
  dialog.addEventListener("close", () => cancelled.abort());
}
