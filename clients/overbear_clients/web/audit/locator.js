/**
 * Says where a commit lies as a player would: by its round, its combatant and its roll.
 * It reads each line before any check does, so it takes nothing in one on trust.
 *
 * @import { Die } from "./fields.js"
 * @typedef {{roller: string | undefined, label: string, sides: unknown, faces: unknown[]}} Roll
 * @typedef {{actor: string, rolls: Roll[], text: string}} Scene
 */
import { listed } from "./wording.js";

const LONGEST_QUOTE = 120;
const MOST_ROLLS = 3;

export class Locator {
  /** By `seq`, the round in which each commit was made, and last that of the next. */
  #rounds = [0, 0];
  /** @type {Map<string | undefined, string>} */
  #names = new Map();
  #seats = new Map([
    ["gm", "GM"],
    ["bot", "a bot"],
    ["server", "the server"],
  ]);
  /** @type {Map<number, Scene>} Of the latest commit, the one before, and those with secret dice. */
  #scenes = new Map();
  /** The finish checks secret dice, so a fault may be found there long after. */
  #kept = new Set();

  /** @param {any} line */
  follow({ open, closed, shown }) {
    const seq = this.#rounds.length - 1;
    const story = items(shown?.events).length > 0 ? items(shown.events) : items(open?.told);
    const events = items(closed?.events);
    this.#rounds.push(this.#rounds[seq]);
    for (const event of events) this.#followEvent(event ?? {});
    for (const operation of items(shown?.patch)) this.#followPatch(operation ?? {});
    const told = rollsIn(story);
    this.#scenes.set(seq, {
      actor: text(closed?.command?.actor) || text(story[0]?.who),
      rolls: told.length > 0 ? told : rollsIn(events),
      text: cut(text(story[0]?.text)),
    });
    if (items(closed?.dice).some((die) => die?.[2] === true)) this.#kept.add(seq);
    if (!this.#kept.has(seq - 2)) this.#scenes.delete(seq - 2);
  }

  /** @param {any} event */
  #followEvent({ type, round, seq, position, fighters, fighter, seat, name }) {
    if (type === "Seated" && text(seat) && text(name)) this.#seats.set(seat, cut(name));
    if (type === "TurnStarted") this.#setRound(round);
    if (type === "Undone" && Number.isInteger(seq) && seq > 0) this.#setRound(this.#rounds[seq]);
    if (type === "Created") this.#setRound(position?.turn?.round);
    if (type === "Created" || type === "Added") this.#learn(items(fighters ?? position?.fighters));
    if (type === "Edited") this.#learn([fighter]);
  }

  /** @param {any} operation */
  #followPatch({ op, path, value }) {
    const [, part, id, ...field] = text(path).split("/");
    if (path === "/round") this.#setRound(value);
    else if (op === "add" && part === "seats" && id && text(value?.name)) this.#seats.set(id, cut(value.name));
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

  /** @param {string} id */
  name(id) {
    return this.#names.get(id) ?? "Someone";
  }

  /** @param {string} seat */
  seatName(seat) {
    return this.#seats.get(seat) ?? seat;
  }

  /**
   * 0 before the start.
   * @param {number} seq
   */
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
    const [scene, before] = [this.#scenes.get(seq), this.#scenes.get(seq - 1)];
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
    return `, at ${whose} ${listed(labels)} ${labels.length > 1 ? "rolls" : "roll"}`;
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
