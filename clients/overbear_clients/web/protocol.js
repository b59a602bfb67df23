/**
 * The shapes of docs/protocol.md, and the reading of its JSON.
 *
 * @typedef {"gm" | "player" | "spectator" | "referee" | "commentator"} Role
 * @typedef {{kind: "win" | "draw" | "forfeit", victor?: string, forfeited?: string}} Declared
 * @typedef {{do: string, actor?: string, target?: string, with?: string[], [field: string]: unknown}} Command
 * @typedef {{name: string, hit: number, damage: number, until: number | null}} Effect
 * @typedef {{name: string, value: number, rule: string, ruling?: boolean}} Modifier
 * @typedef {{online: string[], watching?: number}} Presence
 * @typedef {{seat: string, name: string, at: string, to?: string, text?: string}} Pointed
 * @typedef {{image: string, x?: number, y?: number, width?: number, height?: number}} MapPicture
 * @typedef {{seq: number, hash: string}} Receipt
 * @typedef {{op: "add" | "remove" | "replace", path: string, value?: unknown}} PatchOperation
 * @typedef {{digest: string, command: string, witnesses: {seat: string, pledge: string, answer?: string}[]}} Witnessed
 * @typedef {{
 *   seq: number, hash: string, time: number, events: FightEvent[], patch: PatchOperation[], witnessed?: Witnessed,
 * }} Update
 *
 * @typedef {{
 *   id: string, name: string, side: string, conditions: string[], health: string, seat: string | null,
 *   offered: boolean, at?: string | null, hp?: number, max_hp?: number, hidden?: boolean, open?: boolean,
 *   effects?: Effect[], supports?: string | null, done?: boolean, image?: string, stand_in?: boolean,
 *   [field: string]: any,
 * }} Combatant
 *
 * @typedef {object} View
 * @property {string} rules
 * @property {string} name
 * @property {"setup" | "playing" | "finished"} status
 * @property {boolean} preparing The set-up is still the GM's alone.
 * @property {number} round
 * @property {string | null} turn
 * @property {string[]} sides
 * @property {string[]} order
 * @property {string | null} pending
 * @property {boolean} stalled
 * @property {string | null} victor
 * @property {Declared} [declared]
 * @property {true} [shows_chances] While the GM lets everyone follow who is winning.
 * @property {string[]} [party] For the GM of a campaign's fight: those who came from the campaign.
 * @property {Record<string, string>} [colours] By side, once the GM has picked any.
 * @property {Record<string, string>} [side_links] The name of each side's own link, by side.
 * @property {{open_sheets: boolean, player_dice: boolean, published: boolean}} settings
 * @property {Record<string, unknown>} house_rules
 * @property {{fight: string, seq: number, hash: string} | null} origin
 * @property {boolean} [imported]
 * @property {string} [campaign]
 * @property {Record<string, {name: string, asks_for?: string, side?: string}>} seats
 * @property {{id: string, name: string}[]} removed
 * @property {Record<string, Combatant>} combatants
 * @property {any} board The rule set's own.
 * @property {MapPicture} [map]
 * @property {Record<string, string[]>} choices
 *
 * @typedef {{
 *   label: string, sides: number, faces: number[], modifiers?: Modifier[], total?: number | null,
 *   needed?: number | null, needs?: Modifier[], hit?: boolean | null, chance?: string | null,
 *   note?: string | null, under?: boolean, success?: number,
 * }} Roll
 *
 * @typedef {{
 *   type: string, text: string, who?: string, target?: string, by?: string, with?: string[], from?: string,
 *   to?: string, path?: string[], amount?: number, hp?: number, conditions?: string[], round?: number,
 *   side?: string, speaker?: string, said?: string, undone?: number, rolls?: Roll[], gm?: boolean,
 *   typed?: boolean, secret?: boolean, key?: boolean, [field: string]: any,
 * }} FightEvent
 *
 * @typedef {object} Move
 * @property {Command} command
 * @property {string} label
 * @property {string | null} [chance]
 * @property {string | null} [refused]
 * @property {string | null} [warning]
 * @property {boolean} [standing]
 * @property {string[]} [allies]
 * @property {any} [preview] The rule set's own.
 *
 * @typedef {{
 *   label: string, gist?: string, about?: string, refused?: string, friendly?: boolean, last_resort?: boolean,
 * }} Verb
 *
 * @typedef {object} Odds
 * @property {string | null} chance
 * @property {number | string | null} [percent]
 * @property {string} [label]
 * @property {Modifier[]} [modifiers]
 * @property {number | null} [needed]
 * @property {Modifier[]} [needs] The terms that add up to `needed`.
 * @property {number} [success] In a contest of pools, where `modifiers` and `needs` count the two sides' dice.
 * @property {{sides: number, face: number, under: boolean, note: string | null}} [die] What one die must show.
 * @property {{label: string, chances: [number | string, string][]}[]} [outcomes]
 * @property {string} [note] In place of `outcomes`, where they are too many.
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "integer" | "number" | "flag" | "choice" | "list" | "table"} kind
 * @property {unknown} default
 * @property {boolean} required
 * @property {string[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [about]
 * @property {number} [ascending_base] It descends. A figure counted upwards is this less the figure.
 *
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {Field[]} sheet
 * @property {Field[]} figures What play changes, such as a place.
 * @property {Field[]} options
 * @property {string[]} conditions
 * @property {Record<string, string>} glossary
 * @property {string} example A short roster.
 *
 * @typedef {{id: string, rules: string, name: string, about: string}} Sample
 * @typedef {{rules: RuleSet[], samples: Sample[], public: boolean, tunnelled?: true}} Catalogue
 */

/**
 * Parses JSON into objects with no prototype, so that an id such as "constructor" is a key like any other.
 * @param {string} text
 * @returns {any}
 */
export function parseJson(text) {
  return JSON.parse(text, (_key, value) =>
    value !== null && typeof value === "object" && !Array.isArray(value)
      ? Object.setPrototypeOf(value, null)
      : value,
  );
}
