/**
 * Asking for a forecast, and the words and bars that show one.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @typedef {{share: number, low: number, high: number}} Chance With its 95% interval.
 * @typedef {"fights" | "seconds" | "cancelled" | "busy"} Ending
 *
 * @typedef {object} Forecast
 * @property {number} fights
 * @property {Record<string, Chance>} sides
 * @property {number} undecided
 * @property {{median: number, low: number, high: number}} rounds
 * @property {{members: string[], wins: Chance, down: Chance, dead: Chance}} [party]
 */
import { sideClass } from "../boards/token.js";
import { html, isolated, svg } from "../ui/dom.js";
import { counted, titled, wholePercent } from "../ui/words.js";

const STEADY_FIGHTS = 20;
const PATIENCE_MS = 1000;

/**
 * Rejects with `Refused`, or with `Withdrawn` once `signal` has stopped it.
 * @param {FightStream} fight
 * @param {{fights: number, seconds: number, at?: number, seed?: number, party?: boolean}} question
 * @param {(forecast: Forecast) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<{forecast: Forecast, ended: Ending}>}
 */
export function askForecast(fight, question, onProgress, signal) {
  const askedAt = Date.now();
  // The first few fights swing wildly, so they are shown only if more are slow to come.
  const show = (/** @type {{forecast: Forecast}} */ { forecast }) =>
    (forecast.fights >= STEADY_FIGHTS || Date.now() - askedAt > PATIENCE_MS) && onProgress(forecast);
  return fight.request("forecast", question, show, signal);
}

/**
 * In points, to the farther end of the interval.
 * @param {Chance} chance
 */
export function marginOf({ share, low, high }) {
  return `±${Math.max(1, Math.round(100 * Math.max(share - low, high - share)))}`;
}

/**
 * One chance in words, over a bar on which its interval is a band.
 * @param {Child} subject
 * @param {Chance} chance
 * @param {string} colour A class that sets `--side`.
 */
export function drawChance(subject, { share, low, high }, colour) {
  const across = (/** @type {number} */ part) => `${100 * part}%`;
  const interval = `${Math.floor(100 * low)} to ${Math.ceil(100 * high)}%`;
  return html(
    "li",
    { class: `outlook ${colour}` },
    html("span", {}, subject, " ", html("b", {}, wholePercent(share))),
    " ",
    html("small", {}, interval),
    svg(
      "svg",
      { "aria-hidden": true },
      svg("rect", { class: "outlook-ground", width: "100%" }),
      svg("rect", { class: "outlook-interval", width: across(high) }),
      svg("rect", { class: "outlook-least", width: across(low) }),
    ),
  );
}

/**
 * @param {Forecast} forecast
 * @param {View} view
 */
export function drawSideChances({ sides }, view) {
  return Object.entries(sides).map(([side, wins]) =>
    drawChance([html("span", { class: "name" }, isolated(titled(side))), " to win:"], wins, sideClass(view, side)),
  );
}

/**
 * How long the fights took, and how many of them the figures rest on.
 * @param {Forecast} forecast
 */
export function describeFights({ fights, undecided, rounds: { low, high } }) {
  const length = low === high ? counted(low, "round") : `${low} to ${high} rounds`;
  const unended = undecided > 0 ? `, of which ${undecided.toLocaleString("en")} never ended` : "";
  const played = `${fights.toLocaleString("en")} ${fights === 1 ? "fight" : "fights"}`;
  return `Most take ${length}. From ${played}${unended}; the ranges are 95% intervals.`;
}

/**
 * Why a forecast has no fights to show.
 * @param {Ending} ended
 * @param {number} seconds
 */
export function whyEmpty(ended, seconds) {
  if (ended === "busy") return "The server is busy with other forecasts.";
  return `No fight ended within ${seconds} seconds: this one is very large, or the server is busy.`;
}
