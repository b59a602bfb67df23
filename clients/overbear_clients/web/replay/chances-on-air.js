/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Moment } from "../scene/scene.js"
 */
import { html, isolated } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { bandClass, chanceOf, percentOf, pointAt, sidesOf } from "./chances.js";
import { ChancesFeed } from "./chances-feed.js";

/** The overlay's bar of each side's chances, at the moment on show. It is there only if the GM allows. */
export class ChancesOnAir {
  #fight;
  #slot;
  #feed;
  /** @type {Pick<Moment, "seq" | "view"> | null} */
  #moment = null;

  /**
   * @param {FightStream} fight
   * @param {HTMLElement} slot
   */
  constructor(fight, slot) {
    this.#fight = fight;
    this.#slot = slot;
    this.#feed = new ChancesFeed(fight, () => this.#moment && this.show(this.#moment));
  }

  /** @param {Pick<Moment, "seq" | "view">} moment */
  show(moment) {
    const { view } = this.#fight;
    this.#moment = moment;
    this.#feed.follow(Boolean(view.shows_chances));
    const { points = [], state } = this.#feed.chances ?? {};
    const point = pointAt(points, moment.seq);
    const isLeftBehind = state === "spent" && point === points.at(-1);
    // The result stands above it, and a declared one may be against the chances.
    if (!point || isLeftBehind || moment.view.status === "finished") return this.#slot.replaceChildren();
    const sides = sidesOf(view, [point]);
    const bands = sides.map((side, place) => {
      const band = html("span", { class: bandClass(view, side, place) });
      band.style.width = `${100 * chanceOf(point, side)}%`;
      return band;
    });
    const figures = sides.map((side) => html("span", {}, isolated(titled(side)), " ", html("b", {}, percentOf(point, side))));
    this.#slot.replaceChildren(
      html("p", { class: "chances-figures" }, figures),
      html("div", { class: "chances-bar" }, bands),
      html("small", {}, point.margin > 0 ? `Chances by bots' play-outs, ±${Math.round(100 * point.margin)}` : "Decided"),
    );
  }
}
