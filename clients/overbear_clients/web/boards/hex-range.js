/**
 * How far the weapon or power in hand goes: its bands of range, less the ground that he cannot see.
 *
 * @import { View } from "../protocol.js"
 * @import { Aim, Band } from "./aims.js"
 */
import { svg } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { cased, pill } from "./badges.js";
import { boxAround, distance, middleOf } from "./geometry.js";
import { border, centreOf, hexesWithin, neighbours, outlines, stepsBetween } from "./hex-grid.js";
import { terrainOf } from "./terrain.js";

/** Strokes across a hex, relative to its centre. */
const HATCHING = "m-26 4l24-28m-18 40l35-41m-21 49l34-40";

/**
 * @param {View} view
 * @param {string} from
 * @param {Aim} aim
 * @param {readonly string[]} outOfSight
 */
export function drawRange(view, from, { bands = [] }, outOfSight) {
  const [unseen, walls, terrain] = [new Set(outOfSight), new Set(view.board.walls), terrainOf(view)];
  const inRange = hexesWithin(view.board, from, bands.at(-1)?.to ?? 0);
  const shaded = inRange.filter((hex) => unseen.has(hex));
  const drawn = bands.map((band, index) => {
    const within = inRange.filter((hex) => stepsBetween(from, hex) <= band.to);
    const open = within.filter((hex) => stepsBetween(from, hex) >= band.from && !unseen.has(hex) && !walls.has(hex));
    // Terrain keeps its own look.
    const plain = open.filter((hex) => !(hex in terrain));
    return svg(
      "g",
      { class: "hex-band", "data-band": band.label },
      svg("path", { class: "hex-band-wash", d: outlines(plain), "fill-opacity": 0.2 / (index + 1) }),
      cased("hex-band-edge", border(within)),
      bands.length > 1 && drawName(view, band, plain.length > 0 ? plain : open),
    );
  });
  const hatching = shaded.map(centreOf).map(({ x, y }) => `M${x} ${y.toFixed(1)}${HATCHING}`);
  return [
    svg("path", { class: "hex-unseen", d: outlines(shaded) }),
    svg("path", { class: "hex-hatching", d: hatching.join("") }),
    drawn,
  ];
}

/**
 * On a free hex of the band near the middle of the fight, where it will be in view, but a little off the tokens.
 * @param {View} view
 * @param {Band} band
 * @param {string[]} hexes
 */
function drawName(view, { label, modifier }, hexes) {
  const taken = new Set(Object.values(view.combatants).flatMap(({ at }) => at ?? []));
  const middle = middleOf(boxAround([...taken].map(centreOf), 0));
  const crowded = new Set([...taken].flatMap(neighbours));
  const awkwardness = (/** @type {string} */ hex) => distance(centreOf(hex), middle) + (crowded.has(hex) ? 70 : 0);
  const free = hexes.filter((hex) => !taken.has(hex));
  if (free.length === 0) return null;
  const { x, y } = centreOf(free.reduce((best, hex) => (awkwardness(hex) < awkwardness(best) ? hex : best)));
  return pill({ x, y }, modifier ? `${label} ${signed(modifier)}` : label, "quiet");
}
