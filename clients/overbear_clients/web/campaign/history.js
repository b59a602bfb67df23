/**
 * @import { BegunFight, CampaignStream } from "../net/campaign.js"
 * @import { Catalogue } from "../protocol.js"
 */
import { tableAddress } from "../net/campaign.js";
import { declaredWords } from "../result.js";
import { titleOf } from "../start/sections.js";
import { button, hint, tag } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { openRecap } from "./recap.js";

const AT_FIRST = 8;
const MORE = 50;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** The fights that are over, latest first. */
export class History {
  #shown = AT_FIRST;
  #campaign;
  #catalogue;
  #changed;

  /**
   * @param {CampaignStream} campaign
   * @param {Catalogue} catalogue
   * @param {() => void} changed
   */
  constructor(campaign, catalogue, changed) {
    this.#campaign = campaign;
    this.#catalogue = catalogue;
    this.#changed = changed;
  }

  draw() {
    const over = Object.entries(this.#campaign.view.fights)
      .filter(([, { status }]) => status !== "playing")
      .sort(([, one], [, other]) => other.number - one.number);
    if (over.length === 0) return hint("None is over yet. Each will be here with its result, recap and replay.");
    const showMore = () => {
      this.#shown += MORE;
      this.#changed();
    };
    const rows = over.slice(0, this.#shown).map(([id, fight]) => this.#drawFight(id, fight));
    return [
      html("ol", { class: "card fight-list" }, rows),
      over.length > rows.length && html("div", {}, button("Show older ones", showMore, { class: "small" })),
    ];
  }

  /**
   * @param {string} id
   * @param {BegunFight} fight
   */
  #drawFight(id, fight) {
    const { number, name, rules, began, counts } = fight;
    const day = html("time", { datetime: new Date(began).toISOString() }, DAY.format(began));
    const replay = { class: "button small", href: tableAddress(this.#campaign, id), "aria-label": `Replay: ${name}` };
    return html(
      "li",
      { "data-key": id },
      html(
        "div",
        {},
        html("h3", {}, html("span", { class: "fight-number" }, `${number}. `), isolated(name)),
        html("p", {}, resultOf(fight), " ", counts === false && tag("Didn't count")),
        html("p", { class: "soft" }, day, ` · ${titleOf(this.#catalogue, rules)}`),
      ),
      html(
        "div",
        { class: "row" },
        button("Recap", () => openRecap(this.#campaign, id, name), { class: "small", "aria-label": `Recap: ${name}` }),
        html("a", replay, "Replay"),
      ),
    );
  }
}

/** @param {BegunFight} fight */
function resultOf({ status, victor, declared, rounds = 0 }) {
  if (status === "abandoned") return "Abandoned.";
  if (declared) return `The GM declared ${declaredWords(declared)}.`;
  if (victor) return ["Victory for ", html("b", {}, isolated(victor)), ` in round ${rounds}.`];
  return rounds > 0 ? `No victor after ${counted(rounds, "round")}.` : "No round was fought.";
}
