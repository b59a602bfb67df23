import { html } from "./dom.js";

/** File systems take 255, and a browser may add a number and an ending of its own. */
const STEM_BYTES = 200;

/**
 * Offers `content` as a download.
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A fight's name as the stem of a file's.
 * @param {string} name
 */
export function fileStem(name) {
  const stem = (name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["fight"]).join("-");
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(STEM_BYTES));
  return stem.slice(0, read);
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function readBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * Opens the system's picker, which on a phone offers its photos and its camera.
 * @param {(file: File) => unknown} take
 */
export function chooseFile(take) {
  const picker = html("input", { type: "file", id: "file-picker", hidden: true });
  picker.onchange = () => {
    picker.remove();
    if (picker.files?.length) take(picker.files[0]);
  };
  // Safari tells nothing to a picker that is not in the page.
  document.getElementById(picker.id)?.remove();
  document.body.append(picker);
  picker.click();
}
