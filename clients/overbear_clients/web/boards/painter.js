/**
 * @import { Command, RuleSet, View } from "../protocol.js"
 * @import { FormField } from "../ui/description.js"
 * @import { Terrain } from "./terrain.js"
 * @import { Tool } from "./toolbar.js"
 * @typedef {{kind: string, label: string, about: string, fields: FormField[]}} Brush
 */
import { button } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { terrainOf } from "./terrain.js";

/** The one brush that is a tool of its own, Erase. The rest are on the palette. */
const CLEAR = "clear";
/** What the palette's boxes hold until the GM types. */
const PRESET = { depth: 10 };
/** A stroke of these goes round whoever stands in its way. */
const NO_FOOTING = ["wall", "drop", "door"];

/** The GM's brushes for walls and terrain, and the palette that shows while he holds the terrain tool. */
export class Painter {
  element = html("div", { class: "palette" });
  /** @type {string | null} */
  #tool = null;
  #brushes;
  #places;
  #drafts;

  /**
   * @param {(RuleSet & {terrain?: Brush[]}) | null} ruleSet
   * @param {"hexes" | "zones"} places What the command calls them.
   * @param {() => void} changed He has picked another brush, or typed.
   */
  constructor(ruleSet, places, changed) {
    this.#brushes = (ruleSet?.terrain ?? []).filter(({ kind }) => kind !== CLEAR);
    this.#places = places;
    this.#drafts = new Drafts(changed, `palette/${places}`);
  }

  /** @returns {Record<string, Tool>} */
  get tools() {
    const how = `Pick or drag over ${this.#places}`;
    return {
      terrain: {
        label: "Terrain",
        hint: () => `${this.#brush.label}: ${this.#brush.about} ${how}.`,
        offered: () => this.#brushes.length > 0,
      },
      erase: {
        label: "Erase",
        hint: () => `${how} to clear their walls and terrain.`,
        offered: ({ board }) => board.walls?.length > 0 || "terrain" in board,
      },
    };
  }

  get isPainting() {
    return this.#tool !== null;
  }

  /** @param {string | null} tool The one that he holds, which may be none of these. */
  draw(tool) {
    this.#tool = tool !== null && tool in this.tools ? tool : null;
    render(this.element, tool === "terrain" && this.#drawPalette());
  }

  /**
   * The command that paints these places, unless it would change nothing.
   * @param {View} view
   * @param {string[]} places
   * @returns {Command | null}
   */
  paint(view, places) {
    const paint = this.#tool === "erase" ? { kind: CLEAR } : { kind: this.#brush.kind, ...this.#typed };
    const [terrain, walls] = [terrainOf(view), new Set(view.board.walls)];
    const changed = places.filter((place) => {
      const now = terrain[place] ?? { kind: walls.has(place) ? "wall" : "clear" };
      return !isSame(now, paint);
    });
    const taken = new Set(Object.values(view.combatants).map(({ at }) => at));
    const free = NO_FOOTING.includes(paint.kind) ? changed.filter((place) => !taken.has(place)) : changed;
    // With nobody to go round, the server judges: it says who is in the way, or lets a door stand open over him.
    return changed.length > 0 ? { do: "terrain", [this.#places]: free.length > 0 ? free : changed, ...paint } : null;
  }

  get #chosen() {
    return this.#drafts.draft("brush", this.#brushes[0].kind);
  }

  get #brush() {
    return this.#brushes.find(({ kind }) => kind === this.#chosen.get()) ?? this.#brushes[0];
  }

  get #typed() {
    const { fields } = this.#brush;
    const preset = Object.entries(PRESET).filter(([name]) => fields.some((field) => field.name === name));
    return { ...Object.fromEntries(preset), ...changedFields(fields, this.#drafts, PRESET) };
  }

  #drawPalette() {
    const brushes = this.#brushes.map(({ kind, label }) =>
      button([icon(kind), html("small", {}, label)], () => this.#chosen.set(kind), {
        class: "quiet",
        "aria-pressed": kind === this.#brush.kind,
      }),
    );
    const { kind, fields } = this.#brush;
    const boxes = fields.length > 0 && html("div", { "data-key": kind }, drawFields(fields, this.#drafts, PRESET));
    return html("div", { class: "board-tools", role: "group", "aria-label": "Brushes" }, brushes, boxes);
  }
}

/**
 * @param {Terrain} one
 * @param {Terrain} other
 */
function isSame(one, other) {
  const [first, second] = [one, other].map(({ kind, depth, damage, open }) => `${kind} ${depth} ${damage} ${!open}`);
  return first === second;
}
