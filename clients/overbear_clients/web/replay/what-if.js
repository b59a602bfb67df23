/**
 * The GM's two ways to ask how it might have gone from a moment.
 *
 * @import { Forecast } from "../gm/forecast.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 */
import { askForecast, describeFights, drawSideChances, whyEmpty } from "../gm/forecast.js";
import { noteLinkUnkept } from "../net/keyring.js";
import { readStored } from "../net/storage.js";
import { labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { form } from "../ui/form.js";

const FIGHTS = 1000;
const SECONDS = 30;

/**
 * @param {FightStream} fight
 * @param {number} at
 * @param {View} view The fight as it stood then.
 */
export function openWhatIf(fight, at, view) {
  const outcome = html("div", { class: "stack forecast", role: "status" });
  const closed = new AbortController();
  const forecast = async () => {
    const show = (/** @type {Forecast} */ soFar) => render(outcome, drawForecast(soFar, view));
    outcome.ariaBusy = "true";
    render(outcome, html("progress", { "aria-label": "Fights played" }));
    try {
      const ok = await askForecast(fight, { at, fights: FIGHTS, seconds: SECONDS }, show, closed.signal);
      if (ok.forecast.fights === 0) throw new Error(whyEmpty(ok.ended, SECONDS));
      show(ok.forecast);
    } catch (error) {
      render(outcome);
      throw error;
    } finally {
      outcome.ariaBusy = null;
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
  const dialog = openDialog("What if?", [
    form([html("h3", {}, "Who would win?"), playOut, outcome], "Play it out", forecast),
    form([html("h3", {}, "Play it another way"), branch, labelled("Its name", name)], "Fork the fight", fork),
  ]);
  dialog.addEventListener("close", () => closed.abort());
}

/**
 * @param {Forecast} forecast
 * @param {View} view
 */
function drawForecast(forecast, view) {
  return [
    html("ul", {}, drawSideChances(forecast, view)),
    html("p", { class: "soft" }, describeFights(forecast), " Bots are simple: clever players will do better."),
  ];
}
