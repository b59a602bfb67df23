/**
 * The audit: every check, on one commit after another, up to the first at fault.
 *
 * @import { Evidence } from "./evidence.js"
 * @import { Audit } from "./origin-checker.js"
 * @import { Finding, Header, HeldReceipt, Notice, Verdict } from "./verdict.js"
 *
 * @typedef {object} Options
 * @property {HeldReceipt[]} [receipts]
 * @property {(ids: string[]) => Promise<Evidence[]>} [evidence] Is given each id that the log has gone by.
 * @property {boolean} [isCurrent] The log has just come from its server, so it must hold all of the evidence.
 * @property {string} [origin] The text of the log that this one was forked or imported from.
 * @property {(done: number, total: number) => void} [onProgress]
 */
import { ChainChecker, readHeader } from "./chain-checker.js";
import { CommitChecker } from "./commit-checker.js";
import { bearingOn, endsOfShares } from "./evidence.js";
import { Locator } from "./locator.js";
import { checkOrigin, noticesOfOrigin, unchecked } from "./origin-checker.js";
import { ALTERED, checked, partedFromPictures } from "./pictures.js";
import { logLines, parseLine } from "./reading.js";
import { UnknownName } from "./shapes.js";
import { bySeq, Fault, FromLaterRelease, summaryOf, Unreadable } from "./verdict.js";

const BREATH_MS = 50;

/**
 * Checks the text of a .jsonl or .html export. Throws `Unreadable`.
 * @param {string} text
 * @param {Options} [options]
 * @returns {Promise<Verdict>}
 */
export async function verify(text, options = {}) {
  return (await new Auditor(options).audit(logLines(text), 1)).verdict;
}

/**
 * The same for a log's lines, with the hash and the views of one commit.
 * @param {string[]} lines
 * @param {number} moment
 * @param {Options} options
 */
export function verifyWithMoment(lines, moment, options) {
  return new Auditor(options).audit(lines, moment);
}

/** Audits one file. */
class Auditor {
  #locator = new Locator();
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Notice[]} */
  #ofOrigin = [];
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {string[]} everyLine
   * @param {number} moment The commit whose hash and views are kept.
   * @returns {Promise<Audit>}
   */
  async audit(everyLine, moment) {
    const { log: lines, pictures } = partedFromPictures(everyLine);
    const { receipts, answers, seen } = await this.#evidenceFor(lines);
    /** @type {{header?: Header, commits?: CommitChecker}} */
    const read = {};
    try {
      const header = (read.header = readHeader(parseLine(lines[0])));
      const chain = new ChainChecker(header, receipts);
      const commits = (read.commits = new CommitChecker(header, this.#locator, answers, moment));
      await this.#followAll(chain, commits, lines);
      commits.end(seen);
      this.#findings = [chain.finding(), ...commits.findings(), ...(await this.#checkOrigin(commits))];
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      error.where = this.#locator.where(error.seq, error.die);
      return this.#conclude(error, read);
    }
    if (pictures.every(checked)) return this.#conclude(null, read);
    this.#findings = [];
    return this.#conclude(new Fault(lines.length - 1, ALTERED), read);
  }

  /** @param {string[]} lines */
  async #evidenceFor(lines) {
    const { receipts = [], evidence, isCurrent = false } = this.#options;
    const ends = endsOfShares(lines);
    const parts = ((await evidence?.([...ends.keys()])) ?? []).map((each) => bearingOn(each, ends, isCurrent));
    return {
      receipts: [...receipts, ...parts.flatMap((part) => part.receipts)],
      answers: parts.flatMap((part) => part.answers),
      seen: Math.max(0, ...parts.map((part) => part.seen)),
    };
  }

  /**
   * Past an unknown name it follows the chain alone, so that none can hide a rewritten history.
   * @param {ChainChecker} chain
   * @param {CommitChecker} commits
   * @param {string[]} lines
   */
  async #followAll(chain, commits, lines) {
    let unknown = null;
    let breathed = performance.now();
    for (let seq = 1; seq < lines.length; seq++) {
      const line = parseLine(lines[seq]);
      this.#locator.follow(line.data);
      try {
        chain.follow(line);
        if (!unknown) commits.follow(line);
      } catch (error) {
        if (!(error instanceof UnknownName)) throw explained(error, seq);
        unknown = new FromLaterRelease(seq, error.message);
      }
      if (performance.now() - breathed > BREATH_MS) {
        this.#options.onProgress?.(seq, lines.length - 1);
        await new Promise((resume) => setTimeout(resume));
        breathed = performance.now();
      }
    }
    chain.end();
    if (unknown) throw unknown;
  }

  /**
   * A given origin is that of the latest import, or with none that of the fork.
   * @param {CommitChecker} commits
   */
  async #checkOrigin({ descents, moment }) {
    const [{ origin, onProgress }, descent] = [this.#options, descents.at(-1)];
    if (origin === undefined) return [unchecked(descents)];
    if (!descent) throw new Unreadable("It is neither a fork nor an import, so it has no origin.");
    let other;
    try {
      other = await new Auditor({ onProgress }).audit(logLines(origin), descent.origin.seq);
    } catch (error) {
      throw error instanceof Unreadable ? new Unreadable(`Its origin cannot be read. ${error.message}`) : error;
    }
    try {
      const finding = checkOrigin(descent, moment?.views ?? {}, other);
      this.#ofOrigin = noticesOfOrigin(descent, other);
      return [finding, unchecked(descents.slice(0, -1))];
    } catch (error) {
      throw explained(error, descent.remark.seq);
    }
  }

  /**
   * @param {Fault | null} fault
   * @param {{header?: Header, commits?: CommitChecker}} read Neither, if the header is at fault.
   * @returns {Audit}
   */
  #conclude(fault, { header, commits }) {
    const notices = [...(commits?.remarks.notices() ?? []), ...this.#ofOrigin].sort(bySeq);
    const sentences = (/** @type {keyof Finding} */ part) =>
      this.#findings.flatMap((finding) => finding[part] ?? []).flatMap((sentence) => sentence || []);
    const verdict = {
      header: header ?? null,
      commits: commits?.sound.seq ?? 0,
      head: commits?.sound.hash ?? "",
      fault,
      summary: summaryOf(fault, notices.length),
      proved: sentences("proved"),
      not_proved: sentences("notProved"),
      worth_a_look: notices.map(({ text }) => text),
      remarks: notices.flatMap(({ remarks }) => remarks).sort(bySeq),
      sealed: commits?.sealed ?? 0,
      origin: commits?.descents.find(({ isFork }) => isFork)?.origin ?? null,
      rolls: commits?.witnesses.rolls ?? [],
      updates: commits?.updates ?? [],
    };
    return { verdict, notices, moment: commits?.moment };
  }
}

/**
 * Sound hashes over senseless data can fail in any way.
 * @param {unknown} error
 * @param {number} seq
 */
export function explained(error, seq) {
  return error instanceof Fault || error instanceof Unreadable ? error : new Fault(seq, "makes no sense");
}
