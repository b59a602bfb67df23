/**
 * What is drawn under and on the tokens of a brawl.
 *
 * @import { Combatant, Move, View } from "../protocol.js"
 * @import { Box, Point } from "./board.js"
 * @import { Layout, PlacedScrum } from "./brawl-floor.js"
 */
import { classes, svg } from "../ui/dom.js";
import { distance, facing } from "./geometry.js";
import { healthShare, RING_RADIUS, sideClass, TOKEN_RADIUS } from "./token.js";

const PLANK = 22;
const CLEARANCE = TOKEN_RADIUS + 4;
/** How many rings a scrum has closed around its victim. */
const RINGS = { rush: 0, struggling: 1, overborne: 2, got_the_bastard: 3 };
const HELPFUL = new Set(["support", "untie"]);

/** @param {Box} floor */
export function drawFloor({ x, y, width, height }) {
  const planks = Array.from({ length: Math.ceil(height / PLANK) }, (_, row) => {
    const [top, depth] = [y + row * PLANK, Math.min(PLANK, height - row * PLANK)];
    const joint = x + width * (0.15 + ((row * 0.37) % 0.7));
    return `${row > 0 ? `M${x} ${top}h${width}` : ""}M${joint} ${top}v${depth}`;
  });
  return [
    svg("rect", { class: "brawl-floor", x, y, width, height, rx: 10 }),
    svg("path", { class: "brawl-planks", d: planks.join("") }),
  ];
}

/**
 * @param {PlacedScrum} scrum
 * @param {View} view
 * @param {Layout} layout
 */
export function drawScrum({ victim, attackers, sittingOut, stage, centre, radius }, view, { places }) {
  const { x: cx, y: cy } = centre;
  const rings = Array.from({ length: RINGS[stage] }, (_, ring) =>
    svg("circle", { class: "brawl-grip", cx, cy, r: radius + 10 - ring * 20 }),
  );
  const links = attackers.map((id) => {
    const from = places.get(id) ?? centre;
    if (stage !== "rush") return svg("path", { class: "brawl-arm", d: `M${from.x} ${from.y}L${cx} ${cy}` });
    if (!sittingOut.includes(id)) return arrow(from, centre, "rush");
    const { x, y } = towards(from, centre, radius / 2);
    return svg("path", { class: "brawl-arrow beaten", d: `M${x - 5} ${y - 5}l10 10m0 -10l-10 10` });
  });
  const side = view.combatants[attackers[0] ?? ""]?.side;
  const look = classes("brawl-scrum", side !== undefined && sideClass(view, side));
  return svg(
    "g",
    { class: look, "data-key": victim.id, "data-victim": victim.id, "data-stage": stage },
    stage === "rush" && svg("circle", { class: "brawl-closing", cx, cy, r: radius }),
    rings,
    links,
  );
}

/**
 * Who has offered to help whom.
 * @param {View} view
 * @param {Layout} layout
 */
export function drawSupport(view, { places }) {
  return Object.values(view.combatants).map(({ id, supports }) => {
    const [from, to] = [places.get(id), places.get(supports ?? "")];
    return from && to && bow(from, to);
  });
}

/**
 * The proposed move: an arrow from each who would take part.
 * @param {Move} move
 * @param {Layout} layout
 */
export function drawProposal({ command, preview }, { places }) {
  const to = places.get(command.target ?? "");
  return [command.actor ?? "", ...(command.with ?? [])].map((id) => {
    const from = places.get(id);
    if (!from || !to || from === to) return null;
    return HELPFUL.has(command.do) || preview?.kindly
      ? bow(from, to)
      : arrow(from, to, id === command.actor ? "aim" : "aim behind");
  });
}

/**
 * Ropes across a token, and its temporary damage: on the ring, and apart from the real in words.
 * @param {Combatant} combatant
 */
export function adornToken(combatant) {
  const { hp = 0, max_hp: most = 0, temporary = 0, bound_limbs: limbs = 0 } = combatant;
  const left = healthShare(combatant);
  const comingBack = temporary > 0 && healthShare({ ...combatant, hp: hp + temporary }) - left;
  const real = most - hp - temporary;
  const ropes = Array.from({ length: limbs }, (_, limb) => {
    const turn = `rotate(${[135, 225, 100, 260][limb]})`;
    const d = "M-3.5-26v11M0-26.5v12M3.5-26v11";
    return svg("g", { class: "brawl-rope", transform: turn }, svg("path", { d }), svg("path", { d }));
  });
  return [
    comingBack &&
      svg("circle", {
        class: "brawl-temporary",
        r: RING_RADIUS,
        pathLength: 100,
        "stroke-dasharray": `${comingBack * 100} 101`,
        transform: `rotate(${left * 360 - 90})`,
      }),
    ...ropes,
    hp < most &&
      svg(
        "text",
        { class: "token-name brawl-losses", y: TOKEN_RADIUS + 14 },
        real > 0 && svg("tspan", { class: "real" }, `${real} real`),
        real > 0 && temporary > 0 && svg("tspan", {}, " · "),
        temporary > 0 && svg("tspan", { class: "temporary" }, `${temporary} temp`),
      ),
  ].filter((part) => typeof part === "object");
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} length
 */
function towards(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} look
 */
function arrow(from, to, look) {
  const [tail, tip] = [towards(from, to, CLEARANCE), towards(to, from, CLEARANCE + 1)];
  return svg(
    "g",
    { class: `brawl-arrow ${look}` },
    svg("path", { class: "shaft", d: `M${tail.x} ${tail.y}L${tip.x} ${tip.y}` }),
    svg("path", { d: "M-6-5L0 0-6 5", transform: facing(tip, to) }),
  );
}

/**
 * A curve that swings out towards the floor, around whoever stands between two friends.
 * @param {Point} from
 * @param {Point} to
 */
function bow(from, to) {
  const swing = -Math.sign(from.x) * (40 + distance(from, to) / 4);
  const d = `M${from.x} ${from.y}C${from.x + swing} ${from.y} ${to.x + swing} ${to.y} ${to.x} ${to.y}`;
  return svg("path", { class: "brawl-support", d });
}
