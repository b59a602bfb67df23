/**
 * @import { Moment } from "../scene/scene.js"
 * @typedef {Moment & {label?: string}} Override A read-only moment. Its label is shown in a banner with a way
 *   back; without one, offer your own.
 */

/** What the table shows: the live fight, or in its place a past moment or another seat's view. */
export class Display {
  /** @type {Override | null} */
  override = null;
  #changed;

  /** @param {(events: Moment["events"]) => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Override} override */
  show(override) {
    this.override = override;
    this.#changed(override.events);
  }

  showLive() {
    this.override = null;
    this.#changed([]);
  }
}
