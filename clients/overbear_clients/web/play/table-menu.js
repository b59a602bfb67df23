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
  ["md", "Recap to post (.md)"],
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
 * @param {Table} table
 * @param {string} extension
 */
async function download({ session }, extension) {
  toast("Preparing the file…");
  const headers = { Authorization: `Bearer ${session.token}` };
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
