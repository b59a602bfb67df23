/**
 * @typedef {(typeof SECTIONS)[number]} Section
 *
 * @typedef {object} MenuItem
 * @property {Section} section
 * @property {string} label
 * @property {() => unknown} run Whatever it throws is shown to the reader.
 * @property {boolean} [shown]
 */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";

const IN_SIGHT = /** @type {const} */ (["Fight", "Campaign", "Look back"]);
/** What is wanted once in a fight, or never. */
const FOLDED = /** @type {const} */ (["Settings", "Share and stream", "Export"]);
const SECTIONS = [...IN_SIGHT, ...FOLDED];

/**
 * @param {Section} section
 * @returns {(label: string, run: () => unknown, shown?: boolean) => MenuItem}
 */
export function itemsUnder(section) {
  return (label, run, shown) => ({ section, label, run, shown });
}

/**
 * Everything that is not needed every turn.
 * @param {MenuItem[]} allItems
 */
export function openMenu(allItems) {
  const items = allItems.filter(({ shown = true }) => shown);
  const entry = (/** @type {MenuItem} */ { label, run }) => {
    const choose = async () => {
      dialog.close();
      try {
        await run();
      } catch (error) {
        toast(reasonOf(error));
      }
    };
    return html("li", {}, button(label, choose, { class: "quiet" }));
  };
  const listOf = (/** @type {Section} */ title) => {
    const entries = items.filter(({ section }) => section === title).map(entry);
    return entries.length > 0 && html("ul", {}, entries);
  };
  const sections = IN_SIGHT.map((title) => {
    const list = listOf(title);
    return list && html("div", {}, html("h3", { class: "eyebrow" }, title), list);
  });
  const folds = FOLDED.map((title) => {
    const list = listOf(title);
    const reveal = () => list && list.scrollIntoView({ block: "nearest" });
    return list && html("details", { ontoggle: reveal }, html("summary", {}, title), list);
  });
  const dialog = openDialog("Menu", [sections, html("div", { class: "menu-folds" }, folds)]);
  dialog.classList.add("menu");
}
