import { html } from "./dom.js";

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
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["fight"];
  return words.join("-");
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
