/**
 * The GM's two ways to ask how it might have gone from a moment.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 * @typedef {{wins: number, share: number, low: number, high: number}} Wins
 * @typedef {{fights: number, sides: Record<string, Wins>, undecided: number, rounds: {median: number}}} Forecast
 */
import { sideClass } from "../boards/token.js";
import { noteLinkUnkept } from "../net/keyring.js";
import { readStored } from "../net/storage.js";
import { drawBar } from "../report/charts.js";
import { labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { counted } from "../ui/words.js";

const FIGHTS = 1000;

/**
 * @param {FightStream} fight
 * @param {number} at
 * @param {View} view The fight as it stood then.
 */
export function openWhatIf(fight, at, view) {
  const outcome = html("div", { class: "stack forecast", role: "status" });
  const forecast = async () => {
    const bar = html("progress", { "aria-label": "Fights played" });
    outcome.replaceChildren(bar);
    try {
      const advance = (/** @type {number} */ value, /** @type {number} */ max) =>
        Object.assign(bar, { max, value });
      const ok = await fight.request("forecast", { at, fights: FIGHTS }, advance);
      outcome.append(...drawForecast(ok.forecast, view));
    } finally {
      bar.remove();
    }
  };

  const name = html("input", { maxlength: 100, placeholder: `What if: ${view.name}` });
  const fork = async () => {
    const made = await fight.request("fork", { at, name: name.value.trim() || undefined });
    if (!readStored("host")) noteLinkUnkept(made.fight);
    location.assign(`${made.fight}#${made.tokens.gm}`);
  };

  const from = view.round > 0 ? `this moment of round ${view.round}` : "before the first round";
  const playOut = html("p", {}, `Bots take over every side from ${from}, and fight to the end.`);
  const branch = html(
    "p",
    {},
    "A new fight starts from here, with links of its own. This one stays as it is.",
  );
  openDialog("What if?", [
    form([html("h3", {}, "Who would win?"), playOut, outcome], "Play it out 1,000 times", forecast),
    form([html("h3", {}, "Play it another way"), branch, labelled("Its name", name)], "Fork the fight", fork),
  ]);
}

/**
 * @param {Forecast} forecast
 * @param {View} view
 */
function drawForecast({ fights, sides, undecided, rounds }, view) {
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
  const rows = Object.entries(sides).map(([side, { share, low, high }]) =>
    html(
      "li",
      { class: sideClass(view, side) },
      html(
        "p",
        {},
        html("b", { class: "name" }, isolated(side)),
        ` wins ${percent(share)} `,
        html("small", {}, `(${percent(low)} to ${percent(high)})`),
      ),
      drawBar(share),
    ),
  );
  const length = `Half were over within ${counted(Math.ceil(rounds.median), "round")}.`;
  const unended = undecided > 0 ? ` Never decided: ${undecided} of ${fights}.` : "";
  const caveat = "The ranges are 95% intervals. Bots are simple: clever players will do better.";
  return [
    html("ul", { class: "stack" }, rows),
    html("p", { class: "soft" }, `${length}${unended} ${caveat}`),
  ];
}
