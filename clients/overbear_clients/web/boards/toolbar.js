/**
 * @import { View } from "../protocol.js"
 * @import { BoardState } from "./board.js"
 * @typedef {{label: string, hint: () => string, offered?: (view: View) => boolean}} Tool
 */
import { button } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The tool that moves tokens. Before the start they move without it.
 * @param {string} place What the board calls one.
 * @returns {Tool}
 */
export function placingTool(place) {
  return {
    label: "Place",
    hint: () => `Drag a token, or pick one and then a ${place}.`,
    offered: ({ status }) => status !== "setup",
  };
}

/** The GM's tools in a corner of a board, of which he holds at most one. */
export class Toolbar {
  element = html("div", { class: "board-corner" });
  hint = html("p", { class: "board-hint", role: "status" });
  /** For the action panel: how to put back a combatant who is off the board. */
  wayBack = html("div", { class: "stack" });
  /** @type {string | null} */
  held = null;
  /** The tool was taken up to put one combatant back, and is put down once he is. */
  #once = false;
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
    const tools = Object.entries(this.#tools).filter(([, { offered }]) => offered?.(state.view) ?? true);
    // A tool that was left in his hand would turn the fight's first move into a wall.
    const hasBegunOrEnded = state.view.status !== this.#state?.view.status;
    if (!state.gm || hasBegunOrEnded || !tools.some(([name]) => name === this.held)) this.held = null;
    this.#state = state;
    const toggles = tools.map(([name, { label }]) => {
      const content = [icon(name), html("span", { class: "roomy" }, label)];
      return button(content, () => this.take(this.held === name ? null : name), {
        class: "quiet small",
        "aria-label": label,
        "aria-pressed": this.held === name,
      });
    });
    this.element.classList.toggle("holding", this.held !== null);
    render(this.element, state.gm && html("div", { class: "board-tools" }, toggles));
    render(this.hint, this.held && this.#tools[this.held].hint());
    render(this.wayBack, this.#drawWayBack(state));
  }

  /** @param {string | null} name */
  take(name) {
    if (!this.#state) return;
    [this.held, this.#once] = [name, false];
    this.draw(this.#state);
    this.#changed();
  }

  /** A token has been placed. */
  notePlaced() {
    if (this.#once) this.take(null);
  }

  /** @param {BoardState} state */
  #drawWayBack({ view, selected, gm }) {
    const combatant = view.combatants[selected ?? ""];
    if (!gm || combatant?.at !== null) return null;
    const name = isolated(combatant.name);
    if (this.placing) return html("p", { class: "main-prompt" }, html("span", {}, "Pick a place for ", name));
    const putBack = () => {
      this.take("place");
      this.#once = true;
    };
    return button(html("span", {}, "Put ", name, " back on the board"), putBack, { "data-key": combatant.id });
  }
}
