/**
 * Works every die out again from what the server pledged before the fight.
 *
 * @import { Die, Draw, Open } from "./fields.js"
 * @import { Finding } from "./verdict.js"
 * @typedef {{seq: number, pledged: string, seed: string, dice: Die[]}} Veiled The seed lacks its veil.
 * @typedef {{seq: number, seed: string, dice: Die[], isSecret: boolean, stirred?: string}} Reckoning
 *   Dice that their seed bears out. Where witnesses answered, it ends with the hash of `stirred`.
 */
import { sha256 } from "./sha256.js";
import { diceMissing, diceOf } from "./shown-checker.js";
import { Fault } from "./verdict.js";
import { counted } from "./wording.js";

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
  isFinished = false;
  #fight;
  #onReckoned;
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

  /**
   * @param {string} fight
   * @param {(reckoning: Reckoning) => void} [onReckoned]
   */
  constructor(fight, onReckoned) {
    this.#onReckoned = onReckoned;
    this.#fight = fight;
  }

  /**
   * Throws `Fault`, maybe for an earlier commit.
   * @param {number} seq
   * @param {Open} open
   * @param {Die[]} [drawn] The server's dice in a closed part.
   */
  follow(seq, open, drawn = []) {
    this.#takePledge(seq, open);
    if ((open.entropy !== undefined) === NOT_PLAYERS.includes(open.seat)) {
      throw new Fault(seq, "breaks the rule that players' moves, and no others, stir the dice");
    }
    if (open.entropy !== undefined) this.#running = sha256(`${this.#running}|${open.entropy}`);
    this.#setSecretDiceAside(seq, drawn);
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
    if (open.dice.length > 0) throw new Fault(seq, "rolls dice that were not fixed beforehand");
    this.#pledged.push(open.pledge.veil);
    [this.#last, this.#ahead] = open.pledge.ends;
    this.#used = 0;
  }

  /**
   * @param {number} seq
   * @param {Die[]} drawn
   */
  #setSecretDiceAside(seq, drawn) {
    const secret = drawn.filter(([, , isSecret]) => isSecret);
    if (secret.length === 0) return;
    const seed = `secret|${this.#fight}|${++this.#secretDraws}|${this.#last}|${this.#running}`;
    this.#waiting.push({ seq, pledged: this.#pledged.at(-1) ?? "", seed, dice: secret });
  }

  /**
   * @param {number} seq
   * @param {Open} open
   */
  #checkOpenDice(seq, { dice, draw, typed, witnessed }) {
    if (!dice.every(([sides, face]) => face >= 1 && face <= sides)) {
      throw new Fault(seq, "has a die showing a face that it lacks");
    }
    if (Boolean(draw) !== (dice.length > 0 && !typed)) {
      throw new Fault(seq, "lacks the proof of its dice, or has a proof and no dice");
    }
    this.#counts[draw ? "open" : "typed"] += dice.length;
    if (!draw) return;
    this.#takeLink(seq, draw);
    // With no answer nothing is stirred in, since the host picks the digest.
    const answers = witnessed?.witnesses.flatMap(({ answer }) => answer ?? []) ?? [];
    const stirred = answers.length > 0 ? [this.#running, witnessed?.digest, ...answers].join("|") : undefined;
    if (stirred) this.#running = sha256(stirred);
    const seed = `open|${this.#fight}|${draw.number}|${draw.link}|${this.#running}`;
    checkFaces(seq, seed, dice, "d");
    this.#onReckoned?.({ seq, seed, dice, isSecret: false, stirred });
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
    const veils = new Map(open.veils.map((veil) => [sha256(veil), veil]));
    if ([...veils.keys()].some((digest) => !finishes || !this.#pledged.includes(digest))) {
      throw new Fault(seq, "gives a false proof of the secret dice, or one before the finish");
    }
    if (!finishes) return;
    if (!veils.has(this.#pledged.at(-1) ?? "")) {
      throw new Fault(seq, "finishes the fight without the proof of its secret dice");
    }
    this.isFinished = true;
    for (const { seq, pledged, seed, dice } of this.#waiting.filter(({ pledged }) => veils.has(pledged))) {
      const unveiled = `${seed}|${veils.get(pledged)}`;
      checkFaces(seq, unveiled, dice, "secret d");
      this.#onReckoned?.({ seq, seed: unveiled, dice, isSecret: true });
      this.#counts.unveiled += dice.length;
    }
    this.#waiting = this.#waiting.filter(({ pledged }) => !veils.has(pledged));
  }

  /** @returns {Finding} */
  openFinding() {
    const { open, typed } = this.#counts;
    return {
      proved: [open > 0 && `The server rolled ${diceCount(open, "open")}, each as the proof in the log gives it.`],
      notProved: [
        typed > 0 && `That the ${diceCount(typed, "open")} typed in fell so. The log has only the roller's word.`,
      ],
    };
  }

  /**
   * For a copy that has the closed parts.
   * @returns {Finding}
   */
  secretFinding() {
    const { unveiled } = this.#counts;
    const waiting = this.#waiting.reduce((count, { dice }) => count + dice.length, 0);
    const why = this.isFinished ? "never came, as happens after an import" : "comes at the finish";
    return {
      proved: [
        unveiled > 0 &&
          `The server rolled ${diceCount(unveiled, "secret")}, each as the proof at the finish gives it.`,
      ],
      notProved: [
        waiting > 0 && `That the server rolled ${diceCount(waiting, "secret")} fairly. The proof ${why}.`,
        unveiled + waiting > 0 && "That the host did not foresee the secret dice. Nobody witnesses those.",
      ],
    };
  }
}

/**
 * @param {number} count
 * @param {string} kind
 */
function diceCount(count, kind) {
  return counted(count, `${kind} die`, `${kind} dice`);
}

/**
 * @param {Open} open
 * @param {string} kind
 */
function tells({ told }, kind) {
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
    const due = sides >= 1 ? faceOf(seed, index, sides) : null;
    const gives = due ? `, where the dice fixed beforehand give ${due}` : "";
    if (face !== due) throw new Fault(seq, `records ${face} on a ${called}${sides}${gives}`, [sides, face]);
  });
}

/**
 * @param {number} seq
 * @param {Open} open
 */
function checkTold(seq, { told, dice, typed }) {
  const [die] = diceMissing(diceOf(told), dice);
  if (die) throw new Fault(seq, `tells of ${die[1]} on a d${die[0]}, which is not among its dice`, die);
  if (told.some((line) => line.rolls.length > 0 && line.typed !== typed)) {
    throw new Fault(seq, "does not tell the truth about whether its dice were typed in");
  }
}
