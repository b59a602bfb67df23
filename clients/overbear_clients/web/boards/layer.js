/** @import { Child } from "../ui/dom.js" */
import { render, svg } from "../ui/dom.js";

/** A part of a board that is costly to draw, and is drawn again only when what it shows has changed. */
export class Layer {
  /** @type {readonly unknown[] | null} */
  #drawnFrom = null;

  /** @param {string} [look] */
  constructor(look) {
    this.element = svg("g", { class: look });
  }

  /**
   * @param {readonly unknown[]} from All that the picture depends on, compared by identity.
   * @param {() => Child} picture
   */
  draw(from, picture) {
    if (this.#drawnFrom?.every((part, index) => part === from[index])) return;
    this.#drawnFrom = from;
    render(this.element, picture());
  }
}
