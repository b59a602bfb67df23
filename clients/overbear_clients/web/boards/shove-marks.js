/**
 * What is drawn on the field of a shove, under the tokens.
 *
 * @import { Combatant, Move, View } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 * @import { FieldLayout } from "./shove-field.js"
 * @typedef {{one: Combatant, other: Combatant, key: string, path: string, middle: Point}} Link
 */
import { classes, svg } from "../ui/dom.js";
import { clamp, distance, facing, groupBy, grown, middleOf } from "./geometry.js";
import { MARGIN } from "./shove-field.js";
import { sideClass, TOKEN_RADIUS } from "./token.js";

const SHIELD = "M0-7l6 2v4.5q0 5-6 8-6-3-6-8V-5z";
/** Tokens further apart than this in one row have another between them. */
const NEIGHBOURLY = 4 * TOKEN_RADIUS;

/** @param {string[]} ids */
export function linkKey(...ids) {
  return JSON.stringify(ids.sort());
}

/**
 * Every link, once.
 * @param {View} view
 * @param {FieldLayout} field
 */
export function linksOf(view, field) {
  return Object.values(view.combatants).flatMap(({ id, engaged }) =>
    /** @type {string[]} */ (engaged).flatMap((other) => (id < other ? between(view, field, id, other) : [])),
  );
}

/**
 * @param {View} view
 * @param {FieldLayout} field
 * @param {string} id
 * @param {string} otherId
 * @returns {Link[]} None if either has left the field.
 */
function between({ combatants }, { places }, id, otherId) {
  const [from, to] = [places.get(id), places.get(otherId)];
  if (!from || !to) return [];
  const bow = from.y === to.y && distance(from, to) > NEIGHBOURLY ? 1.5 * TOKEN_RADIUS : 0;
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - bow };
  const path = `M${from.x} ${from.y}Q${middle.x} ${middle.y - bow} ${to.x} ${to.y}`;
  return [{ one: combatants[id], other: combatants[otherId], key: linkKey(id, otherId), path, middle }];
}

/**
 * The zones with their names, and each home edge in its sides' colours.
 * @param {View} view
 * @param {FieldLayout} field
 */
export function drawGround(view, field) {
  const zones = [...field.zones].map(([zone, box]) =>
    svg(
      "g",
      { "data-key": zone },
      svg("rect", { class: "shove-zone", "data-zone": zone, ...grown(box, -1.5), rx: 7 }),
      svg("text", { class: "shove-zone-name", x: box.x + 12, y: box.y + 10 }, zone),
    ),
  );
  const leaders = [...groupBy(Object.values(view.combatants), ({ side }) => side).values()].map(
    ([one]) => one,
  );
  const whole = grown(field.bounds, -MARGIN);
  const edges = [...groupBy(leaders, ({ home }) => `${home}`).values()].flatMap((sharing) =>
    sharing.map(({ side, home }, index) => {
      const width = whole.width / sharing.length;
      const [x, y, outwards] = [index * width, home === 1 ? whole.height : 0, home === 1 ? 1 : -1];
      return svg(
        "g",
        { class: `shove-home ${sideClass(view, side)}` },
        svg("path", { d: `M${x + 6} ${y + 3 * outwards}h${width - 12}` }),
        svg("text", { x: x + width / 2, y: y + 13 * outwards }, side),
      );
    }),
  );
  return [...zones, ...edges];
}

/**
 * A gap in the line: chevrons up both flanks of the zone, pointing the way through.
 * @param {View} view
 * @param {Box} box
 * @param {string} side
 * @param {boolean} [previewed]
 */
export function drawOpening(view, box, side, previewed) {
  const home = Object.values(view.combatants).find((each) => each.side === side)?.home;
  const forwards = home === 1 ? -1 : 1;
  const { x, y } = middleOf(box);
  const chevrons = [box.x + 11, box.x + box.width - 11].flatMap((flank) =>
    [-10, 0, 10].map((step) => `M${flank - 5} ${y + step}l5 ${5 * forwards} 5 ${-5 * forwards}`),
  );
  return svg(
    "g",
    { class: classes("shove-opening", sideClass(view, side), previewed && "previewed") },
    svg("rect", { ...grown(box, -2.5), rx: 6 }),
    svg("path", { d: chevrons.join("") }),
    svg("text", { x, y: box.y + (home === 1 ? 2.5 : box.height - 2.5) }, "opening"),
  );
}

/**
 * A bar between allies, heavy where a shield is part of it; a line with crossed blades between foes.
 * @param {View} view
 * @param {Link} link
 * @param {{breaking: boolean, breakable: boolean}} marks
 */
export function drawLink(view, { one, other, key, path, middle }, { breaking, breakable }) {
  const allied = one.side === other.side;
  const kind = allied ? classes("allied", sideClass(view, one.side)) : "hostile";
  const wall = allied && (one.shield || other.shield);
  const at = `translate(${middle.x} ${middle.y})`;
  return svg(
    "g",
    {
      class: classes("shove-link", kind, wall && "wall", breaking && "breaking", breakable && "breakable"),
      "data-key": key,
      "data-link": key,
    },
    svg("title", {}, `${one.name} and ${other.name} are Engaged`),
    svg("path", { class: "shove-link-line", d: path }),
    // A phone moves a touch to the nearest shape that has a handler, which would otherwise be a token.
    breakable && svg("circle", { class: "shove-link-handle", r: 8, transform: at, onclick: () => {} }),
    (!allied || breaking || breakable) && [
      svg("circle", { class: "shove-link-knot", r: 6, transform: at }),
      svg("path", {
        class: "shove-link-sign",
        d: breaking ? "M1.5-4L-2 0h4l-3.5 4" : allied ? "M-3 0h6" : "M-2.5-2.5l5 5m0-5l-5 5",
        transform: at,
      }),
    ],
  );
}

/**
 * Pressure waiting to be followed up, and support on offer.
 * @param {View} view
 * @param {FieldLayout} field
 */
export function drawIntentions(view, { places }) {
  return Object.values(view.combatants).flatMap(({ id, side, pressure, supports, health }) => {
    const look = sideClass(view, side);
    const pressed = /** @type {string[]} */ (health === "down" ? [] : pressure);
    return [
      ...pressed.map((foe) => arrow(`shove-pressure ${look}`, places.get(id), places.get(foe), "Pressure")),
      supports && arrow(`shove-support ${look}`, places.get(id), places.get(supports), "Support"),
    ];
  });
}

/**
 * What a move would do, but for the links that it would break, which are marked where they are drawn.
 * @param {View} view
 * @param {FieldLayout} field
 * @param {Move} move
 */
export function drawPreview(view, field, { command, preview }) {
  const actor = view.combatants[command.actor ?? ""];
  if (!preview?.links || !actor) return [];
  const [goal, opened] = [field.zones.get(preview.to), field.zones.get(preview.opening)];
  const forced = command.do === "spend" && "forced";
  // Whoever changes zone makes his links from there.
  const arrived = goal && {
    ...field,
    places: new Map(field.places).set(preview.who, landing(field, goal, preview.who)),
  };
  const links = /** @type {[string, string][]} */ (preview.links).flatMap((pair) =>
    between(view, arrived ?? field, ...pair),
  );
  const helpers = (command.with ?? []).filter((id) => view.combatants[id]?.supports !== actor.id);
  const places = field.places;
  return [
    opened && drawOpening(view, opened, actor.side, true),
    goal && svg("rect", { class: classes("shove-goal", forced), ...grown(goal, -3), rx: 6 }),
    ...links.map(({ path }) => svg("path", { class: "shove-new-link", d: path })),
    ...helpers.map((id) =>
      arrow(`shove-support ${sideClass(view, actor.side)}`, places.get(id), places.get(actor.id), "Support"),
    ),
    arrived &&
      arrow(classes("shove-way", forced), places.get(preview.who), arrived.places.get(preview.who), "", 0),
  ];
}

/**
 * The middle of an empty zone; in one that is held, a spot just inside the nearest border.
 * @param {FieldLayout} field
 * @param {Box} goal
 * @param {string} who
 */
function landing({ places }, goal, who) {
  const [from = middleOf(goal), inside] = [places.get(who), grown(goal, -12)];
  const isHeld = [...places.values()].some((place) => distance(place, nearestIn(goal, place)) === 0);
  return nearestIn(isHeld ? inside : grown(goal, -28), from);
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function nearestIn({ x, y, width, height }, point) {
  return { x: clamp(point.x, x, x + width), y: clamp(point.y, y, y + height) };
}

/**
 * @param {string} look
 * @param {Point | undefined} from A token's centre.
 * @param {Point | undefined} to
 * @param {string} title
 * @param {number} [short] How far before `to` it stops.
 */
export function arrow(look, from, to, title, short = TOKEN_RADIUS + 4) {
  if (!from || !to) return null;
  const tip = distance(from, to) - short;
  return svg(
    "g",
    { class: `shove-arrow ${look}`, transform: facing(from, to) },
    title && svg("title", {}, title),
    svg("path", { class: "shaft", d: `M${TOKEN_RADIUS} 0H${tip}` }),
    svg("path", { d: `M${tip - 6}-5.5l6 5.5-6 5.5` }),
  );
}

/**
 * A shield on the arm of a token.
 * @param {Combatant} combatant
 */
export function drawShield({ shield }) {
  return shield ? [svg("path", { class: "shove-shield", d: SHIELD, transform: "translate(18 12)" })] : [];
}
