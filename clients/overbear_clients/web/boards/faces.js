/**
 * What a token shows in place of initials: a portrait, or else an icon that suits the name.
 *
 * @import { Combatant, View } from "../protocol.js"
 */
import { groupBy } from "./geometry.js";
import { loadedFigure, loadedPicture } from "./pictures.js";

/** Each icon of figures.json, and the words that call for it. The first that fits wins: a giant rat is a rat. */
const FIGURES = Object.entries({
  skeleton: "skeleton lich",
  "shambling-zombie": "zombie ghoul ghast wight",
  "mummy-head": "mummy",
  ghost: "ghost wraith spectre specter banshee",
  "vampire-dracula": "vampire",
  "goblin-head": "goblin kobold",
  "orc-head": "orc hobgoblin",
  ogre: "ogre bugbear",
  troll: "troll",
  minotaur: "minotaur",
  lizardman: "lizardman lizardfolk lizard troglodyte",
  "hyena-head": "gnoll hyena",
  gargoyle: "gargoyle",
  harpy: "harpy",
  "dragon-head": "dragon wyvern drake",
  "golem-head": "golem",
  slime: "slime ooze jelly pudding",
  "dwarf-face": "dwarf",
  rat: "rat wererat",
  "wolf-head": "wolf werewolf worg dog hound",
  boar: "boar",
  "bear-head": "bear owlbear",
  lion: "lion",
  "horse-head": "horse warhorse pony",
  bat: "bat",
  "angular-spider": "spider",
  snake: "snake viper python",
  "croc-jaws": "crocodile alligator",
  bowman: "archer bowman crossbowman",
  "wizard-face": "wizard mage sorcerer magic-user necromancer",
  cowled: "cultist priest acolyte",
  bandit: "bandit brigand thug ruffian thief robber",
  "visored-helm": "knight paladin",
  "brutal-helm": "guard soldier veteran pikeman sergeant man-at-arms men-at-arms",
  giant: "giant",
}).map(([figure, words]) => ({ figure, words: words.split(" ") }));

/** @type {WeakMap<Combatant, string | undefined>} */
const figures = new WeakMap();
/** @type {WeakMap<View["combatants"], Map<string, Combatant[]>>} */
const lookalikes = new WeakMap();

/** @param {Combatant} combatant */
function figureOf(combatant) {
  if (!figures.has(combatant)) {
    const named = combatant.name.toLowerCase().match(/[\p{L}-]+/gu)?.flatMap((word) => [word, word.replace(/s$/, "")]);
    figures.set(combatant, FIGURES.find(({ words }) => named?.some((word) => words.includes(word)))?.figure);
  }
  return figures.get(combatant);
}

/**
 * Whichever of his portrait and his icon can be drawn now, if either can.
 * @param {Combatant} combatant
 * @returns {{portrait?: string, figure?: string}} An address, or a path.
 */
export function faceOf(combatant) {
  const portrait = combatant.image && loadedPicture(combatant.image, "small")?.href;
  if (portrait) return { portrait };
  const name = figureOf(combatant);
  return { figure: (name && loadedFigure(name)) || undefined };
}

/**
 * Whether his face alone would not say who he is: he is one of a numbered band, or another has the same.
 * @param {Combatant} combatant
 * @param {View} view
 */
export function needsInitials(combatant, { combatants }) {
  const look = (/** @type {Combatant} */ each) => each.image ?? figureOf(each) ?? each.id;
  if (!lookalikes.has(combatants)) lookalikes.set(combatants, groupBy(Object.values(combatants), look));
  return /\s\d+$/.test(combatant.name) || (lookalikes.get(combatants)?.get(look(combatant))?.length ?? 0) > 1;
}
