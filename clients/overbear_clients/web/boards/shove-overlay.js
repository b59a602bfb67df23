/**
 * All that lies between the zones of a shove and its tokens, in the order in which it is drawn.
 *
 * @import { Move, View } from "../protocol.js"
 * @import { Point } from "./board.js"
 * @import { Foreseen } from "./foresight.js"
 * @import { FieldLayout } from "./shove-field.js"
 * @import { Spot } from "./shove-spots.js"
 *
 * @typedef {object} Pointing
 * @property {Map<string, Move>} destinations By the zone that can be pointed at.
 * @property {string[]} stroke The zones under the GM's brush.
 * @property {Map<string, Move>} breakable By link.
 * @property {string[]} involved Those on whom Impact can be spent.
 * @property {string | undefined} subject On whom the next point goes.
 * @property {Spot | null} cursor
 * @property {Foreseen | null} move
 */
import { classes, svg } from "../ui/dom.js";
import { grown } from "./geometry.js";
import { drawIntentions, drawLink, drawOpening, drawPreview, linkKey, linksOf } from "./shove-marks.js";
import { drawHazardGoal, drawHazardsBehind } from "./shove-terrain.js";
import { TOKEN_RADIUS } from "./token.js";

/**
 * @param {View} view
 * @param {FieldLayout} field
 * @param {Pointing} pointing
 */
export function drawOverlay(view, field, { destinations, stroke, breakable, involved, subject, cursor, move }) {
  const breaking = new Set(move?.preview?.breaks?.map((/** @type {string[]} */ ids) => linkKey(...ids)));
  /** @type {(look: string, zone: string) => SVGElement | undefined} */
  const outline = (look, zone) => {
    const box = field.zones.get(zone);
    return box && svg("rect", { class: look, ...grown(box, -1.5), rx: 7 });
  };
  /** @type {(look: string, at: Point | undefined, r: number) => SVGElement | undefined} */
  const ring = (look, at, r) => at && svg("circle", { class: look, cx: at.x, cy: at.y, r });
  const links = linksOf(view, field);
  const { kind, id = "" } = cursor ?? {};
  return [
    [...destinations].map(([zone, { preview }]) =>
      preview?.hazard && preview.cost ? drawHazardGoal(field, zone, preview.cost) : outline("shove-lit", zone),
    ),
    stroke.map((zone) => outline("shove-goal", zone)),
    view.board.openings.map((/** @type {{zone: string, side: string}} */ { zone, side }) =>
      drawOpening(view, field.zones.get(zone) ?? field.bounds, side),
    ),
    involved.map((each) =>
      ring(classes("shove-involved", each === subject && "subject"), field.places.get(each), TOKEN_RADIUS + 6),
    ),
    drawIntentions(view, field),
    move && drawPreview(view, field, move),
    move && drawHazardsBehind(field, move),
    links.map((link) => drawLink(view, link, { breaking: breaking.has(link.key), breakable: breakable.has(link.key) })),
    kind === "zone" && outline("shove-cursor", id),
    kind === "combatant" && ring("shove-cursor", field.places.get(id), TOKEN_RADIUS + 9),
    kind === "link" && breakable.has(id) && ring("shove-cursor", links.find(({ key }) => key === id)?.middle, 10),
  ];
}
