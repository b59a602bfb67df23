/**
 * The report's drawings. Each stretches to its box, and has its figures in words beside it or as its label.
 *
 * @import { Report, Spread } from "./report.js"
 */
import { spaced } from "../replay/track.js";
import { svg } from "../ui/dom.js";

const LABEL_GAP = 0.08;
const MOST_BARS = 20;

/**
 * A share of the box, as an SVG length.
 * @param {number} share
 */
function across(share) {
  return `${(100 * share).toFixed(2)}%`;
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [due] Where the odds would have put it.
 */
export function drawBar(share, due) {
  return svg(
    "svg",
    { class: "bar", "aria-hidden": true },
    svg("rect", { class: "bar-ground", y: 3, width: "100%", height: 8, rx: 4 }),
    svg("rect", { class: "bar-fill", y: 3, width: across(share), height: 8, rx: 4 }),
    due !== undefined && svg("line", { class: "bar-due", x1: across(due), x2: across(due), y1: 0, y2: 14 }),
  );
}

/**
 * Where a commit lies along the charts of hit points, from 0 to 1. They begin with the first round.
 * @param {Report} report
 * @param {number} seq
 */
function along({ rounds, seq: last }, seq) {
  const first = rounds[0]?.[0] ?? 1;
  return Math.max(0, seq - first) / Math.max(1, last - first);
}

/** @param {Report} report */
function markedRounds(report) {
  return spaced(report.rounds, ([seq]) => along(report, seq), LABEL_GAP);
}

/** @param {Report} report */
export function drawRoundAxis(report) {
  const labels = markedRounds(report).map(([seq, round]) =>
    svg("text", { x: across(along(report, seq)), dx: 2, y: 12 }, round),
  );
  return svg("svg", { class: "round-axis", "aria-hidden": true }, labels);
}

/**
 * @param {Report} report
 * @param {[seq: number, hp: number][]} points
 * @param {number | null} until The commit at which the line ends, if not the last.
 */
export function drawHitPoints(report, points, until) {
  const most = Math.max(1, ...points.map(([, hp]) => hp));
  const y = (/** @type {number} */ hp) => (1 - Math.max(0, hp) / most).toFixed(4);
  const x = (/** @type {number} */ seq) => along(report, seq).toFixed(4);
  const [[since, first], ...changes] = points;
  const steps = `M${x(since)} ${y(first)}${changes.map(([seq, hp]) => `H${x(seq)}V${y(hp)}`).join("")}H${x(until ?? report.seq)}`;
  const label = `Hit points: ${points.map(([, hp]) => hp).join(", ")}`;
  return svg(
    "svg",
    {
      class: "hit-points",
      viewBox: "0 0 1 1",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    svg("path", {
      class: "rounds",
      d: `${markedRounds(report)
        .map(([seq]) => `M${x(seq)} 0V1`)
        .join("")}M0 1H1`,
    }),
    svg("path", { class: "area", d: `${steps}V1H${x(since)}z` }),
    svg("path", { class: "steps", d: steps }),
  );
}

/**
 * How often each face came up, under a line where a fair die would have them all. A large die's faces are
 * gathered into runs.
 * @param {Spread} spread
 */
export function drawFaces({ sides, counts }) {
  const run = Math.ceil(sides / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(sides / run) }, (_, index) => ({
    face: index * run + 1,
    count: counts.slice(index * run, (index + 1) * run).reduce((sum, count) => sum + count),
  }));
  const due = (counts.reduce((sum, count) => sum + count) * run) / sides;
  const most = Math.max(due, ...bars.map(({ count }) => count));
  const [top, floor] = [14, 74];
  const y = (/** @type {number} */ count) => floor - (count / most) * (floor - top);
  const x = (/** @type {number} */ place) => across(place / bars.length);
  const named = (/** @type {number} */ index) => bars.length <= 12 || index === 0 || (index + 1) % 5 === 0;

  const columns = bars.map(({ face, count }, index) => [
    svg("rect", { x: x(index + 0.12), width: x(0.76), y: y(count), height: floor - y(count), rx: 2 }),
    count > 0 &&
      (bars.length <= 12 || most < 100) &&
      svg("text", { x: x(index + 0.5), y: y(count) - 3 }, count),
    named(index) && svg("text", { class: "face-name", x: x(index + 0.5), y: floor + 13 }, face),
  ]);
  const label = `Times that each face of the d${sides} came up: ${bars.map(({ count }) => count).join(", ")}`;
  return svg(
    "svg",
    { class: "faces", role: "img", "aria-label": label },
    svg("line", { class: "floor", x2: "100%", y1: floor, y2: floor }),
    svg("line", { class: "due", x2: "100%", y1: y(due), y2: y(due) }),
    columns,
  );
}
