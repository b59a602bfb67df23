/**
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 * @import { Forecast } from "./forecast.js"
 *
 * @typedef {object} Weighed
 * @property {Forecast} [forecast]
 * @property {string} [problem] Why there is none.
 * @property {boolean} [isOutdated] The set-up has changed since.
 * @property {boolean} [isCutShort] More time would give more fights.
 */
import { Refused } from "../net/connection.js";
import { button } from "../ui/controls.js";
import { classes, html, isolated, render } from "../ui/dom.js";
import { counted, titled, wholePercent } from "../ui/words.js";
import { askForecast, describeFights, drawChance, drawSideChances, marginOf, whyEmpty } from "./forecast.js";

const SETTLE_MS = 250;
const RETRY_MS = 5000;
const SECONDS = 10;
const LONGER_SECONDS = 120;
/** With the same dice each time, the figures move only when the set-up does. */
const QUESTION = { fights: 1000, seed: 1, party: true };
const NO_BEARING = { image: undefined, note: undefined, offered: undefined, open: undefined };
const MOST_NAMES = 8;

/** The GM's card that weighs the encounter against the party, until the fight starts. */
export class Weighing {
  element = html("div", { class: "weighing", hidden: true });
  #fight;
  /** @type {Weighed} */
  #weighed = {};
  /** The set-up that is being weighed, or was last. */
  #setUp = "";
  /** @type {AbortController | null} Stops the question that is waiting to be asked, or is under way. */
  #asking = null;

  /** @param {FightStream} fight */
  constructor(fight) {
    this.#fight = fight;
    document.addEventListener("visibilitychange", () => this.follow());
  }

  /** Call it whenever the fight or its campaign may have changed. */
  follow() {
    const { view } = this.#fight;
    this.element.hidden = view.status !== "setup" || Object.keys(view.combatants).length === 0;
    if (this.element.hidden) this.#weighed = {};
    if (this.element.hidden || document.hidden) {
      if (this.#asking || this.element.hidden) this.#setUp = "";
      this.#stop();
      return;
    }
    const setUp = setUpOf(this.#fight);
    if (setUp === this.#setUp) return;
    this.#setUp = setUp;
    this.#show({ forecast: this.#weighed.forecast, isOutdated: true });
    this.#weigh(SETTLE_MS, SECONDS);
  }

  #stop() {
    this.#asking?.abort();
    this.#asking = null;
  }

  /**
   * @param {number} delayMs
   * @param {number} seconds
   */
  async #weigh(delayMs, seconds) {
    this.#stop();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    await new Promise((resume) => setTimeout(resume, delayMs));
    if (signal.aborted) return;
    const showIfBetter = (/** @type {Forecast} */ forecast) => {
      const { isOutdated, forecast: shown } = this.#weighed;
      if (isOutdated || forecast.fights > (shown?.fights ?? 0)) this.#show({ forecast });
    };
    try {
      const { forecast, ended } = await askForecast(this.#fight, { ...QUESTION, seconds }, showIfBetter, signal);
      this.#asking = null;
      const isCutShort = ended === "seconds" && seconds < LONGER_SECONDS;
      this.#show(forecast.fights > 0 ? { forecast, isCutShort } : { problem: whyEmpty(ended, seconds), isCutShort });
      if (ended === "busy") this.#weigh(RETRY_MS, seconds);
    } catch (error) {
      if (signal.aborted) return;
      this.#asking = null;
      const isLacking = error instanceof Refused && error.code !== "limit";
      this.#show({ problem: isLacking ? error.message : "The server could not weigh it just now." });
      if (error instanceof Refused && !isLacking) this.#weigh(RETRY_MS, seconds);
    }
  }

  #weighLonger = () => {
    const { forecast } = this.#weighed;
    this.#show({ forecast });
    this.#weigh(0, LONGER_SECONDS);
  };

  /** @param {Weighed} weighed */
  #show(weighed) {
    this.#weighed = weighed;
    render(this.element, drawWeighing(weighed, this.#fight.view, this.#weighLonger));
  }
}

/**
 * All that bears on the outcome, as text to compare.
 * @param {FightStream} fight
 */
function setUpOf({ view, campaign }) {
  const toArrive = view.preparing && campaign ? Object.values(campaign.view.party) : [];
  const sheets = [...Object.values(view.combatants), ...toArrive].map((sheet) => ({ ...sheet, ...NO_BEARING }));
  return JSON.stringify([sheets, view.board, view.house_rules, view.order]);
}

/**
 * @param {Weighed} weighed
 * @param {View} view
 * @param {() => void} weighLonger
 */
function drawWeighing({ forecast, problem, isOutdated, isCutShort }, view, weighLonger) {
  const [headline, aside] = forecast
    ? summarise(forecast)
    : [problem ? "This encounter is not weighed yet" : "Weighing the encounter…", problem ?? "Bots are playing both sides."];
  return html(
    "details",
    { class: classes(isOutdated && "outdated") },
    html("summary", {}, html("span", {}, headline), " ", html("small", {}, aside)),
    html(
      "div",
      { class: "stack" },
      forecast && [html("ul", {}, drawChances(forecast, view)), html("p", {}, describeFights(forecast))],
      html(
        "p",
        {},
        "Bots fight on from the present wounds. Clever players will do better. ",
        forecast?.party && [...drawMembers(forecast.party.members), "Deaths after the last blow are not counted. "],
        "Only you see this.",
      ),
      isCutShort && button("Weigh it for longer", weighLonger, { class: "small" }),
    ),
  );
}

/**
 * The card's words while it is folded.
 * @param {Forecast} forecast
 */
function summarise({ party, sides, rounds }) {
  const [favourite] = Object.entries(sides).sort(([, one], [, other]) => other.share - one.share);
  const wins = party ? party.wins : favourite[1];
  const who = party ? "The party wins " : [isolated(titled(favourite[0])), " to win: "];
  const length = counted(Math.round(rounds.median), "round");
  const risks = party && `Someone down ${wholePercent(party.down.share)}, dead ${wholePercent(party.dead.share)}. `;
  return [
    [html("b", {}, who, wholePercent(wins.share)), ` ${marginOf(wins)}`],
    `${risks ?? ""}About ${length}, with bots playing both sides.`,
  ];
}

/**
 * @param {Forecast} forecast
 * @param {View} view
 */
function drawChances(forecast, view) {
  const { party } = forecast;
  if (!party) return drawSideChances(forecast, view);
  return [
    drawChance("The party wins", party.wins, "hoped"),
    drawChance("One of them goes down", party.down, "feared"),
    drawChance("One of them dies", party.dead, "feared"),
  ];
}

/** @param {string[]} names */
function drawMembers(names) {
  const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
  const listed = names.slice(0, MOST_NAMES).flatMap((name, index) => [index > 0 && ", ", isolated(name)]);
  return ["The party is ", ...listed, `${more}. `];
}
