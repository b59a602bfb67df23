/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Entry, Opened, Reading } from "./roster-reader.js"
 * @typedef {{key: string, entry: Entry, reading: Reading, mends: Record<string, string>}} Row
 */
import { readInTab, writeInTab } from "../net/storage.js";
import { readPicks } from "./roster-reader.js";

const LONG_CELL = 120;

/** A file's entries, and what the GM has made of them: which he picked, and which figures he mended. */
export class RosterEntries {
  /** @type {Opened | null} */
  opened = null;
  /** @type {Row[]} Those that are to be added, as last read. */
  rows = [];
  /** Hit points fall the same way until this changes. */
  seed = newSeed();
  #rollsAll;
  /** @type {string[]} One for each entry, which holds while the text round it is changed. */
  #keys = [];
  /** @type {Map<string, Record<string, string>>} By key. In a bestiary, those with a count are picked. */
  #mends;
  /** @type {Set<string>} */
  #added;
  #storageKey;

  /** @param {string} key Under which his work outlasts a reload. */
  constructor(key) {
    this.#storageKey = key;
    const { seed = this.seed, rollsAll = false, mends, added } = JSON.parse(readInTab(key) || "{}");
    this.seed = seed;
    this.#rollsAll = rollsAll;
    this.#mends = new Map(mends);
    this.#added = new Set(added);
  }

  get addedCount() {
    return this.#keys.filter((key) => this.#added.has(key)).length;
  }

  /** For another source, whose entries are not to inherit what was made of these. */
  clear() {
    this.opened = null;
    this.rows = [];
    this.#keys = [];
    this.#rollsAll = false;
    this.#mends.clear();
    this.#added.clear();
    writeInTab(this.#storageKey, "");
  }

  /** @param {Opened} opened */
  open(opened) {
    this.opened = opened;
    this.#keys = numbered(opened.entries.map(givenText));
  }

  /** @param {number} index Of a bestiary's entry. */
  countAt(index) {
    return Number(this.#mends.get(this.#keys[index])?.count) || 0;
  }

  /**
   * @param {number} index
   * @param {number} count
   */
  pick(index, count) {
    if (count > 0) this.mend(this.#keys[index], "count", String(count));
    else this.#mends.delete(this.#keys[index]);
    this.#save();
  }

  /**
   * @param {string} key
   * @param {string} figure
   * @param {string} text
   */
  mend(key, figure, text) {
    this.#mends.set(key, Object.assign(this.#mends.get(key) ?? {}, { [figure]: text }));
    for (const row of this.rows) if (row.key === key) row.mends[figure] = text;
    this.#save();
  }

  rollAgain() {
    this.seed = newSeed();
    this.#rollsAll = true;
    this.#save();
  }

  /** @param {Row[]} rows They are in the fight now, and must not be added twice. */
  markAdded(rows) {
    for (const { key } of rows) {
      this.#mends.delete(key);
      if (!this.opened?.is_bestiary) this.#added.add(key);
    }
    this.rows = this.rows.filter((row) => !rows.includes(row));
    this.#save();
  }

  #save() {
    const work = {
      seed: this.seed,
      rollsAll: this.#rollsAll,
      mends: [...this.#mends],
      added: [...this.#added],
    };
    writeInTab(this.#storageKey, JSON.stringify(work));
  }

  /**
   * The rows as they now stand. The server is asked only if the GM has changed something.
   * @param {FightStream} fight
   * @returns {Promise<Row[]>}
   */
  async read(fight) {
    if (!this.opened) return [];
    const { entries, readings, is_bestiary: isBestiary } = this.opened;
    const rows = this.#keys.flatMap((key, index) => {
      const isWanted = isBestiary ? this.#mends.has(key) : !this.#added.has(key);
      return isWanted
        ? [{ key, entry: entries[index], reading: readings[index], mends: { ...this.#mends.get(key) } }]
        : [];
    });
    if (rows.length === 0 || !(this.#rollsAll || rows.some(({ key }) => this.#mends.has(key)))) return rows;
    const picks = rows.map(({ entry, mends }) => ({ entry, mends, rolls: isBestiary || this.#rollsAll }));
    const fresh = await readPicks(fight, picks, this.seed);
    return rows.map((row, index) => ({ ...row, reading: fresh[index] }));
  }
}

/**
 * An entry in its own words, with any description after its figures.
 * @param {Entry} entry
 */
export function givenText({ source, cells, is_stat_block: isStatBlock = true }) {
  const filled = cells
    .filter(([, text]) => text)
    .sort(([, one], [, other]) => Number(one.length > LONG_CELL) - Number(other.length > LONG_CELL))
    .map(([heading, text]) => (heading ? `${heading}: ${text}` : text));
  return source || filled.join(isStatBlock ? "\n" : " · ");
}

/**
 * Tells equal names apart, in a way that holds when others are added round them.
 * @param {unknown[]} names
 */
export function numbered(names) {
  const counts = new Map();
  return names.map((name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${counts.get(name)} ${name}`;
  });
}

function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
