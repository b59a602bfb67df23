/**
 * @template Value
 * @typedef {{get: () => Value, set: (value: Value) => void}} Draft
 */
/** @typedef {{values: [string, unknown][], owners: [string, Saved][]}} Saved */
import { readInTab, writeInTab } from "../net/storage.js";

/**
 * What the reader has typed or ticked, and not yet sent. It is kept apart from the elements that show it, and
 * under the name of whatever it is for: so a redraw can neither lose it nor hand it to something else.
 */
export class Drafts {
  /** @type {Map<string, unknown>} Only what differs from the initial value. */
  #values = new Map();
  /** @type {Map<string, Drafts>} */
  #owners = new Map();
  #changed;

  /**
   * @param {() => void} changed Draws whatever shows them.
   * @param {string} [key] Under which this tab keeps them through a reload.
   */
  constructor(changed, key) {
    this.#changed = () => {
      if (key) writeInTab(key, this.isEmpty ? "" : JSON.stringify(this.#saved));
      changed();
    };
    const saved = key && readInTab(key);
    if (saved) this.#restore(JSON.parse(saved));
  }

  /** @returns {boolean} */
  get isEmpty() {
    return this.#values.size === 0 && [...this.#owners.values()].every(({ isEmpty }) => isEmpty);
  }

  /**
   * @template {string | boolean} Value
   * @param {string} name
   * @param {Value} initial
   * @returns {Draft<Value extends string ? string : boolean>}
   */
  draft(name, initial) {
    return {
      get: () => /** @type {any} */ (this.#values.get(name) ?? initial),
      set: (/** @type {unknown} */ value) => {
        if (value === initial) this.#values.delete(name);
        else this.#values.set(name, value);
        this.#changed();
      },
    };
  }

  /**
   * The drafts that belong to one owner, such as a combatant or a rule set.
   * @param {string} owner
   * @returns {Drafts}
   */
  of(owner) {
    const drafts = this.#owners.get(owner) ?? new Drafts(this.#changed);
    this.#owners.set(owner, drafts);
    return drafts;
  }

  /**
   * Drops the drafts of the owners that are gone, lest a newcomer of the same name inherit them.
   * @param {(owner: string) => unknown} isGone
   */
  discard(isGone) {
    for (const owner of this.#owners.keys()) if (isGone(owner)) this.#owners.delete(owner);
  }

  /** Forgets all that was typed. */
  clear() {
    this.#values.clear();
    this.#owners.clear();
    this.#changed();
  }

  /** @returns {Saved} */
  get #saved() {
    const owners = [...this.#owners].filter(([, drafts]) => !drafts.isEmpty);
    return { values: [...this.#values], owners: owners.map(([owner, drafts]) => [owner, drafts.#saved]) };
  }

  /** @param {Saved} saved */
  #restore({ values, owners }) {
    this.#values = new Map(values);
    for (const [owner, saved] of owners) this.of(owner).#restore(saved);
  }
}

/**
 * Empties a draft at once, so that it is sent only once, and puts it back if it is not accepted.
 * @param {Draft<string>} draft
 * @param {(text: string) => Promise<boolean>} send
 */
export async function sendDraft(draft, send) {
  const text = draft.get().trim();
  if (!text) return;
  draft.set("");
  if (!(await send(text)) && !draft.get()) draft.set(text);
}
