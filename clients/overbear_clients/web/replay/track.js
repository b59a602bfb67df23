/** @import { Timeline } from "./timeline.js" */
import { svg } from "../ui/dom.js";

/** Shares of the track's length: marks nearer than this would run into each other. */
const LABEL_GAP = 0.07;
const MARK_GAP = 0.008;

/**
 * The rounds and key moments that lie along the slider.
 * @param {Timeline} timeline
 * @param {number} until The last commit to be marked.
 */
export function drawTrack(timeline, until) {
  const share = (/** @type {number} */ seq) => (seq - 1) / Math.max(1, timeline.length - 1);
  const x = (/** @type {number} */ seq) => `${(100 * share(seq)).toFixed(2)}%`;
  const reached = timeline.rounds.filter(({ seq }) => seq <= until);
  const rounds = spaced(reached, ({ seq }) => share(seq), LABEL_GAP);
  const keyMoments = timeline.keyMoments.filter((seq) => seq <= until);
  return [
    rounds.map(({ seq, round }) => [
      svg("line", { class: "round-start", x1: x(seq), x2: x(seq), y1: 2, y2: 26 }),
      svg("text", { x: x(seq), dx: 4, y: 11 }, round),
    ]),
    spaced(keyMoments, share, MARK_GAP).map((seq) =>
      svg("circle", {
        class: timeline.undone.has(seq) ? "key-moment undone" : "key-moment",
        cx: x(seq),
        cy: 37,
        r: 3,
      }),
    ),
  ];
}

/**
 * @template Mark
 * @param {readonly Mark[]} marks In order.
 * @param {(mark: Mark) => number} place
 * @param {number} gap
 */
export function spaced(marks, place, gap) {
  let last = -Infinity;
  return marks.filter((mark) => {
    const fits = place(mark) - last >= gap;
    if (fits) last = place(mark);
    return fits;
  });
}
