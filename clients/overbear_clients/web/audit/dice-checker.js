/**
 * Works every die out again from what the server pledged before the fight.
 *
 * @import { Check, Commit, Die, Draw, Open } from "./verdict.js"
 * @typedef {{seq: number, pledged: string, seed: string, dice: Die[]}} Veiled The seed lacks its veil.
 */
import { sha256 } from "./sha256.js";
import { Fault } from "./verdict.js";

const CHAIN_LENGTH = 256;
const NOT_PLAYERS = [undefined, "gm", "bot", "server"];

/**
 * @param {string} seed
 * @param {number} index
 * @param {number} sides
 */
export function faceOf(seed, index, sides) {
  return Number(BigInt(`0x${sha256(`${seed}|${index}`)}`) % BigInt(sides)) + 1;
}

export class DiceChecker {
  #fight;
  /** @type {string[]} The digest of each pledge's veil. */
  #pledged = [];
  #last = "";
  #ahead = "";
  #used = 0;
  #running = "";
  #draws = 0;
  #secretDraws = 0;
  /** @type {Veiled[]} */
  #waiting = [];
  #counts = { open: 0, typed: 0, unveiled: 0 };
  #finished = false;

  /** @param {string} fight */
  constructor(fight) {
    this.#fight = fight;
  }

  /**
   * Throws `Fault`, maybe for an earlier commit.
   * @param {Commit} commit
   */
  follow(commit) {
    const { seq, open } = commit;
    this.#takePledge(seq, open);
    if ((open.entropy !== undefined) === NOT_PLAYERS.includes(open.seat)) {
      throw new Fault(seq, "breaks the rule that players' moves, and no others, stir the dice");
    }
    if (open.entropy !== undefined) this.#running = sha256(`${this.#running}|${open.entropy}`);
    this.#setSecretDiceAside(commit);
    this.#checkOpenDice(seq, open);
    checkTold(seq, open);
    this.#liftVeils(seq, open);
  }

  /**
   * @param {number} seq
   * @param {Open} open
   */
  #takePledge(seq, open) {
    if (Boolean(open.pledge) !== (seq === 1 || tells(open, "Rechained"))) {
      throw new Fault(seq, "changes to fresh dice without saying so, or says so and does not");
    }
    if (!open.pledge) return;
    if (open.dice?.length) throw new Fault(seq, "rolls dice that were not fixed beforehand");
    this.#pledged.push(open.pledge.veil);
    [this.#last, this.#ahead] = open.pledge.ends;
    this.#used = 0;
  }

  /** @param {Commit} commit */
  #setSecretDiceAside({ seq, open, closed }) {
    if (!closed) return;
    const { dice = [], typed = false } = closed;
    const inTheOpen = dice.flatMap(([sides, face, secret]) => (secret ? [] : [[sides, face]]));
    if (
      JSON.stringify(inTheOpen) !== JSON.stringify(open.dice ?? []) ||
      (inTheOpen.length > 0 && typed !== Boolean(open.typed))
    ) {
      throw new Fault(seq, "gives other dice in its open part than in its closed");
    }
    const secret = dice.filter(([, , secret]) => secret);
    if (typed || secret.length === 0) return;
    const seed = `secret|${this.#fight}|${++this.#secretDraws}|${this.#last}|${this.#running}`;
    this.#waiting.push({ seq, pledged: this.#pledged.at(-1) ?? "", seed, dice: secret });
  }

  /**
   * @param {number} seq
   * @param {Open} open
   */
  #checkOpenDice(seq, { dice = [], draw, typed }) {
    if (!dice.every(([sides, face]) => face >= 1 && face <= sides)) {
      throw new Fault(seq, "has a die showing a face that it lacks");
    }
    if (Boolean(draw) !== (dice.length > 0 && !typed)) {
      throw new Fault(seq, "lacks the proof of its dice, or has a proof and no dice");
    }
    this.#counts[draw ? "open" : "typed"] += dice.length;
    if (!draw) return;
    this.#takeLink(seq, draw);
    checkFaces(seq, `open|${this.#fight}|${draw.number}|${draw.link}|${this.#running}`, dice, "d");
  }

  /**
   * @param {number} seq
   * @param {Draw} draw
   */
  #takeLink(seq, { number, link, next }) {
    if (number !== ++this.#draws)
      throw new Fault(seq, `is roll ${number}, where roll ${this.#draws} was due`);
    if (sha256(link) !== this.#last)
      throw new Fault(seq, "has dice other than those fixed beforehand");
    if ((next !== undefined) !== (++this.#used % CHAIN_LENGTH === 0)) {
      throw new Fault(seq, "must fix more dice just when those fixed beforehand run out");
    }
    [this.#last, this.#ahead] = next === undefined ? [link, this.#ahead] : [this.#ahead, next];
  }

  /**
   * @param {number} seq
   * @param {Open} open
   */
  #liftVeils(seq, open) {
    const finishes = tells(open, "Finished");
    const veils = new Map(open.veils?.map((veil) => [sha256(veil), veil]));
    if ([...veils.keys()].some((digest) => !finishes || !this.#pledged.includes(digest))) {
      throw new Fault(seq, "gives a false proof of the secret dice, or one before the finish");
    }
    if (!finishes) return;
    if (!veils.has(this.#pledged.at(-1) ?? "")) {
      throw new Fault(seq, "finishes the fight without the proof of its secret dice");
    }
    this.#finished = true;
    for (const { seq, pledged, seed, dice } of this.#waiting.filter(({ pledged }) => veils.has(pledged))) {
      checkFaces(seq, `${seed}|${veils.get(pledged)}`, dice, "secret d");
      this.#counts.unveiled += dice.length;
    }
    this.#waiting = this.#waiting.filter(({ pledged }) => !veils.has(pledged));
  }

  /** @returns {Check} */
  openCheck() {
    const { open, typed } = this.#counts;
    const detail = `${diceCount(open)} worked out again, and found as fixed beforehand.`;
    if (typed === 0) return { name: "open dice", result: "holds", detail };
    return {
      name: "open dice",
      result: "partly",
      detail: `${detail} Nothing can prove the ${diceCount(typed)} typed in.`,
    };
  }

  /** @returns {Check} */
  secretCheck() {
    const name = "secret dice";
    const { unveiled } = this.#counts;
    const waiting = this.#waiting.reduce((count, { dice }) => count + dice.length, 0);
    const lifted = `${diceCount(unveiled)} worked out again from the proof given at the finish.`;
    if (waiting === 0)
      return { name, result: "holds", detail: unveiled ? lifted : "The server rolled none." };
    const veil = `The proof of ${diceCount(waiting)}`;
    if (!this.#finished) return { name, result: "not checked", detail: `${veil} comes at the finish.` };
    return {
      name,
      result: "partly",
      detail: `${lifted} ${veil} was never given, as happens after an import.`,
    };
  }
}

/** @param {number} count */
function diceCount(count) {
  return `${count} ${count === 1 ? "die" : "dice"}`;
}

/**
 * @param {Open} open
 * @param {string} kind
 */
function tells({ told = [] }, kind) {
  return told.some(({ type }) => type === kind);
}

/**
 * @param {number} seq
 * @param {string} seed
 * @param {Die[]} dice
 * @param {string} called
 */
function checkFaces(seq, seed, dice, called) {
  dice.forEach(([sides, face], index) => {
    const due = faceOf(seed, index, sides);
    const problem = `records ${face} on a ${called}${sides}, where the dice fixed beforehand give ${due}`;
    if (face !== due) throw new Fault(seq, problem, [sides, face]);
  });
}

/**
 * @param {number} seq
 * @param {Open} open
 */
function checkTold(seq, { told = [], dice = [], typed = false }) {
  const untold = [...dice];
  for (const line of told) {
    for (const { sides, faces } of line.rolls ?? []) {
      for (const face of faces) {
        const index = untold.findIndex((die) => die[0] === sides && die[1] === face);
        if (index < 0) {
          throw new Fault(seq, `tells of ${face} on a d${sides}, which is not among its dice`, [sides, face]);
        }
        untold.splice(index, 1);
      }
      if (Boolean(line.typed) !== typed)
        throw new Fault(seq, "does not tell the truth about whether its dice were typed in");
    }
  }
}
