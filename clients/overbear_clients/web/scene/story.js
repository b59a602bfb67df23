/**
 * @import { FightEvent, Roll, RuleSet, Update, View } from "../protocol.js"
 * @typedef {Roll & {of?: string[]}} OwnedRoll `of` begins with whoever rolled it.
 * @typedef {(update: Update, event: FightEvent) => void} CheckRoll Leads to the proof of an event's dice.
 */
import { sideClass } from "../boards/token.js";
import { iconButton, tag } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { drawRoll } from "./roll.js";

const LOOKS = new Map(Object.entries({ Said: "talk", Commented: "talk commentary", Passed: "slight", Disclosed: "disclosed" }));

/** Turns the server's sentences into the lines of the log. */
export class Storyteller {
  /** @type {Map<string, string>} The class of each name. */
  #looks = new Map();
  #names;
  /** @type {Map<string, string>} */
  #namesById;
  #ruleSet;

  /**
   * @param {View} view
   * @param {RuleSet | null} ruleSet
   */
  constructor(view, ruleSet) {
    this.#ruleSet = ruleSet;
    this.#namesById = new Map([...view.removed, ...Object.values(view.combatants)].map(({ id, name }) => [id, name]));
    for (const { name } of Object.values(view.seats)) this.#looks.set(name, "");
    for (const side of view.sides) this.#looks.set(side, "");
    for (const { name, side } of Object.values(view.combatants)) {
      this.#looks.set(name, `name ${sideClass(view, side)}`);
    }
    const literals = [...this.#looks.keys()]
      .sort((one, other) => other.length - one.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    // The character before a name is captured, since Safari has had lookbehinds only from 16.4.
    this.#names = new RegExp(`(^|[^\\p{L}\\p{N}])(${literals.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "u");
  }

  /**
   * A sentence with its names coloured by side, and isolated so that one written right to left cannot turn
   * the rest around.
   * @param {string} text
   */
  sentence(text) {
    const parts = text.split(this.#names);
    const marked = parts.map((part, index) =>
      index % 3 === 2 ? html("bdi", { class: this.#looks.get(part) }, part) : part,
    );
    return html("bdi", { dir: "ltr" }, marked);
  }

  /**
   * An event's sentence. Somebody's own words in it run in their own direction.
   * @param {FightEvent} event
   */
  words({ text, said }) {
    if (!said || !text.endsWith(said)) return [this.sentence(text)];
    return [html("b", {}, this.sentence(text.slice(0, -said.length))), isolated(said)];
  }

  /**
   * @param {Update} update
   * @param {boolean} undone
   * @param {CheckRoll} [checkRoll]
   */
  entry(update, undone, checkRoll) {
    const { seq, events } = update;
    const told = events.filter(({ text }) => text);
    /** @type {HTMLElement[]} */
    const lines = [];
    /** @type {HTMLElement | null} What comes of a group's roll runs on as one paragraph, however many it befalls. */
    let aftermath = null;
    for (const [index, event] of told.entries()) {
      const line = this.#line(event, told[index - 1], checkRoll && (() => checkRoll(update, event)));
      if (event.rolls?.length || event.type === "TurnStarted") aftermath = null;
      if (aftermath) aftermath.append(line, " ");
      else lines.push(line);
      if (isGroupRoll(event)) lines.push((aftermath = html("div", { class: "aftermath" })));
    }
    const attributes = { class: classes("entry", undone && "undone"), "data-seq": seq };
    return html("li", attributes, undone && tag("undone"), lines);
  }

  /**
   * @param {FightEvent} event
   * @param {FightEvent | undefined} before
   * @param {() => void} [check]
   */
  #line(event, before, check) {
    if (event.type === "TurnStarted") return html("p", { class: "turn-line" }, this.sentence(event.text));
    const marks = [
      event.gm && !before?.gm && tag("GM", "The GM's hand, not the rules"),
      event.typed && !before?.typed && tag("typed dice", "Physical dice, typed in"),
      event.secret &&
        !before?.secret &&
        tag(secrecyOf(event), "Not everyone sees this"),
    ];
    // Its sentence already gives the one die, which has no arithmetic to unfold.
    const isInitiative = event.type === "InitiativeRolled";
    const checkInitiative =
      check &&
      isInitiative &&
      before?.type !== event.type &&
      iconButton("die", "Check the initiative rolls", check, { class: "quiet small check-roll" });
    return html(
      "div",
      { class: classes("event", LOOKS.get(event.type)) },
      html("p", {}, this.words(event), marks, checkInitiative),
      !isInitiative && this.#rolls(event, check),
    );
  }

  /**
   * The sentence says who passed and who failed, so a group's rolls fold into one line.
   * @param {FightEvent} event
   * @param {() => void} [check]
   */
  #rolls(event, check) {
    const { rolls = [] } = event;
    if (!isGroupRoll(event)) return rolls.map((roll) => drawRoll(roll, this.#ruleSet, undefined, check));
    const passed = rolls.filter(({ hit }) => hit).length;
    const lines = rolls.map((/** @type {OwnedRoll} */ roll) => {
      const name = this.#namesById.get(roll.of?.[0] ?? "");
      return drawRoll(roll, this.#ruleSet, name ? this.sentence(name) : undefined, check);
    });
    const summary = html("summary", {}, `${rolls.length} rolls: ${passed} passed, ${rolls.length - passed} failed`);
    return html("details", { class: "roll group-roll" }, summary, lines);
  }
}

/** @param {FightEvent} event One that not everyone sees. */
function secrecyOf({ type, side }) {
  if (type === "Said") return side ? "side's chat" : "whisper";
  return type === "Commented" ? "for spectators" : "secret";
}

/**
 * Whether each of several combatants made the same roll.
 * @param {FightEvent} event
 */
function isGroupRoll({ type, rolls = [] }) {
  return ["MoraleChecked", "SavesRolled"].includes(type) && rolls.length > 1;
}
