/**
 * Says where a commit lies as a player would: by its round, its combatant and its roll.
 * It reads each line before any check does, so it takes nothing in one on trust.
 *
 * @import { Die } from "./verdict.js"
 * @typedef {{roller: string | undefined, label: string, sides: unknown, faces: unknown[]}} Roll
 * @typedef {{actor: string, rolls: Roll[], text: string}} Scene
 */

const LONGEST_QUOTE = 120;
const MOST_ROLLS = 3;
const LIST = new Intl.ListFormat("en-GB");

export class Locator {
  /** By `seq`, the round in which each commit was made, and last that of the next. */
  #rounds = [0, 0];
  /** @type {Map<string | undefined, string>} */
  #names = new Map();
  /** @type {Scene[]} By `seq`. */
  #scenes = [];

  /** @param {any} line */
  follow({ open, closed, shown }) {
    const seq = this.#rounds.length - 1;
    const story = items(shown?.events).length > 0 ? items(shown.events) : items(open?.told);
    const events = items(closed?.events);
    this.#rounds.push(this.#rounds[seq]);
    for (const event of events) this.#followEvent(event ?? {});
    for (const operation of items(shown?.patch)) this.#followPatch(operation ?? {});
    const told = rollsIn(story);
    this.#scenes[seq] = {
      actor: text(closed?.command?.actor) || text(story[0]?.who),
      rolls: told.length > 0 ? told : rollsIn(events),
      text: cut(text(story[0]?.text)),
    };
  }

  /** @param {any} event */
  #followEvent({ type, round, seq, position, fighters, fighter }) {
    if (type === "TurnStarted") this.#setRound(round);
    if (type === "Undone" && Number.isInteger(seq) && seq > 0) this.#setRound(this.#rounds[seq]);
    if (type === "Created") this.#setRound(position?.turn?.round);
    if (type === "Created" || type === "Added") this.#learn(items(fighters ?? position?.fighters));
    if (type === "Edited") this.#learn([fighter]);
  }

  /** @param {any} operation */
  #followPatch({ path, value }) {
    const [, part, id, ...field] = text(path).split("/");
    if (path === "/round") this.#setRound(value);
    else if (path === "/combatants") this.#learn(Object.values(value ?? {}));
    else if (part === "combatants") this.#learn([field.join() === "name" ? { id, name: value } : value]);
  }

  /** @param {any} round */
  #setRound(round) {
    if (Number.isInteger(round)) this.#rounds[this.#rounds.length - 1] = round;
  }

  /** @param {any[]} combatants */
  #learn(combatants) {
    for (const each of combatants) {
      if (text(each?.id) && text(each.name)) this.#names.set(each.id, cut(each.name));
    }
  }

  /** @param {number} seq */
  roundOf(seq) {
    return this.#rounds[seq];
  }

  /**
   * A sentence, or nothing for the header.
   * @param {number} seq
   * @param {Die} [die] One that is at fault.
   */
  where(seq, die) {
    if (seq <= 0 || seq >= this.#rounds.length) return "";
    const when = this.#rounds[seq] > 0 ? `round ${this.#rounds[seq]}` : "the set-up";
    const [scene, before] = [this.#scenes[seq], this.#scenes[seq - 1]];
    const deed = scene ? this.#deed(scene, die) : "";
    if (scene?.text) return `The fault is in ${when}${deed}: “${scene.text}”`;
    if (before?.text && !deed) return `The fault is in ${when}, just after “${before.text}”`;
    return `The fault is in ${when}${deed}.`;
  }

  /**
   * @param {Scene} scene
   * @param {Die} [die]
   */
  #deed(scene, die) {
    const showing = scene.rolls.filter(({ sides, faces }) => die && sides === die[0] && faces.includes(die[1]));
    const rolls = showing.length > 0 ? showing : scene.rolls;
    if (rolls.length === 0) return this.#names.has(scene.actor) ? `, with ${this.#names.get(scene.actor)}` : "";
    const [{ roller }] = rolls;
    const own = rolls.filter((roll) => roll.roller === roller).map(({ label }) => label);
    const labels = [...new Set(own)].slice(0, MOST_ROLLS);
    const whose = this.#names.has(roller) ? `${this.#names.get(roller)}'s` : "the";
    return `, at ${whose} ${LIST.format(labels)} ${labels.length > 1 ? "rolls" : "roll"}`;
  }
}

/**
 * @param {any[]} events
 * @returns {Roll[]}
 */
function rollsIn(events) {
  return events
    .flatMap((event) => [event?.roll, ...items(event?.rolls)])
    .filter((roll) => text(roll?.label))
    .map(({ of, label, sides, faces }) => ({
      roller: items(of).find((id) => typeof id === "string"),
      label: cut(label),
      sides,
      faces: items(faces),
    }));
}

/**
 * @param {unknown} value
 * @returns {any[]}
 */
function items(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {unknown} value */
function text(value) {
  return typeof value === "string" ? value : "";
}

/** @param {string} whole */
function cut(whole) {
  const letters = [...whole];
  return letters.length <= LONGEST_QUOTE ? whole : `${letters.slice(0, LONGEST_QUOTE).join("")}…`;
}
