/**
 * @import { FightStream } from "../net/fight.js"
 * @import { MenuItem } from "./menu.js"
 */
import { fileStem, saveFile } from "../ui/files.js";
import { toast } from "../ui/notices.js";

const FORMATS = [
  ["html", "Replay that works offline (.html)"],
  ["csv", "Rolls for a spreadsheet (.csv)"],
  ["jsonl", "The log itself (.jsonl)"],
];

/**
 * @param {FightStream} fight
 * @returns {MenuItem[]}
 */
export function exportMenu(fight) {
  const section = "Export";
  return [
    {
      section,
      label: "Recap to post (.md)",
      run: async () => download(fight, "md", await tokenForPosting(fight)),
    },
    {
      section,
      label: "Recap with your secrets (.md)",
      run: () => download(fight, "md"),
      shown: fight.role === "gm",
    },
    ...FORMATS.map(([extension, label]) => ({ section, label, run: () => download(fight, extension) })),
  ];
}

/**
 * The GM's players will read what he posts, so it is made from what a spectator sees.
 * @param {FightStream} fight
 * @returns {Promise<string>}
 */
async function tokenForPosting(fight) {
  return fight.role === "gm" ? (await fight.request("links")).tokens.spectator : fight.token;
}

/**
 * @param {FightStream} fight
 * @param {string} extension
 * @param {string} [token] Whose view of the fight the file has.
 */
async function download(fight, extension, token = fight.token) {
  toast("Preparing the file…");
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`${fight.id}/export.${extension}`, { headers });
  if (!response.ok) throw new Error(`The export failed: ${await response.text()}`);
  const name = `${fileStem(fight.view.name)}.${extension}`;
  saveFile(name, await response.blob());
  toast(`Saved as ${name}.`);
}
