/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Stream } from "../net/stream.js"
 * @import { MenuItem } from "./menu.js"
 */
import { fetchWithToken, HttpRefusal } from "../net/http.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { reasonOf, toast } from "../ui/notices.js";
import { itemsUnder } from "./menu.js";

const UNANSWERED = "The server is not answering, so nothing was saved. Try again when it is back.";
const FORMATS = [
  { extension: "md", forAll: "Recap to post", noun: "Recap" },
  { extension: "html", forAll: "Replay that works offline", noun: "Replay" },
  { extension: "csv", forAll: "Rolls for a spreadsheet", noun: "Rolls" },
  { extension: "jsonl", forAll: "The log itself", noun: "Log" },
];
/** @type {Record<string, string>} */
const OWN_COPIES = {
  gm: "These hold your set-up, hidden combatants, closed sheets, secret rolls and every whisper, so keep them to yourself. The replay or the log moves this fight to another server.",
  referee:
    "These hold the GM's set-up, hidden combatants, closed sheets and secret rolls, so keep them from the players. Give the log to “overbear audit” to have every move decided again.",
  player: "These also hold your whispers and your secret rolls.",
};

/**
 * The menu's own entries give the spectators' copy, which is safe to share. A seat's own is one step further.
 * @param {FightStream} fight
 * @returns {MenuItem[]}
 */
export function exportMenu(fight) {
  const item = itemsUnder("Export");
  const hasSecrets = fight.role !== "spectator" && fight.role !== "commentator";
  return [
    ...FORMATS.map(({ extension, forAll }) => item(`${forAll} (.${extension})`, () => download(fight, extension, false))),
    item(`Copies with ${secretsOf(fight)}…`, () => openOwnCopies(fight), hasSecrets),
  ];
}

/** @param {FightStream} fight */
function secretsOf({ role }) {
  return role === "referee" ? "the GM's secrets" : "your secrets";
}

/** @param {FightStream} fight */
function openOwnCopies(fight) {
  const choices = FORMATS.map(({ extension, noun }) =>
    button(`${noun} with ${secretsOf(fight)} (.${extension})`, () =>
      download(fight, extension, true).catch((error) => toast(reasonOf(error))),
    ),
  );
  openDialog(`Copies with ${secretsOf(fight)}`, [html("p", { class: "caution" }, OWN_COPIES[fight.role]), choices]);
}

/**
 * @param {Stream<any>} fight Or a campaign.
 * @param {string} extension
 * @param {boolean} withSecrets
 */
export async function download(fight, extension, withSecrets) {
  toast("Preparing the file…");
  const address = `${fight.id}/export.${extension}${withSecrets ? "" : "?as=spectator"}`;
  const file = await fetchExport(address, fight.token);
  const name = `${fileStem(fight.view.name)}${withSecrets ? "-secrets" : ""}.${extension}`;
  saveFile(name, file);
  toast(`Saved as ${name}.`);
}

/**
 * Rejects with the reason in words.
 * @param {string} address
 * @param {string} token
 */
export function fetchExport(address, token) {
  return fetchWithToken(address, token, UNANSWERED).catch((error) => {
    throw error instanceof HttpRefusal ? new Error(`The export failed: ${error.message}`) : error;
  });
}
