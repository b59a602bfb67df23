/**
 * @import { Combatant, FightEvent } from "../protocol.js"
 * @import { BoardHost, BoardMaker, BoardState, Point } from "./board.js"
 * @import { Layout } from "./brawl-floor.js"
 */
import { html, render, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { Backdrop } from "./backdrop.js";
import { pointAtCombatant } from "./board.js";
import { layOut } from "./brawl-floor.js";
import { drawLadder } from "./brawl-ladder.js";
import { adornToken, drawFloor, drawProposal, drawScrum, drawSupport } from "./brawl-marks.js";
import { Callout } from "./callout.js";
import { Foresight } from "./foresight.js";
import { boxAround, distance, grown, middleOf } from "./geometry.js";
import { pointByKeyboard } from "./keyboard.js";
import { floatText } from "./motion.js";
import { drawOutcome } from "./outcome.js";
import { Pointing } from "./pointing.js";
import { describeCombatant, TOKEN_RADIUS } from "./token.js";
import { TokenLayer } from "./token-layer.js";
import { Viewport } from "./viewport.js";

const MARGIN = 4;

/** @type {BoardMaker} */
export const brawlBoard = (host) => new BrawlBoard(host);

class BrawlBoard {
  /** @param {Combatant} combatant */
  figure = ({ temporary }) => (temporary ? `${temporary} will come back` : "");
  #host;
  #foresight;
  #viewport = new Viewport("The brawl. The arrow keys move between combatants, and Enter picks one.");
  #ladder = html("div", { class: "brawl-ladder" });
  #backdrop = new Backdrop();
  #marks = svg("g");
  #tokens = new TokenLayer({ onPoint: (id) => this.#pick(id), adorn: adornToken });
  #callout = new Callout(this.#viewport);
  element = html(
    "div",
    { class: "brawl" },
    this.#ladder,
    html("div", { class: "brawl-room" }, this.#viewport.element),
  );
  /** @type {{state: BoardState, layout: Layout} | null} */
  #shown = null;
  /** @type {string | null} The combatant under the keyboard's cursor. */
  #cursor = null;

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    this.#foresight = new Foresight(host, () => this.#drawMarks());
    const drawing = this.#viewport.svg;
    drawing.append(this.#backdrop.element, this.#marks, this.#tokens.element);
    pointByKeyboard(drawing, {
      step: (direction) => this.#step(direction),
      pick: () => this.#here && this.#pick(this.#here),
      escape: () => host.lowerAim(),
      leave: () => this.#moveCursor(null),
    });
    this.pointing = new Pointing(this.#viewport, host, {
      at: (point) =>
        [...(this.#shown?.layout.places ?? [])].find(([, at]) => distance(at, point) < 1.5 * TOKEN_RADIUS)?.[0],
      middleOf: (id) => this.#shown?.layout.places.get(id),
      cursor: () => this.#here,
      nameOf: (id) => this.#shown?.state.view.combatants[id]?.name,
    });
  }

  /**
   * @param {BoardState} state
   * @param {readonly FightEvent[]} events
   */
  draw(state, events) {
    const layout = state.view === this.#shown?.state.view ? this.#shown.layout : layOut(state.view);
    this.#shown = { state, layout };
    render(this.#ladder, drawLadder(scrumInFocus(state, layout), state.view));
    this.#backdrop.draw(state.view.map, grown(layout.floor, MARGIN));
    this.#viewport.frame(grown(layout.floor, MARGIN));
    this.#tokens.draw(state, ({ id }) => layout.places.get(id), events);
    this.#drawMarks();
    for (const { type, who = "" } of events) {
      const at = layout.places.get(who);
      if (at && type === "Recovered") floatText(this.#tokens.element, at, "+1", "good");
    }
  }

  #drawMarks() {
    if (!this.#shown) return;
    const { state, layout } = this.#shown;
    const cursor = layout.places.get(this.#cursor ?? "");
    render(
      this.#marks,
      drawFloor(layout.floor),
      layout.scrums.map((scrum) => drawScrum(scrum, state.view, layout)),
      svg("g", {}, drawSupport(state.view, layout), state.proposed && drawProposal(state.proposed, layout)),
      cursor && svg("circle", { class: "brawl-cursor", cx: cursor.x, cy: cursor.y, r: TOKEN_RADIUS + 7 }),
    );
    const move = this.#foresight.of(state, undefined);
    const ends = [move?.command.actor, move?.command.target].flatMap((id) => layout.places.get(id ?? "") ?? []);
    const subjects = [...ends, middleOf(boxAround(ends, 0))];
    this.#callout.show(move && drawOutcome(state.view, move), subjects, [...layout.places.values()]);
  }

  /**
   * While the verb is one that helps a friend, pointing at a friend aims it at him.
   * @param {string} id
   */
  #pick(id) {
    if (!this.#shown) return;
    const { state } = this.#shown;
    const verb = state.proposed?.command.do;
    const helping = verb === "support" || verb === "untie";
    const move = state.moves.find(
      ({ command, refused }) => !refused && command.do === verb && command.target === id,
    );
    if (helping && move) this.#host.propose(move);
    else pointAtCombatant(state, this.#host, id);
  }

  /** @param {string | null} id */
  #moveCursor(id) {
    this.#cursor = id;
    this.#drawMarks();
  }

  /** Whom the keyboard acts on: the cursor sets out from the selected combatant, or else the first. */
  get #here() {
    if (!this.#shown) return undefined;
    const { places } = this.#shown.layout;
    return [this.#cursor, this.#shown.state.selected, ...places.keys()].find((id) => places.has(id ?? ""));
  }

  /** @param {Point} direction */
  #step(direction) {
    if (!this.#shown || !this.#here) return;
    const [id, at] = nearest(this.#shown.layout.places, this.#here, direction);
    this.#moveCursor(id);
    this.#viewport.reveal(at);
    announce(describe(this.#shown.state, id));
  }
}

/**
 * The scrum that the ladder tells of: one that everyone waits for, else the selected one, else one with a step due.
 * @param {BoardState} state
 * @param {Layout} layout
 */
function scrumInFocus({ view, selected, proposed }, { scrums }) {
  const around = (/** @type {string | null | undefined} */ id) =>
    scrums.find(({ victim, attackers }) => victim.id === id || attackers.includes(id ?? ""));
  const due = scrums.find(
    ({ victim }) => (victim.pile?.next === "break_free") === (victim.side === view.turn),
  );
  return around(view.pending) ?? around(selected) ?? around(proposed?.command.target) ?? due ?? scrums[0];
}

/**
 * The closest combatant in a direction, with those straight ahead preferred; or the same one if there is none.
 * @param {Map<string, Point>} places
 * @param {string} id
 * @param {Point} direction
 * @returns {[string, Point]}
 */
function nearest(places, id, direction) {
  const from = places.get(id) ?? { x: 0, y: 0 };
  const ahead = (/** @type {Point} */ { x, y }) => (x - from.x) * direction.x + (y - from.y) * direction.y;
  const cost = (/** @type {Point} */ at) => distance(from, at) ** 2 / ahead(at);
  const candidates = [...places].filter(([, at]) => ahead(at) > 1);
  return candidates.sort(([, one], [, other]) => cost(one) - cost(other))[0] ?? [id, from];
}

/**
 * @param {BoardState} state
 * @param {string} id
 */
function describe({ view: { combatants } }, id) {
  const { temporary, bound_limbs: limbs, holding } = combatants[id];
  const facts = [
    describeCombatant(combatants[id]),
    temporary && `${temporary} temporary damage`,
    limbs && `${counted(limbs, "limb")} bound`,
    holding && `holding ${combatants[holding].name}`,
  ];
  return facts.filter(Boolean).join(", ");
}
