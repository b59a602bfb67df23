/**
 * @import { Aiming, WholeOdds } from "../boards/aims.js"
 * @import { BoardHost, NewMap } from "../boards/board.js"
 * @import { Combatant, FightEvent, Move, RuleSet, Update, View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 *
 * @typedef {object} Moment A fight at one commit.
 * @property {View} view
 * @property {readonly Update[]} updates The fight's history from its first commit. The log stops at `seq`.
 * @property {number} seq
 * @property {readonly FightEvent[]} [events] What led straight to this moment, to animate and announce.
 * @property {boolean} [fleeting] A slider is passing through it, so the log draws only its last few entries.
 * @property {string} [aside] Why this is not the fight as it stands now, in a few words.
 *
 * @typedef {object} Play What a seat at a live table adds to a moment.
 * @property {string | null} [selected]
 * @property {readonly Move[]} [moves]
 * @property {Move | null} [proposed]
 * @property {WholeOdds | null} [odds]
 * @property {Aiming} [aiming]
 * @property {boolean} [gm]
 * @property {boolean} [yourTurn]
 * @property {string | null} [seat]
 * @property {(combatant: Combatant) => Child} [sheetTools]
 */
import { UNARMED } from "../boards/aims.js";
import { makeBoard } from "../boards/index.js";
import { watchPictures } from "../boards/pictures.js";
import { html, render } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { gistOf, latestGist } from "./caption.js";
import { drawCombatants } from "./combatants.js";
import { Log } from "./log.js";
import { drawSheet } from "./sheet.js";
import { Storyteller } from "./story.js";
import { drawTurn } from "./turn.js";

/**
 * A fight on the page: the turn, the board, the combatants and the log. It needs no connection. It fills the
 * height of a flex column, and its styles are scene/scene.css.
 */
export class Scene {
  /** Slots, empty here, for whoever mounts the scene. */
  besideTurn = html("div", { class: "row" });
  underTurn = html("div", { class: "under-turn" });
  /** Hangs from the turn bar, so it is always in sight, covers nothing of the turn, and moves nothing. */
  notices = html("div", { class: "notices" });
  underBoard = html("div", { class: "under-board" });
  underCombatants = html("div", { class: "under-combatants" });
  underSheet = html("div", { class: "stack" });
  underLog = html("div");

  #turn = html("div", { class: "turn-words" });
  #caption = html("p", { class: "caption", "aria-hidden": true });
  /** @type {readonly FightEvent[]} */
  #captioned = [];
  #combatants = html("div", { class: "sides" });
  #sheet = html("div", { class: "sheet" });
  #turnBar;
  #board;
  #host;
  #ruleSet;
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Play} */
  #play = {};
  #hasNewPictures = false;

  /**
   * @param {string} rules The rule set's name.
   * @param {RuleSet | null} [ruleSet] Its description, which labels sheets and explains modifiers.
   * @param {BoardHost} [host] Without one, pointing at a combatant only shows his sheet.
   */
  constructor(rules, ruleSet = null, host = undefined) {
    /** @type {string | null} */
    this.selected = null;
    this.#ruleSet = ruleSet;
    this.#host = host ?? {
      select: (selected) => this.#moment && this.show({ ...this.#moment, events: [] }, { selected }),
      propose: () => {},
      point: () => {},
      oddsOf: async () => null,
      lowerAim: () => {},
      send: async () => false,
    };
    this.#board = makeBoard(rules, this.#host, ruleSet);
    this.boardControls = this.#board.controls;
    this.pointing = this.#board.pointing;
    this.log = new Log(ruleSet);
    this.log.element.append(this.underLog);

    const stage = html(
      "div",
      { class: "stage-and-caption" },
      html("div", { class: "stage" }, this.#board.element),
      html("div", { class: "caption-strip" }, this.#board.hint, this.#caption),
    );
    const combatantsTitle = html("h2", { class: "eyebrow" }, "Combatants");
    this.#turnBar = html(
      "section",
      { class: "turn", "aria-label": "Turn" },
      this.#turn,
      this.besideTurn,
      this.underTurn,
      this.notices,
    );
    // A question under the turn makes the bar taller, and the board and the focus must keep clear of it.
    new ResizeObserver(() =>
      document.documentElement.style.setProperty("--turn-bottom", `${this.#turnBar.offsetHeight}px`),
    ).observe(this.#turnBar);
    this.actionPanel = html(
      "section",
      { class: "action-panel", "aria-label": "Actions", tabindex: 0 },
      this.#sheet,
      this.underSheet,
    );
    this.element = html(
      "main",
      { class: "scene" },
      this.#turnBar,
      html("section", { class: "board", "aria-label": "Board" }, stage, this.underBoard),
      this.actionPanel,
      html(
        "section",
        { class: "combatants", "aria-label": "Combatants" },
        combatantsTitle,
        this.#combatants,
        this.underCombatants,
      ),
      this.log.element,
    );
    watchPictures(() => {
      this.#hasNewPictures = true;
      if (this.#moment) this.show({ ...this.#moment, events: [] }, this.#play);
    });
  }

  /** @param {NewMap} picture */
  alignMap(picture) {
    this.#board.alignMap?.(picture);
  }

  get holdsTool() {
    return this.#board.holdsTool ?? false;
  }

  /**
   * @param {Moment} moment
   * @param {Play} [play]
   */
  show(moment, play = {}) {
    const { view, events = [] } = moment;
    const { selected = this.selected, moves = [], proposed = null, gm = false, yourTurn = false } = play;
    const combatant = selected === null ? undefined : view.combatants[selected];
    const step = moment.seq - (this.#moment?.seq ?? 0);
    const jumped = step < 0 || step > 1 || moment.updates !== this.#moment?.updates;
    const sameList = view === this.#moment?.view && selected === this.selected && !this.#hasNewPictures;
    [this.#moment, this.#play, this.#hasNewPictures] = [moment, play, false];
    this.selected = selected;

    const { odds = null, aiming = UNARMED } = play;
    this.#board.draw({ view, selected: combatant?.id ?? null, moves, proposed, odds, aiming, gm }, events);
    this.#turnBar.classList.toggle("yours", yourTurn);
    this.element.classList.toggle("aside", Boolean(moment.aside));
    render(this.#turn, drawTurn(view, yourTurn, moment.aside));
    const select = (/** @type {string} */ id) => {
      this.#host.select(id);
      // On a phone the list is a long way below what it selects.
      this.#sheet.scrollIntoView({ block: "nearest" });
    };
    if (!sameList) render(this.#combatants, drawCombatants(view, selected, play.seat ?? null, select));
    render(this.#sheet, combatant && drawSheet(combatant, view, this.#ruleSet, this.#board.figure, play.sheetTools));
    this.actionPanel.dataset.sheetOf = combatant?.id ?? "";
    this.log.show(moment);
    announce(events.map(({ text }) => text).join(" "));
    this.#showCaption(moment, jumped);
  }

  /**
   * @param {Moment} moment
   * @param {boolean} jumped The caption now showing belongs to another part of the fight.
   */
  #showCaption({ view, updates, seq, events = [] }, jumped) {
    // While the history is on its way, only what happens live can be told.
    const whole = updates.length >= seq;
    const latest = whole ? latestGist(updates, seq) : gistOf(events);
    const isSetUp = view.status === "setup";
    this.element.classList.toggle("setting-up", isSetUp);
    const gist = isSetUp ? [] : latest;
    if (gist.length === 0 ? !whole && !jumped : gist[0] === this.#captioned[0]) return;
    this.#captioned = gist;
    if (gist.length === 0) return this.#caption.replaceChildren();
    const teller = new Storyteller(view, this.#ruleSet);
    this.#caption.replaceChildren(...gist.map((event) => html("span", {}, teller.words(event), " ")));
  }
}
