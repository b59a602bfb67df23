/**
 * @import { BoardState } from "./board.js"
 * @typedef {{label: string, hint: string}} Tool
 */
import { button } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The GM's tools in a corner of a board, of which he holds at most one. */
export class Toolbar {
  element = html("div", { class: "board-corner" });
  /** @type {string | null} */
  held = null;
  /** @type {BoardState | null} */
  #state = null;
  #tools;
  #changed;

  /**
   * @param {Record<string, Tool>} tools By name, which is also the icon's. "place" moves tokens.
   * @param {() => void} changed He has taken one up or put it down.
   */
  constructor(tools, changed) {
    this.#tools = tools;
    this.#changed = changed;
  }

  /** Before the start there is nothing to do with a token but place it, so the tool is not needed. */
  get placing() {
    const inSetup = Boolean(this.#state?.gm) && this.#state?.view.status === "setup";
    return this.held === "place" || (this.held === null && inSetup);
  }

  /** @param {BoardState} state */
  draw(state) {
    this.#state = state;
    if (!state.gm) this.held = null;
    const toggles = Object.entries(this.#tools).map(([name, { label }]) => {
      const content = [icon(name), html("span", { class: "roomy" }, label)];
      return button(content, () => this.take(this.held === name ? null : name), {
        class: "quiet small",
        "aria-label": label,
        "aria-pressed": this.held === name,
      });
    });
    render(
      this.element,
      state.gm && html("div", { class: "board-tools" }, toggles),
      this.held && html("p", { class: "board-hint" }, this.#tools[this.held].hint),
    );
  }

  /** @param {string | null} name */
  take(name) {
    if (!this.#state) return;
    this.held = name;
    this.draw(this.#state);
    this.#changed();
  }
}
