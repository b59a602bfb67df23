/**
 * @import { Point } from "./board.js"
 * @import { Drag } from "./viewport.js"
 */
import { distance } from "./geometry.js";

/** A quick hand is seen only now and then, so the line between is tried at this spacing. */
const SPACING = 16;

/**
 * A drag of a brush, which gathers the places that it crosses and paints them all when it is let go.
 * @param {Point} start
 * @param {(point: Point) => string | null | undefined} placeAt
 * @param {Set<string>} crossed Where it gathers them, for the board to show. It is left empty.
 * @param {() => void} changed
 * @param {(places: string[]) => void} paint
 * @returns {Drag}
 */
export function strokeFrom(start, placeAt, crossed, changed, paint) {
  let last = start;
  const move = (/** @type {Point} */ to) => {
    const steps = Math.ceil(distance(last, to) / SPACING) || 1;
    for (let step = 0; step <= steps; step++) {
      const share = step / steps;
      const place = placeAt({ x: last.x + (to.x - last.x) * share, y: last.y + (to.y - last.y) * share });
      if (place) crossed.add(place);
    }
    last = to;
    changed();
  };
  const cancel = () => {
    crossed.clear();
    changed();
  };
  const drop = (/** @type {Point} */ point) => {
    move(point);
    paint([...crossed]);
    cancel();
  };
  return { move, drop, cancel };
}
