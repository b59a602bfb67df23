/**
 * All that is checked of a commit once its hash holds.
 *
 * @import { Answer } from "../evidence/fate.js"
 * @import { Update } from "../protocol.js"
 * @import { Closed, Open, StoryLine } from "./fields.js"
 * @import { Locator } from "./locator.js"
 * @import { Descent, Moment } from "./origin-checker.js"
 * @import { Line } from "./reading.js"
 * @import { Told } from "./remarks.js"
 * @import { Commit, Finding, Header } from "./verdict.js"
 */
import { checkWhisper, ClosedChecker } from "./closed-checker.js";
import { DiceChecker } from "./dice-checker.js";
import { CLOSED, OPEN, ORIGIN, STORY_LINE } from "./fields.js";
import { Remarks } from "./remarks.js";
import { ReplayChecker } from "./replay-checker.js";
import { NEVER_MADE, UNHEARD, WitnessChecker } from "./witness-checker.js";
import { counted } from "./wording.js";

const BY_THE_RULES = "That each move is the command that was sent, decided by the rules.";
const TAKES_THE_WHOLE = "It takes the GM's copy, a referee's link, or a fight that the GM has opened to everyone.";

export class CommitChecker {
  sound = { seq: 0, hash: "" };
  sealed = 0;
  /** @type {Descent[]} */
  descents = [];
  /** @type {Moment | undefined} */
  moment;
  /** @type {Update[]} */
  updates = [];
  #closed = new ClosedChecker();
  #time = 0;
  #areSecretsCounted = false;
  #lacksGmsStory = false;
  #header;
  #momentSeq;
  #dice;
  #replay;

  /**
   * @param {Header} header
   * @param {Locator} locator
   * @param {Answer[]} answers
   * @param {number} moment The commit whose hash and views are kept, to be compared with another log's.
   */
  constructor(header, locator, answers, moment) {
    this.witnesses = new WitnessChecker(answers, (seat) => locator.seatName(seat));
    this.remarks = new Remarks(locator, header.copy === "public");
    this.#header = header;
    this.#momentSeq = moment;
    this.#dice = new DiceChecker(header.fight);
    this.#replay = new ReplayChecker(header);
  }

  /**
   * Throws `Fault` or `UnknownName`, and on senseless data anything else.
   * @param {Line} line
   */
  follow(line) {
    /** @type {[Commit, Open]} */
    const [commit, open] = [line.data, OPEN(line.data.open)];
    const { seq, hash, shown } = commit;
    const isUnheard = this.witnesses.follow(seq, commit.prev, open);
    const told = "closed" in commit ? this.#followWhole(line, open) : this.#followSealed(line, open);
    this.remarks.follow(told);
    if (isUnheard) this.remarks.add(told, "witness", UNHEARD);
    this.#noteDescent(commit, told);
    if (open.told.some(({ type }) => type === "Finished")) this.#areSecretsCounted = this.#replay.coveredFrom > 0;
    if (seq === this.#momentSeq) this.moment = { hash, views: this.#replay.views };
    [this.sound, this.#time] = [{ seq, hash }, open.time];
    if (!shown) return;
    const events = shown.events ?? commit.open.told ?? [];
    this.updates.push({ seq, hash, time: open.time, events, patch: shown.patch });
  }

  /**
   * @param {Line} line
   * @param {Open} open
   * @returns {Told}
   */
  #followWhole(line, open) {
    /** @type {Closed} */
    const closed = CLOSED(line.data.closed);
    const [{ seq }, { seat, dice, typed, secrets_drawn }] = [line.data, closed];
    this.#dice.follow(seq, open, typed && !secrets_drawn ? [] : dice);
    this.#closed.follow(line, open, closed);
    const shown = this.#replay.follow(line, open, dice);
    this.#lacksGmsStory ||= !shown;
    const lines = shown?.events ?? (shown || open.told.length > 0 ? open.told : [untoldLine(closed)]);
    // Remarks are on the typed dice, or else on those whose telling this copy has.
    const areAllKnown = typed ? !secrets_drawn : shown !== undefined;
    return { seq, time: open.time, seat, lines, dice: areAllKnown ? dice : open.dice, typed };
  }

  /**
   * @param {Line} line
   * @param {Open} open
   * @returns {Told}
   */
  #followSealed(line, open) {
    const [{ seq }, { time, seat, told, dice, typed }] = [line.data, open];
    if (this.#header.copy === "published") checkWhisper(line);
    this.#dice.follow(seq, open);
    const shown = this.#replay.follow(line, open);
    if (told.length === 0 && !shown?.events?.length) this.sealed++;
    return { seq, time, seat: seat || "gm", lines: told, dice, typed };
  }

  /**
   * @param {Commit} commit
   * @param {Told} told
   */
  #noteDescent({ seq, closed }, told) {
    const [first] = told.lines;
    if (seq === 1) {
      const claimed = (closed ? closed.events[0] : this.#replay.views.public)?.origin;
      if (!claimed) return;
      const remark = this.remarks.add(told, "fork", `It is a fork. ${first.text}`);
      this.descents.push({ origin: ORIGIN(claimed), remark, isFork: true });
    } else if (first?.type === "Rechained" && first.to) {
      const origin = { fight: this.#header.fight, ...this.sound };
      this.descents.push({ origin, remark: this.remarks.remark(told, "new chain", ""), isFork: false });
    }
  }

  /** @param {number} seen A commit that the reader's device saw, and that this copy need not hold. */
  end(seen) {
    const after = { seq: this.sound.seq + 1, time: this.#time, seat: "server", lines: [], dice: [], typed: false };
    const leftOut = `This device saw the fight go on to commit ${seen}, which this copy leaves out.`;
    if (seen) this.remarks.add(after, "left out", leftOut);
    else if (this.witnesses.wasAskedFor(after.seq)) this.remarks.add(after, "witness", NEVER_MADE);
  }

  /** @returns {Finding[]} */
  findings() {
    const ofAnyCopy = [this.#replay.finding(), this.#dice.openFinding(), this.witnesses.finding()];
    if (this.#header.copy === "public") {
      const notProved = [
        `That any secret dice were fair. ${TAKES_THE_WHOLE}`,
        `${BY_THE_RULES} ${TAKES_THE_WHOLE}`,
        this.sealed > 0 && this.#sealedInWords(),
      ];
      return [...ofAnyCopy, { notProved }];
    }
    const notProved = [
      `${BY_THE_RULES} A browser knows no rules: give this log to “overbear audit”, which does.`,
      this.#lacksGmsStory &&
        "What the GM alone was told. Overbear's first release did not record it, and “overbear audit” works it out.",
      this.sealed > 0 && `What was said in ${counted(this.sealed, "sealed whisper")}.`,
    ];
    return [...ofAnyCopy, this.#dice.secretFinding(), { notProved }];
  }

  #sealedInWords() {
    const count = !this.#dice.isFinished
      ? "The finish will count the last three kinds."
      : this.#areSecretsCounted
        ? "The finish counted the last three kinds, on the server's word."
        : "Overbear's first release did not count them.";
    return (
      `What happened in ${counted(this.sealed, "sealed commit")}, of which you were told nothing. ` +
      "The GM's set-up, whispers and a hidden foe's moves are sealed, " +
      `and so are secret undos, edits and typed rolls. ${count}`
    );
  }
}

/**
 * A GM's .jsonl of the first release has no words for what the public was not told.
 * @param {Closed} closed
 * @returns {StoryLine}
 */
function untoldLine({ events: [{ type, seq }], command, gms_hand }) {
  const text = `Out of the public's sight: ${command.do}.`;
  return STORY_LINE({ type, text, gm: gms_hand, undone: type === "Undone" ? seq : undefined });
}
