/** @import { BoardHost, BoardState } from "./board.js" */
import { dropdown, labelled } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";

const CONTESTS = ["shove", "strike"];

/** The GM's say over a contest: leave for a shove that the rules refuse, and Impact named in place of dice. */
export class Ruling {
  #leave = html("div");
  #impact = html("input", { type: "number", min: 0, max: 1000, step: 1, placeholder: "Roll for it" });
  element = html(
    "details",
    { class: "shove-ruling" },
    html("summary", { class: "soft" }, "GM's ruling"),
    html(
      "div",
      { class: "stack" },
      this.#leave,
      labelled("Impact", this.#impact, "If you settle the contest some other way. No dice are rolled."),
    ),
  );
  #host;
  /** @type {BoardState | null} */
  #state = null;

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    this.#impact.addEventListener("input", () => this.#nameImpact());
  }

  /** @param {BoardState} state */
  draw(state) {
    const { gm, moves, proposed } = (this.#state = state);
    const shoves = moves.filter(({ command }) => command.do === "shove");
    this.element.hidden = !gm || shoves.length === 0;
    this.#impact.disabled = !CONTESTS.includes(proposed?.command.do ?? "");
    const named = `${proposed?.command.impact ?? ""}`;
    if (this.#impact.value !== named) this.#impact.value = named;

    const refused = shoves.filter((move) => move.refused);
    const allow = (/** @type {string} */ target) => {
      const move = refused.find(({ command }) => command.target === target);
      if (!move) return this.#host.propose(shoves.find((each) => !each.refused) ?? shoves[0]);
      const command = { ...move.command, allow: true };
      this.#host.propose({ ...move, command, refused: null, label: `${move.label}, by your leave` });
    };
    const options = refused.map(({ command, label }) => /** @type {const} */ ([`${command.target}`, label]));
    const allowed = proposed?.command.allow ? `${proposed.command.target}` : "";
    const choice = dropdown("Allow", [["", "Only what the rules allow"], ...options], allowed, allow);
    render(
      this.#leave,
      refused.length > 0 && labelled("Allow", choice, "A shove from Reach, or while prone."),
    );
  }

  #nameImpact() {
    const move = this.#state?.proposed;
    if (!move) return;
    const { impact: _, ...rolled } = move.command;
    const impact = this.#impact.valueAsNumber;
    this.#host.propose({
      ...move,
      chance: null,
      command: Number.isNaN(impact) ? rolled : { ...rolled, impact },
    });
  }
}
