/**
 * @import { Draft } from "../ui/drafts.js"
 * @import { Row } from "./roster-entries.js"
 * @import { Sheet } from "./roster-reader.js"
 */
import { Drafts } from "../ui/drafts.js";
import { numbered } from "./roster-entries.js";

/**
 * Who is ticked as hidden. A tick must outlast each reading, or mending a figure would give an ambush away. So it
 * is kept twice: under his entry, for when his name is mended, and under his name, for when the text is changed.
 */
export class HiddenTicks {
  /** @type {Sheet[]} */
  #last = [];
  #drafts;

  /**
   * @param {() => void} changed
   * @param {string} key Under which they outlast a reload.
   */
  constructor(changed, key) {
    this.#drafts = new Drafts(changed, key);
  }

  clear() {
    this.#drafts.clear();
  }

  /**
   * @param {Row[]} rows
   * @returns {Draft<boolean>[]} One for each of their combatants.
   */
  of(rows) {
    const sheets = sheetsOf(rows);
    const copies = rows.flatMap(({ key, reading }) =>
      reading.combatants.map((_, copy) => `copy ${copy} ${key}`),
    );
    return namesOf(sheets).map((name, at) => {
      const drafts = [copies[at], name].map((key) => this.#drafts.draft(key, ""));
      return {
        get: () => (drafts[0].get() || drafts[1].get() || String(sheets[at].hidden)) === "true",
        set: (isHidden) => drafts.forEach((draft) => draft.set(String(isHidden))),
      };
    });
  }

  /**
   * A tick also stays with one whose name was changed in the text, while his place and figures held.
   * @param {Row[]} rows
   */
  follow(rows) {
    const sheets = sheetsOf(rows);
    const [old, names] = [namesOf(this.#last), namesOf(sheets)];
    for (const [at, name] of names.entries()) {
      const isRenamed =
        !old.includes(name) && !names.includes(old[at]) && isAlike(this.#last[at], sheets[at]);
      const tick = isRenamed && this.#drafts.draft(old[at], "").get();
      if (tick) this.#drafts.draft(name, "").set(tick);
    }
    if (sheets.length > 0) this.#last = sheets;
  }
}

/** @param {Row[]} rows */
function sheetsOf(rows) {
  return rows.flatMap(({ reading }) => reading.combatants);
}

/** @param {Sheet[]} sheets */
function namesOf(sheets) {
  return numbered(sheets.map(({ name }) => name));
}

/**
 * Hit points that were rolled fall anew under a new name.
 * @param {Sheet | undefined} one
 * @param {Sheet} other
 */
function isAlike(one, other) {
  const figures = (/** @type {Sheet} */ sheet) =>
    JSON.stringify({ ...sheet, id: null, name: null, hp: null });
  return one !== undefined && figures(one) === figures(other);
}
