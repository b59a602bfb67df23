/**
 * The part of the menu that every role has.
 *
 * @import { MenuItem } from "./menu.js"
 * @import { Table } from "./table.js"
 */
import { valueText } from "../scene/sheet.js";
import { tag } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { toast } from "../ui/notices.js";

const EXPORTS = [
  ["html", "Replay that works offline (.html)"],
  ["csv", "Rolls for a spreadsheet (.csv)"],
  ["jsonl", "The log itself (.jsonl)"],
];

/**
 * @param {Table} table
 * @returns {MenuItem[]}
 */
export function tableMenu(table) {
  const { attention, session } = table;
  return [
    {
      section: "Export",
      label: "Recap to post (.md)",
      run: async () => download(table, "md", await tokenForPosting(table)),
    },
    {
      section: "Export",
      label: "Recap with your secrets (.md)",
      run: () => download(table, "md"),
      shown: () => session.role === "gm",
    },
    ...EXPORTS.map(([extension, label]) => ({
      section: "Export",
      label,
      run: () => download(table, extension),
    })),
    { section: "This table", label: "Rules and house rules", run: () => showRules(table) },
    {
      section: "This table",
      label: () => (attention.sound ? "Stop the sound on my turn" : "Play a sound on my turn"),
      run: () => attention.toggleSound(),
      shown: () => session.role !== "spectator",
    },
    {
      section: "This table",
      label: "Open as a stream overlay",
      run: () => open(`${session.fight}?overlay#${session.token}`, "_blank", "noopener"),
      shown: () => session.role === "spectator",
    },
  ];
}

/**
 * The GM's players will read what he posts, so it is made from what a spectator sees.
 * @param {Table} table
 * @returns {Promise<string>}
 */
async function tokenForPosting({ session }) {
  return session.role === "gm" ? (await session.request("links")).tokens.spectator : session.token;
}

/**
 * @param {Table} table
 * @param {string} extension
 * @param {string} [token] Whose view of the fight the file has.
 */
async function download({ session }, extension, token = session.token) {
  toast("Preparing the file…");
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`${session.fight}/export.${extension}`, { headers });
  if (!response.ok) throw new Error(`The export failed: ${await response.text()}`);
  const name = `${fileStem(session.view.name)}.${extension}`;
  saveFile(name, await response.blob());
  toast(`Saved as ${name}.`);
}

/** @param {Table} table */
function showRules({ session, ruleSet }) {
  const changed = Object.entries(session.view.house_rules).map(([name, value]) => {
    const option = ruleSet?.options.find((field) => field.name === name);
    const isTable = typeof value === "object" && option?.kind !== "list";
    return html(
      "li",
      {},
      html("b", {}, option?.label ?? name, ": "),
      isTable ? "the GM's own table" : valueText(value),
    );
  });
  const rules = Object.entries(ruleSet?.glossary ?? {}).map(([rule, about]) =>
    html("li", {}, tag(rule), " ", about),
  );
  const content = [
    html("p", {}, ruleSet?.about),
    html("h3", {}, "House rules"),
    changed.length > 0
      ? html("ul", {}, changed)
      : html("p", { class: "soft" }, "None: this fight uses the standard rules."),
    html("h3", {}, "The rules in brief"),
    html("ul", { class: "stack", tabindex: 0, "aria-label": "The rules in brief" }, rules),
  ];
  openDialog(ruleSet?.title ?? "Rules", content, { wide: true });
}
