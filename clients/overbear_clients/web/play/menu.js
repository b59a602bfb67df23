/**
 * @typedef {object} MenuItem
 * @property {string} section Its heading, such as "Fight", "Look back", "Export" or "This table".
 * @property {string} label
 * @property {() => unknown} run Whatever it throws is shown to the reader.
 * @property {boolean} [shown]
 */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";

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
  const sections = [...new Set(items.map(({ section }) => section))].map((title) => {
    const entries = items.filter(({ section }) => section === title).map(entry);
    return html("div", {}, html("h3", { class: "eyebrow" }, title), html("ul", {}, entries));
  });
  const dialog = openDialog("Menu", sections);
  dialog.classList.add("menu");
}
