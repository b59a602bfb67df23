/**
 * A fight's recap, drawn from its `.md` export. That uses few marks, and escapes them in anybody's own words.
 *
 * @import { CampaignStream } from "../net/campaign.js"
 */
import { fetchExport } from "../play/exports.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { reasonOf } from "../ui/notices.js";

/** @type {Map<string, keyof HTMLElementTagNameMap>} */
const MARKS = new Map([
  ["**", "b"],
  ["*", "i"],
  ["~~", "s"],
  ["`", "code"],
]);

/**
 * @param {CampaignStream} campaign
 * @param {string} fight
 * @param {string} name
 */
export async function openRecap({ token }, fight, name) {
  const body = html("div", { class: "recap stack", tabindex: 0 }, html("progress", { "aria-label": "Fetching the recap" }));
  openDialog(name, body, { wide: true });
  try {
    const text = await (await fetchExport(`../f/${fight}/export.md?as=spectator`, token)).text();
    const save = button("Save it to post (.md)", () => saveFile(`${fileStem(name)}.md`, text), { class: "small" });
    // The first block is the title, which the dialog has.
    render(body, text.trim().split("\n\n").slice(1).map(drawBlock), html("div", {}, save));
  } catch (error) {
    render(body, html("p", { class: "problem", role: "alert" }, reasonOf(error)));
  }
}

/** @param {string} block */
function drawBlock(block) {
  if (block.startsWith("## ")) return html("h3", {}, drawInline(block.slice(3)));
  if (!block.startsWith("- ")) return html("p", {}, drawInline(block));
  return html("ul", {}, block.split("\n").map((line) => html("li", {}, drawInline(line.slice(2)))));
}

/** @param {string} line */
function drawInline(line) {
  const open = [html("span")];
  for (const piece of line.split(/(\\.|\*\*|~~|[*`])/)) {
    const [tag, inner] = [MARKS.get(piece), open[open.length - 1]];
    if (!tag) inner.append(piece.replace(/^\\/, ""));
    else if (inner.localName === tag) open.pop();
    else open.push(inner.appendChild(html(tag, { dir: tag === "b" ? "auto" : null })));
  }
  return open[0];
}
