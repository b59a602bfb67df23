/**
 * The fight's report. docs/spectating.md describes its fields.
 *
 * @import { Declared } from "../protocol.js"
 * @import { Chances } from "../replay/chances.js"
 * @import { Child } from "../ui/dom.js"
 * @import { PlayerDice } from "./players.js"
 * @typedef {{attempts: number, hits: number, rated: number, rated_hits: number, expected: number, words: string}} Luck
 * @typedef {{sides: number, counts: number[], typed: number, mean: number | null, words: string}} Spread
 * @typedef {{
 *   id: string, name: string, side: string, dealt: number, taken: number, hit_points: [number, number][],
 *   luck: Luck, undone: number, removed: number | null,
 * }} CombatantReport
 * @typedef {{
 *   name: string, status: string, victor: string | null, seq: number, round: number, undone: number,
 *   undone_rolls: number, sides: string[], rounds: [seq: number, round: number][], combatants: CombatantReport[],
 *   dice: Spread[], players: PlayerDice[], declared: Declared | null, colours: Record<string, string>,
 * }} Report
 */
import { sideClass } from "../boards/token.js";
import { drawTurningPoints } from "../replay/chances.js";
import { declaredWords } from "../result.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { drawBar, drawFaces, drawHitPoints, drawRoundAxis } from "./charts.js";
import { drawPlayersDice } from "./players.js";

/**
 * @param {Promise<Report>} coming
 * @param {Promise<Chances | undefined> | Chances} [chances]
 */
export async function openReport(coming, chances) {
  const body = html(
    "div",
    { class: "report", tabindex: 0 },
    html("progress", { "aria-label": "Adding the fight up" }),
  );
  openDialog("Report", body, { wide: true });
  try {
    render(body, drawReport(await coming, await chances));
  } catch (error) {
    render(body, html("p", { class: "problem", role: "alert" }, reasonOf(error)));
  }
}

/**
 * @param {Report} report
 * @param {Chances | undefined} chances
 */
function drawReport(report, chances) {
  const { undone, undone_rolls: rolls } = report;
  const ofThem = rolls > 0 ? `, ${rolls} of them with dice` : "";
  const leftOut = undone > 0 && html("small", {}, ` Left out: ${counted(undone, "undone move")}${ofThem}.`);
  const outcome = html("p", { class: "outcome" }, drawOutcome(report), leftOut);
  if (report.combatants.length === 0) return [outcome];
  const place = (/** @type {CombatantReport} */ { side }) => report.sides.indexOf(side);
  const bySide = { ...report, combatants: [...report.combatants].sort((one, other) => place(one) - place(other)) };
  const players =
    report.players.length > 0 &&
    html("section", {}, html("h3", {}, "Dice by player"), drawPlayersDice(report.players));
  const turns = chances && drawTurns(chances);
  return [outcome, turns, drawHealth(bySide), drawDamage(bySide), drawLuck(bySide), players, drawDice(report)];
}

/** @param {Chances} chances */
function drawTurns({ state, turning_points: turningPoints }) {
  if (turningPoints.length === 0)
    return state === "working" && html("p", { class: "soft" }, "The turning points are still being worked out.");
  const about = "These chances come from bots playing the fight out, and are good to about 5 points.";
  return section("Turning points", about, drawTurningPoints(turningPoints));
}

/** @param {Report} report */
function drawOutcome({ victor, round, status, declared }) {
  if (declared) return `The GM declared ${declaredWords(declared)}, ${round ? `in round ${round}` : "before the start"}.`;
  if (victor !== null) return ["Victory for ", html("b", {}, isolated(victor)), ` in round ${round}.`];
  if (round === 0) return "No round has been fought.";
  return status === "finished" ? `It ended in round ${round}, with no victor.` : `Round ${round}, so far.`;
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Child[]} content
 */
function section(title, about, ...content) {
  return html("section", {}, html("h3", {}, title), html("p", { class: "soft" }, about), ...content);
}

/**
 * A combatant's line in one of the lists.
 * @param {Report} report
 * @param {CombatantReport} record
 * @param {Child[]} cells
 */
function row(report, { name, side, removed }, ...cells) {
  return html(
    "li",
    { class: sideClass(report, side) },
    html("b", { class: "name" }, isolated(name), removed && html("small", {}, "removed")),
    ...cells,
  );
}

/** @param {Report} report */
function drawHealth(report) {
  const known = report.combatants.filter(({ hit_points: points }) => points.length > 0);
  const closed = report.combatants.length - known.length;
  const about = `Round by round.${closed > 0 ? ` Not shown: ${counted(closed, "closed sheet")}.` : ""}`;
  const rows = known.map((record) => {
    const points = record.hit_points;
    const span = `${points[0][1]} → ${points.at(-1)?.[1]}`.replaceAll("-", "−");
    return row(report, record, drawHitPoints(report, points, record.removed), html("span", { class: "figure" }, span));
  });
  const axis = html("li", { "aria-hidden": true }, html("small", {}, "Round"), drawRoundAxis(report));
  return section("Hit points", about, rows.length > 0 && html("ul", { class: "health-rows" }, axis, rows));
}

/** @param {Report} report */
function drawDamage(report) {
  const most = Math.max(1, ...report.combatants.flatMap(({ dealt, taken }) => [dealt, taken]));
  /** @type {(amount: number, kind: string) => Element} */
  const cell = (amount, kind) =>
    html(
      "div",
      { class: kind },
      drawBar(amount / most),
      html("span", { class: "figure" }, `${amount} ${kind}`),
    );
  const rows = report.combatants.map((each) =>
    row(report, each, cell(each.dealt, "dealt"), cell(each.taken, "taken")),
  );
  return section(
    "Damage",
    "Dealt and taken, as far as you saw it.",
    html("ul", { class: "damage-rows" }, rows),
  );
}

/** @param {Report} report */
function drawLuck(report) {
  const rows = report.combatants
    .filter(({ luck, undone }) => luck.attempts > 0 || undone > 0)
    .map((record) => {
      const { attempts, hits, rated, expected, words } = record.luck;
      const undone = record.undone > 0 && html("b", {}, `Not counted: ${counted(record.undone, "undone roll")}. `);
      const bar = drawBar(hits / (attempts || 1), rated > 0 && rated === attempts ? expected / rated : undefined);
      return row(
        report,
        record,
        bar,
        html("span", { class: "figure" }, `${hits} of ${attempts}`),
        html("small", {}, undone, words),
      );
    });
  const about =
    "The bar is the share of rolls that succeeded, and the notch is what the odds predicted, where you know them all. The verdict goes by the dice alone. At a full table, expect one or two to look odd by chance.";
  return section(
    "Was I just unlucky?",
    rows.length > 0 ? about : "Nobody has rolled to hit.",
    html("ul", { class: "luck-rows" }, rows),
  );
}

/** @param {Report} report */
function drawDice({ dice }) {
  const figures = dice.map((spread) => {
    const { sides, mean, words } = spread;
    const average = mean !== null && ` averages ${mean.toFixed(1)}, a fair one ${(sides + 1) / 2}`;
    const caption = html(
      "figcaption",
      {},
      html("p", {}, html("b", {}, `d${sides}`), average),
      html("small", {}, words),
    );
    return html("figure", {}, caption, mean !== null && drawFaces(spread));
  });
  const about = "How often each face came up. The dashed line is a fair die in the long run.";
  return section(
    "The dice",
    dice.length > 0 ? about : "None has been rolled.",
    html("div", { class: "dice-figures" }, figures),
  );
}
