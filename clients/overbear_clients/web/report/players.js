/**
 * Each player's dice against what chance expects, for a fight's report and a campaign's page.
 *
 * @typedef {{
 *   kind: "player" | "gm" | "bot", name: string, dice: number, mean: number | null, usual: [number, number] | null,
 *   verdict: "too few" | "ordinary" | "high" | "low", undone: number, typed: number, words: string,
 * }} PlayerDice
 */
import { html, isolated, render, svg } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { counted } from "../ui/words.js";

const FAIR = 10.5;
const ABOUT =
  "Every die is scaled to a d20, so fair ones average 10.5. The dot is the average, and the band is where chance " +
  "keeps everyone at 19 tables in 20. A combatant's dice are his player's.";

/** @param {PlayerDice[]} players */
export function drawPlayersDice(players) {
  const strays = players.flatMap(({ mean, usual }) => (usual ? [mean ?? FAIR, ...usual] : []));
  const reach = 1.15 * Math.max(1, ...strays.map((each) => Math.abs(each - FAIR)));
  const rows = players.map((player) => {
    const { name, dice, mean, verdict, words } = player;
    const count = dice > 0 && `${dice.toLocaleString("en")} ${dice === 1 ? "die" : "dice"}. `;
    return html(
      "li",
      { "data-verdict": verdict },
      html("b", {}, isolated(name)),
      drawAverage(player, reach),
      html("span", { class: "figure" }, mean?.toFixed(1)),
      html("small", {}, count, words),
    );
  });
  return [html("p", { class: "soft" }, ABOUT), html("ul", { class: "player-dice" }, rows)];
}

/**
 * Too few dice get no dot, since it would look like a finding.
 * @param {PlayerDice} player
 * @param {number} reach How far the chart goes on either side of a fair average.
 */
function drawAverage({ mean, usual }, reach) {
  const scale = svg("line", { class: "scale", x2: "100%", y1: 9, y2: 9 });
  if (mean === null || !usual) return svg("svg", { "aria-hidden": true }, scale);
  const share = (/** @type {number} */ distance) => `${((50 * distance) / reach).toFixed(2)}%`;
  const x = (/** @type {number} */ value) => share(value - FAIR + reach);
  const [low, high] = usual;
  return svg(
    "svg",
    { role: "img", "aria-label": `Chance allows an average from ${low.toFixed(1)} to ${high.toFixed(1)}` },
    scale,
    svg("rect", { x: x(low), width: share(high - low), y: 3, height: 12, rx: 6 }),
    svg("line", { class: "fair", x1: "50%", x2: "50%", y2: 18 }),
    svg("circle", { cx: x(mean), cy: 9, r: 5 }),
  );
}

/**
 * Fetches a campaign's dice, and draws them in the element that it gives at once.
 * @param {{request: (type: string) => Promise<any>}} campaign
 */
export function drawCampaignDice(campaign) {
  const body = html("div", { class: "stack" }, html("progress", { "aria-label": "Adding the dice up" }));
  campaign.request("dice").then(
    ({ players, fights, missing }) => {
      const leftOut = missing > 0 ? ` Left out: ${counted(missing, "fight")} that can no longer be read.` : "";
      const over = players.length > 0 ? `Over ${counted(fights, "fight")}.` : "No die has been rolled yet.";
      render(body, html("p", {}, over, leftOut), players.length > 0 && drawPlayersDice(players));
    },
    (error) => render(body, html("p", { class: "problem", role: "alert" }, reasonOf(error))),
  );
  return body;
}
