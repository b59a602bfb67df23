/**
 * What the stream overlay adds to a spectator's board: the scoreboard, and the talk.
 *
 * @import { Moment } from "../scene/scene.js"
 */
import { watchPictures } from "../boards/pictures.js";
import { Storyteller } from "../scene/story.js";
import { StruckTalk } from "../scene/struck-talk.js";
import { drawTurn } from "../scene/turn.js";
import { classes, html, render } from "../ui/dom.js";
import { ON_AIR } from "./overlay-link.js";
import { drawSideCards } from "./scoreboard.js";

const CHAT_LINES = 4;
/** How many commits a line of chat stays on air for, at most. */
const CHAT_LIFE = 40;

export class Overlay {
  /** A slot under the turn, for a bar of each side's chances. */
  chances = html("div", { class: "chances-on-air" });
  #turn = html("section", { class: "turn-on-air", "aria-label": "Turn" });
  #columns = [html("div", { class: "side-cards" }), html("div", { class: "side-cards" })];
  #chat = html("div", { class: "chat-on-air" });
  /** @type {Moment | null} */
  #moment = null;

  constructor() {
    watchPictures(() => this.#moment && this.show(this.#moment));
    const [left, right] = this.#columns;
    const middle = html("div", { class: "scoreboard-middle" }, this.#turn, this.chances);
    const scoreboard = html("section", { class: "scoreboard", "aria-label": "Scoreboard" }, left, middle, right);
    this.element = html("div", { class: "on-air" }, scoreboard, this.#chat);
    const { style, dataset } = document.documentElement;
    dataset.only = ON_AIR.only ?? "";
    // In a small source the board begins under the whole scoreboard, and in a large one under its middle.
    const measure = () => {
      style.setProperty("--scoreboard-height", `${scoreboard.offsetHeight}px`);
      style.setProperty("--middle-height", `${middle.offsetHeight}px`);
    };
    const observer = new ResizeObserver(measure);
    for (const each of [scoreboard, middle]) observer.observe(each);
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    const cards = drawSideCards(moment.view);
    for (const [parity, column] of this.#columns.entries())
      render(
        column,
        cards.filter((_, index) => index % 2 === parity),
      );
    render(this.#turn, drawTurn(moment.view, false, moment.aside));
    if (ON_AIR.chat) render(this.#chat, drawTalk(moment));
  }
}

/**
 * The open talk and commentary, latest first.
 * @param {Moment} moment
 */
function drawTalk({ view, updates, seq }) {
  const teller = new Storyteller(view, null);
  const [since, struck] = [updates.slice(Math.max(0, seq - CHAT_LIFE)), new StruckTalk()];
  for (const update of since) struck.note(update);
  return since
    .filter((update) => update.seq <= seq && !struck.covers(update))
    .flatMap(({ events }) => events)
    .filter(({ type, secret }) => type === "Commented" || (["Said", "Rolled"].includes(type) && !secret))
    .slice(-CHAT_LINES)
    .reverse()
    .map((event) =>
      html("p", { class: classes(event.type === "Commented" && "commentary") }, html("span", {}, teller.words(event))),
    );
}
