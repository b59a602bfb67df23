/**
 * Takes what is dropped or pasted anywhere on the table, and sends each where it belongs.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Uploads } from "./uploads.js"
 * @typedef {"picture" | "universal vtt" | "roster"} Kind
 * @typedef {{says: string, take?: (file: File) => unknown}} Destination With no `take`, it says why not.
 */
import { html } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** How PNG, JPEG, GIF, WebP, and HEIC or AVIF begin. A system may give a phone's photo no type. */
const PICTURE = /^(.PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp)/s;
const UNIVERSAL_VTT = /^[^{]{0,9}\{.*"(pixels_per_grid|map_size|line_of_sight)"/s;
/** Browsers tell of a drag several times a second while it lasts, and not reliably of its end. */
const DRAG_OVER_MS = 600;

/**
 * @param {FightStream} fight
 * @param {Uploads} uploads
 * @param {((roster: File | string) => void) | undefined} takeRoster The GM's.
 */
export function routeDroppedFiles(fight, uploads, takeRoster) {
  const note = html("p", { class: "toast drop-note", "aria-hidden": true });
  let timer = 0;

  /** @type {(kind: Kind, under: Element) => Destination} */
  const destinationOf = (kind, under) => {
    const owner = under.closest("[data-combatant], [data-id], [data-sheet-of]");
    const { combatant, id, sheetOf } = /** @type {HTMLElement | null} */ (owner)?.dataset ?? {};
    const subject = kind === "picture" && fight.view.combatants[combatant ?? id ?? sheetOf ?? ""];
    if (subject && uploads.mayPortray(subject))
      return { says: `Portrait of ${subject.name}`, take: (file) => uploads.setPortrait(subject.id, file) };
    if (!takeRoster) return { says: "Drop a picture on your own token or sheet, to make it your portrait." };
    if (kind === "roster") return { says: "Combatants", take: takeRoster };
    if (fight.kind === "campaign") return { says: "Drop a picture on a character, to make it the portrait." };
    // It may be a photo of a module's page, which the players must not get as their map.
    if (kind === "picture" && under.closest("dialog"))
      return { says: "A picture cannot be read here. Close this, and drop it on the board or a token." };
    return { says: "The map", take: (file) => uploads.setMap(file) };
  };

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!event.dataTransfer.items[0]?.type.startsWith("image/")) return;
    note.textContent = destinationOf("picture", elementUnder(event)).says;
    Object.assign(note.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    if (!note.isConnected) document.body.append(note);
    clearTimeout(timer);
    timer = setTimeout(() => note.remove(), DRAG_OVER_MS);
  });

  addEventListener("drop", async (event) => {
    const [files, under] = [[...(event.dataTransfer?.files ?? [])], elementUnder(event)];
    if (files.length === 0) return;
    event.preventDefault();
    note.remove();
    const destinations = (await Promise.all(files.map(kindOf))).map((kind) => destinationOf(kind, under));
    const refused = destinations.find(({ take }) => !take);
    if (refused) return toast(refused.says);
    if (new Set(destinations.map(({ says }) => says)).size < files.length)
      return toast("Drop one picture, and one list of combatants, at a time.");
    if (!under.closest("dialog[data-sheet-of]")) document.querySelector("dialog")?.close();
    for (const [index, { take }] of destinations.entries()) take?.(files[index]);
  });

  // Only text. A picture that was left on the clipboard must not reach the players by a slip.
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isElsewhere = elementUnder(event).closest("input, textarea") || document.querySelector("dialog");
    if (!takeRoster || fight.view.status !== "setup" || isElsewhere || !text.trim()) return;
    event.preventDefault();
    takeRoster(text);
  });
}

/** @param {Event} event */
function elementUnder({ target }) {
  return target instanceof Element ? target : document.body;
}

/**
 * @param {File} file
 * @returns {Promise<Kind>}
 */
async function kindOf(file) {
  if (/\.(dd2vtt|df2vtt|uvtt)$/i.test(file.name)) return "universal vtt";
  if (file.type.startsWith("image/")) return "picture";
  // A folder cannot be read, which the roster's dialog will say.
  const bytes = await file.slice(0, 1024).arrayBuffer().catch(() => new ArrayBuffer(0));
  const beginning = String.fromCharCode(...new Uint8Array(bytes));
  if (PICTURE.test(beginning)) return "picture";
  return UNIVERSAL_VTT.test(beginning) ? "universal vtt" : "roster";
}
