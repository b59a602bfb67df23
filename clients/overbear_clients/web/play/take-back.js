/**
 * Taking a move back: the GM's Undo, a player's request for it, and the GM's answer.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "./command-sender.js"
 * @import { OwnCommits } from "./own-commits.js"
 */
import { button, iconButton } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, isolatedText } from "../ui/words.js";
import { headline, StandingMoves } from "./standing-moves.js";

/** Once this many moves stand on top of a player's, it is too late to ask for it. */
const DEPTH = 12;

export class TakeBack {
  #standing = new StandingMoves();
  #fight;
  #send;
  #ownCommits;

  /**
   * @param {FightStream} fight
   * @param {Send} send
   * @param {OwnCommits} ownCommits
   */
  constructor(fight, send, ownCommits) {
    this.#fight = fight;
    this.#send = send;
    this.#ownCommits = ownCommits;
  }

  /** The GM's Undo, or a player's way to ask for it. */
  drawButton() {
    const { role, view } = this.#fight;
    if (role === "spectator" || view.status === "finished") return null;
    const isKnown = this.#standing.catchUp(this.#fight);
    return role === "gm" ? this.#drawUndo(isKnown) : isKnown && this.#drawAsk();
  }

  /** The players' requests, for the GM to answer. */
  drawRequests() {
    if (!this.#standing.catchUp(this.#fight)) return [];
    return this.#standing.requests(DEPTH).map(({ seq, speaker, moves }) => {
      const grant = async () => {
        for (const move of moves) if (!(await this.#send({ do: "undo", seq: move.seq }))) return;
      };
      const refuse = () => this.#send({ do: "rule", text: "The move stands." });
      const since = moves.length > 1 ? `, and ${counted(moves.length - 1, "move")} since` : "";
      return html(
        "div",
        { class: "caution nudge", "data-key": `take back ${seq} ${moves[0].seq}` },
        html("p", {}, html("b", {}, isolated(speaker)), " asks to take back: ", headline(moves[moves.length - 1])),
        html(
          "div",
          { class: "row" },
          button(`Take it back${since}`, grant, { class: "small" }),
          button("It stands", refuse, { class: "small quiet" }),
        ),
      );
    });
  }

  /** @param {boolean} isKnown Whether the history has come, without which the last move has no name. */
  #drawUndo(isKnown) {
    const move = isKnown ? this.#standing.moves.at(-1) : undefined;
    const what = move ? headline(move) : isKnown ? "Nothing yet." : "The last move.";
    // Before the start no dice are at stake, and the arrow is enough.
    const isSetUp = this.#fight.view.status === "setup";
    const words = !isSetUp && html("span", {}, html("b", {}, "Undo: "), what);
    return button([icon("undo"), words], () => this.#send({ do: "undo", seq: move?.seq }), {
      class: isSetUp ? "quiet square" : "undo",
      id: "undo",
      title: `Undo: ${what}`,
      "aria-label": `Undo: ${what}`,
      "aria-disabled": isKnown && !move,
      "data-key": `undo ${move?.seq}`,
    });
  }

  #drawAsk() {
    const own = this.#ownCommits.seqs;
    const move = this.#standing.moves.slice(-DEPTH).findLast(({ seq }) => own.includes(seq));
    if (!move) return null;
    const ask = () => {
      const about = html("p", {}, isolatedText(headline(move)));
      openForm("Take back your last move?", about, "Ask the GM", () => this.#fight.command({ do: "ask_undo" }));
    };
    return iconButton("undo", "Ask to take back my move", ask, { "data-key": "ask" });
  }
}
