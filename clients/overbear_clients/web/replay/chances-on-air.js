/**
 * @import { FightStream } from "../net/fight.js"
 */
import { html, isolated } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { bandClass, chanceOf, percent, pointAt, sidesOf } from "./chances.js";
import { ChancesFeed } from "./chances-feed.js";

/** The overlay's bar of each side's chances, at the moment on show. It is there only if the GM allows. */
export class ChancesOnAir {
  #fight;
  #slot;
  #feed;
  #seq = 0;

  /**
   * @param {FightStream} fight
   * @param {HTMLElement} slot
   */
  constructor(fight, slot) {
    this.#fight = fight;
    this.#slot = slot;
    this.#feed = new ChancesFeed(fight, () => this.show(this.#seq));
  }

  /** @param {number} seq */
  show(seq) {
    const { view } = this.#fight;
    this.#seq = seq;
    this.#feed.follow(Boolean(view.shows_chances));
    const { points = [], state } = this.#feed.chances ?? {};
    const point = pointAt(points, seq);
    const isLeftBehind = state === "spent" && point === points.at(-1);
    if (!point || isLeftBehind) return this.#slot.replaceChildren();
    const sides = sidesOf(view, [point]);
    const bands = sides.map((side, place) => {
      const band = html("span", { class: bandClass(view, side, place) });
      band.style.width = `${100 * chanceOf(point, side)}%`;
      return band;
    });
    const figures = sides.map((side) => html("span", {}, isolated(titled(side)), " ", html("b", {}, percent(chanceOf(point, side)))));
    this.#slot.replaceChildren(
      html("p", { class: "chances-figures" }, figures),
      html("div", { class: "chances-bar" }, bands),
      html("small", {}, point.margin > 0 ? `Chances by bots' play-outs, ±${Math.round(100 * point.margin)}` : "Decided"),
    );
  }
}
