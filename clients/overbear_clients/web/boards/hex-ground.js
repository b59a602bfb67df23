/**
 * @import { View } from "../protocol.js"
 * @import { Placing } from "./hex-map.js"
 * @import { Viewport } from "./viewport.js"
 */
import { render, svg } from "../ui/dom.js";
import { Backdrop } from "./backdrop.js";
import { drawLabel, hexesIn, hideLabelsUnderTokens, outlines } from "./hex-grid.js";
import { boxOf, placingOf, wholeGrid } from "./hex-map.js";
import { Layer } from "./layer.js";

/** With more hexes than this in sight, their labels would be too small to read and slow to draw. */
const MOST_LABELS = 900;

/** What lies under the terrain of a hex map: its picture, its grid, and the labels of the hexes in sight. */
export class HexGround {
  #backdrop = new Backdrop();
  #grid = new Layer();
  #labels = svg("g", { class: "hex-labels", "aria-hidden": true });
  element = svg("g", {}, this.#backdrop.element, this.#grid.element, this.#labels);
  /** @type {View | null} */
  #view = null;
  #viewport;

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
    viewport.watch(() => this.#drawLabels());
  }

  /**
   * @param {View} view
   * @param {{placing: Placing | null, grid?: {columns: number, rows: number}}} draft The GM's, while he aligns.
   */
  draw(view, draft) {
    const [before, { board, map }] = [this.#view, view];
    const grid = { ...board, ...draft.grid };
    this.#view = view;
    this.element.classList.toggle("aligning", draft.placing !== null);
    this.#backdrop.draw(map, boxOf(draft.placing ?? placingOf(map) ?? wholeGrid(board)));
    this.#grid.draw([grid.columns, grid.rows, Boolean(map)], () => {
      const d = outlines(hexesIn(grid));
      return [map && svg("path", { class: "hex-ground-casing", d }), svg("path", { class: "hex-ground", d })];
    });
    if (before && board !== before.board) this.#drawLabels();
    else if (view.combatants !== before?.combatants) hideLabelsUnderTokens(this.#labels, view);
  }

  #drawLabels() {
    if (!this.#view) return;
    const hexes = hexesIn(this.#view.board, this.#viewport.visible);
    render(this.#labels, hexes.length <= MOST_LABELS && hexes.map(drawLabel));
    hideLabelsUnderTokens(this.#labels, this.#view);
  }
}
