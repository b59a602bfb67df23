/** @import { Combatant, View } from "../protocol.js" */
import { classes, svg } from "../ui/dom.js";
import { iconPath } from "../ui/icons.js";
import { titled } from "../ui/words.js";
import { faceOf, needsInitials } from "./faces.js";
import { fittedName, initialsOf } from "./token-labels.js";

/** A token, ring included, fits in a circle of this radius. Its name hangs a little below. */
export const TOKEN_RADIUS = 22;
export const RING_RADIUS = 20;

/** One for each side, in turn: disc, diamond, square, shield, hexagon, pentagon. */
const SHAPES = [
  "M-15 0a15 15 0 1 0 30 0 15 15 0 0 0-30 0z",
  "M-4-15.5q4-3.5 8 0L15.5-4q3.5 4 0 8L4 15.5q-4 3.5-8 0L-15.5 4q-3.5-4 0-8z",
  "M-9-13H9q4 0 4 4V9q0 4-4 4H-9q-4 0-4-4V-9q0-4 4-4z",
  "M0-15.5l13 4V1Q13 11 0 17-13 11-13 1v-12.5z",
  "M0-16.5l14.3 8.25v16.5L0 16.5l-14.3-8.25v-16.5z",
  "M0-17L16.2-5.3 10 13.8h-20l-6.2-19.1z",
];

/** Those that the GM can pick, in the order of the stylesheet's `--side-0` and on. */
export const COLOURS = ["blue", "red", "green", "purple", "teal", "gold", "orange", "pink", "lime", "grey"];

const outlines = SHAPES.map((d, index) => svg("clipPath", { id: `token-shape-${index}` }, svg("path", { d })));
document.body.append(svg("svg", { class: "token-shapes", "aria-hidden": true }, outlines));

/** How full the ring is drawn when only the rough word is known. */
const ROUGH_HEALTH = new Map([
  ["unhurt", 1],
  ["scratched", 0.8],
  ["hurt", 0.5],
  ["badly hurt", 0.2],
]);

/**
 * @param {Pick<View, "sides">} view
 * @param {string | null} side
 */
function sideIndex(view, side) {
  return Math.max(0, view.sides.indexOf(side ?? "")) % SHAPES.length;
}

/**
 * The class that sets `--side` to this side's colour.
 * @param {Pick<View, "sides" | "colours">} view
 * @param {string | null} side
 */
export function sideClass(view, side) {
  const picked = COLOURS.indexOf(view.colours?.[side ?? ""] ?? "");
  return `side-${picked < 0 ? sideIndex(view, side) : picked}`;
}

/**
 * The share of his hit points that a combatant has left, from 0 to 1.
 * @param {Combatant} combatant
 */
export function healthShare({ hp, max_hp: most, health }) {
  if (hp === undefined || !most) return ROUGH_HEALTH.get(health) ?? 0;
  return Math.min(1, Math.max(0, hp / most));
}

/**
 * The class that colours a ring or a bar of hit points, once they run short.
 * @param {number} share
 */
export function healthClass(share) {
  return share <= 0.25 ? "low" : share <= 0.5 && "half";
}

/** @param {Combatant} combatant */
export function healthText({ hp, max_hp: most, health }) {
  return hp === undefined ? health : `${hp}/${most} hp`;
}

/**
 * All that a token shows, in words.
 * @param {Combatant} combatant
 */
export function describeCombatant(combatant) {
  const { name, side, conditions, hidden } = combatant;
  return [name, side, healthText(combatant), ...conditions.map(titled), ...(hidden ? ["hidden"] : [])].join(
    ", ",
  );
}

/**
 * One who is out of the fight is drawn hollow.
 * @param {Combatant} combatant
 */
export function isOut({ health, conditions }) {
  return health === "down" || conditions.some((each) => ["surrendered", "fled", "fallen"].includes(each));
}

/**
 * @param {Combatant} combatant
 * @param {View} view
 */
function body(combatant, view) {
  const [index, { portrait: href, figure }] = [sideIndex(view, combatant.side), faceOf(combatant)];
  const shape = svg("path", { class: "token-body", d: SHAPES[index] });
  if (href) {
    // A tall picture most likely has the face at its top.
    const crop = { preserveAspectRatio: "xMidYMin slice", "clip-path": `url(#token-shape-${index})` };
    const picture = svg("image", { class: "token-portrait", href, x: -17, y: -17, width: 34, height: 34, ...crop });
    return [shape, picture, svg("path", { class: "token-rim", d: SHAPES[index] })];
  }
  if (figure)
    return [shape, svg("path", { class: "token-figure", d: figure, transform: "translate(-11 -11) scale(0.043)" })];
  const text = initialsOf(combatant, view);
  const size = text.length > 3 ? "longer" : text.length > 2 && "long";
  return [shape, svg("text", { class: classes("token-initials", size), y: 0.5 }, text)];
}

/**
 * His initials at the foot of a face that others have too.
 * @param {Combatant} combatant
 * @param {View} view
 */
function nameTag(combatant, view) {
  const { portrait, figure } = faceOf(combatant);
  if (!(portrait || figure) || !needsInitials(combatant, view)) return null;
  const text = initialsOf(combatant, view);
  const width = 5 + 5.6 * text.length;
  return svg(
    "g",
    { class: "token-tag", transform: "translate(0 15.5)" },
    svg("rect", { x: -width / 2, y: -5.2, width, height: 10.4, rx: 5.2 }),
    svg("text", { class: "token-initials" }, text),
  );
}

/** @param {Combatant} combatant */
function ring(combatant) {
  const share = healthShare(combatant);
  return svg("circle", {
    class: classes("token-health", healthClass(share)),
    r: RING_RADIUS,
    pathLength: 100,
    "stroke-dasharray": `${share * 101} 101`,
    transform: "rotate(-90)",
  });
}

/**
 * @param {string} name
 * @param {number} index Badges run anticlockwise from the upper right.
 */
function badge(name, index) {
  const angle = Math.PI / 4 + index * 0.8;
  const at = `translate(${RING_RADIUS * Math.cos(angle)} ${-RING_RADIUS * Math.sin(angle)})`;
  return svg(
    "g",
    { class: "token-badge", transform: at, "data-badge": name },
    svg("circle", { r: 7.5 }),
    svg("path", { d: iconPath(name), transform: "scale(0.48) translate(-12 -12)" }),
  );
}

/**
 * A combatant's token, centred on the origin.
 * @param {Combatant} combatant
 * @param {View} view
 * @param {{selected: boolean, ready: boolean, target: boolean}} marks `ready`: this seat can act for him now.
 * @param {SVGElement[]} [adornments] The board's own additions, which go under the badges.
 */
export function drawToken(combatant, view, { selected, ready, target }, adornments = []) {
  const { conditions, hidden, effects } = combatant;
  const badges = [...conditions, ...(effects?.length ? ["effect"] : []), ...(hidden ? ["hidden"] : [])];
  const marks = classes(selected && "selected", ready && "ready", target && "target");
  const token = svg(
    "g",
    {
      class: classes(
        "token",
        sideClass(view, combatant.side),
        marks,
        isOut(combatant) && "out",
        hidden && "veiled",
      ),
    },
    svg("title", {}, describeCombatant(combatant)),
    svg("circle", { class: "token-casing", r: TOKEN_RADIUS + 4.5 }),
    svg("circle", { class: "token-halo", r: TOKEN_RADIUS + 2.5 }),
    svg("circle", { class: "token-base", r: RING_RADIUS }),
    ring(combatant),
    body(combatant, view),
    nameTag(combatant, view),
    svg("text", { class: "token-name", y: TOKEN_RADIUS + 5 }, fittedName(combatant.name)),
    adornments,
    badges.map(badge),
  );
  // A hidden token is faded, and the lines that end under it must not show through.
  return svg("g", {}, hidden && svg("circle", { class: "token-backing", r: RING_RADIUS + 1.5 }), token);
}

/**
 * A small token for use beside a name.
 * @param {Combatant} combatant
 * @param {View} view
 */
export function portrait(combatant, view) {
  const look = classes("portrait", sideClass(view, combatant.side), isOut(combatant) && "out");
  return svg("svg", { class: look, viewBox: "-18 -18 36 36", "aria-hidden": true }, body(combatant, view));
}

/**
 * A side's shape and colour, for use beside its name.
 * @param {View} view
 * @param {string} side
 */
export function sideMark(view, side) {
  return svg(
    "svg",
    { class: `side-mark ${sideClass(view, side)}`, viewBox: "-18 -18 36 36", "aria-hidden": true },
    svg("path", { class: "token-body", d: SHAPES[sideIndex(view, side)] }),
  );
}
