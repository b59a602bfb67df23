/**
 * @import { Command } from "../protocol.js"
 * @import { FightStream } from "./fight.js"
 * @typedef {object} Uploaded
 * @property {string} image
 * @property {number} width
 * @property {number} height
 * @property {Command} [command] For a Universal VTT file: lays its picture, walls and doors.
 * @property {string[]} [notes]
 */

const UNANSWERED = "The server did not answer, or the file could not be read. Try again.";

/**
 * Gives the server a picture, which changes nothing until a command names it. Rejects with the reason in words.
 * @param {FightStream} fight
 * @param {File} file
 * @param {{isPortrait: boolean, onProgress: (share: number) => void, signal: AbortSignal}} options
 * @returns {Promise<Uploaded>}
 */
export function upload(fight, file, { isPortrait, onProgress, signal }) {
  return new Promise((resolve, reject) => {
    // The server would say the same, but a browser may send the whole file before it listens.
    const megabytes = fight.role === "gm" ? 64 : 32;
    if (file.size > megabytes * 2 ** 20) throw new Error(`A picture may be ${megabytes} MB at most.`);
    // Not `fetch`, which tells nothing of an upload's progress.
    const request = new XMLHttpRequest();
    request.open("POST", `${fight.id}/images${isPortrait ? "?for=portrait" : ""}`);
    request.setRequestHeader("Authorization", `Bearer ${fight.token}`);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 201) return resolve(JSON.parse(request.responseText));
      // The server refuses in plain text. Anything else is a proxy's page.
      const isOurs = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      const fromProxy = request.status === 413 ? "It is too large for the proxy in front of the server." : UNANSWERED;
      reject(new Error(isOurs ? request.responseText.trim() : fromProxy));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
