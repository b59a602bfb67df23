/**
 * The audit of a whole campaign: its own log, each of its fights', and what ties them together. The verdict is that of
 * `overbear audit --json`.
 *
 * @import { Listed } from "./campaign-checker.js"
 * @import { Evidence } from "./evidence.js"
 * @import { Audit } from "./origin-checker.js"
 * @import { Finding, HeldReceipt, Verdict } from "./verdict.js"
 *
 * @typedef {object} Options
 * @property {HeldReceipt[]} [receipts] Of the campaign, or of any of its fights.
 * @property {Evidence[]} [evidence] Each must be of the campaign, or of one of its fights.
 * @property {(ids: string[]) => Promise<Evidence[]>} [recall] Gives whatever this browser has kept of those.
 * @property {string} [current] The id in its link, if the file has just come from its server.
 * @property {(done: number, total: number) => void} [onProgress]
 *
 * @typedef {object} FightResult
 * @property {string} fight
 * @property {number} number 0 for one that has not begun.
 * @property {string} name
 * @property {"sound" | "not sound" | "missing"} result
 * @property {string} detail
 * @property {Verdict | null} verdict
 *
 * @typedef {{
 *   campaign: string, name: string, copy: string, commits: number, head: string, fault: string | null, summary: string,
 *   proved: string[], not_proved: string[], worth_a_look: string[], fights: FightResult[],
 * }} CampaignVerdict
 */
import { areEqual, CampaignChecker } from "./campaign-checker.js";
import { partsOf } from "./campaign-file.js";
import { bearingOn, endsOfShares } from "./evidence.js";
import { ALTERED, checked, partedFromPictures } from "./pictures.js";
import { logLines, parseLine } from "./reading.js";
import { text } from "./shapes.js";
import { Fault, FromLaterRelease, summaryOf, Unreadable } from "./verdict.js";
import { explained, verifyWithMoment } from "./verify.js";

const COMMITS_BETWEEN_BREATHS = 500;
const CROSSING = "That each party went in and came home unchanged, and that its records add up.";

/**
 * Throws `Unreadable`.
 * @param {string} file
 * @param {Options} [options]
 */
export function verifyCampaign(file, options = {}) {
  return new CampaignAuditor(options).audit(file);
}

/** @param {{number: number, name: string}} fight */
export function titleOfFight({ number, name }) {
  return `${number ? `Fight ${number}` : "Prepared"}, ${name}`;
}

/** Audits one file. */
class CampaignAuditor {
  #options;
  #unused;
  /** @type {Map<HeldReceipt, string | undefined>} The fight that claims to hold each, and must then bear it out. */
  #claims = new Map();
  #seenBeyond = 0;
  /** @type {number[]} The finished fights whose logs hold no result to compare. */
  #uncompared = [];

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#unused = new Set(options.evidence?.map(({ fight }) => fight));
  }

  /**
   * @param {string} file
   * @returns {Promise<CampaignVerdict>}
   */
  async audit(file) {
    const { own, fights } = partsOf(file);
    this.#claims = new Map(this.#options.receipts?.map((receipt) => [receipt, claimantOf(receipt, fights)]));
    let read;
    try {
      read = await this.#followOwnLog(own);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const fault = `In the campaign's own log: ${error.message}`;
      const nothing = { proved: [], not_proved: [], worth_a_look: [], fights: [] };
      return { campaign: "", name: "", copy: "", commits: 0, head: "", fault, summary: `NOT SOUND. ${fault}`, ...nothing };
    }
    const verdict = this.#conclude(read, await this.#judgeFights(read.checker, read.listed, fights));
    if (this.#unused.size > 0 && !verdict.fault) {
      throw new Unreadable("The evidence is of neither this campaign nor any of its fights.");
    }
    return verdict;
  }

  /** @param {string} [fight] With none, the campaign's own. */
  #receiptsOf(fight) {
    return [...this.#claims].flatMap(([receipt, id]) => (id === fight ? receipt : []));
  }

  /** @param {string[]} ids */
  async #evidenceFor(ids) {
    const { evidence = [], recall } = this.#options;
    for (const id of ids) this.#unused.delete(id);
    return [...evidence.filter(({ fight }) => ids.includes(fight)), ...((await recall?.(ids)) ?? [])];
  }

  /** @param {string[]} everyLine */
  async #followOwnLog(everyLine) {
    const { log: lines, pictures } = partedFromPictures(logLines(everyLine.join("\n")));
    const [{ current }, receipts, ends] = [this.#options, this.#receiptsOf(), endsOfShares(lines)];
    const evidence = await this.#evidenceFor([...new Set([...ends.keys(), current ?? []].flat())]);
    const bearing = evidence.map((each) => bearingOn(each, ends, current !== undefined));
    this.#seenBeyond = Math.max(0, ...bearing.map(({ seen }) => seen));
    const checker = new CampaignChecker(parseLine(lines[0]), [...receipts, ...bearing.flatMap((each) => each.receipts)]);
    let seq = 1;
    try {
      for (; seq < lines.length; seq++) {
        checker.follow(parseLine(lines[seq]));
        if (seq % COMMITS_BETWEEN_BREATHS === 0) await breathe();
      }
      checker.chain.end();
      seq = checker.chain.seq;
      if (!pictures.every(checked)) throw new Fault(seq, ALTERED);
      return { checker, name: /** @type {string} */ (text(checker.shown.name)), listed: checker.listed() };
    } catch (error) {
      throw explained(error, seq);
    }
  }

  /**
   * In the order in which they began, and then those that have not.
   * @param {CampaignChecker} checker
   * @param {Map<string, Listed>} listed
   * @param {{id: string, lines: string[]}[]} parts
   */
  async #judgeFights(checker, listed, parts) {
    const awaited = new Map(listed);
    /** @type {FightResult[]} */
    const results = [];
    for (const { id, lines } of parts) {
      const fight = awaited.get(id);
      if (!fight) throw new Unreadable("It holds a fight twice, or one that is not its campaign's.");
      awaited.delete(id);
      const { number, name } = fight;
      results.push({ fight: id, number, name, ...(await this.#judgeFight(checker, id, fight, lines)) });
      this.#options.onProgress?.(results.length, parts.length);
      await breathe();
    }
    for (const [id, { number, name, status }] of awaited) {
      if (!number || status === "abandoned") continue;
      results.push({ fight: id, number, name, result: "missing", detail: "It was deleted or left out.", verdict: null });
    }
    return results.sort((one, other) => Number(!one.number) - Number(!other.number) || one.number - other.number);
  }

  /**
   * @param {CampaignChecker} checker
   * @param {string} id
   * @param {Listed} fight
   * @param {string[]} lines
   * @returns {Promise<Pick<FightResult, "result" | "detail" | "verdict">>}
   */
  async #judgeFight({ chain, header, pinnedIn }, id, fight, lines) {
    const pin = fight.head;
    // The campaign's word on a fight is worth only as much as the receipt that covers that word.
    const isCovered = pin && chain.covers(pinnedIn.get(pin.hash) ?? Infinity);
    const receipts = isCovered ? [pin, ...this.#receiptsOf(id)] : this.#receiptsOf(id);
    let audit;
    try {
      const evidence = (/** @type {string[]} */ ids) => this.#evidenceFor(ids);
      audit = await verifyWithMoment(logLines(lines.join("\n")), pin?.seq ?? 0, { receipts, evidence });
    } catch (error) {
      if (error instanceof FromLaterRelease || !(error instanceof Unreadable)) throw error;
      return { result: "not sound", detail: `It cannot be read. ${error.message}`, verdict: null };
    }
    const verdict = { ...audit.verdict, updates: [] }; // Nothing replays them, and a league's would fill the memory.
    const isOtherCopy = header.copy === "gm" && verdict.header?.copy !== "gm";
    const fault =
      verdict.fault?.inFull ??
      this.#endingFault(fight, audit.moment) ??
      (isOtherCopy ? "It is not the GM's copy, as the campaign's is." : null);
    return { result: fault ? "not sound" : "sound", detail: fault ?? verdict.summary, verdict };
  }

  /**
   * @param {Listed} fight
   * @param {Audit["moment"]} moment Of its own log, at the commit that the campaign pins.
   */
  #endingFault({ number, head, rounds, victor, declared }, moment) {
    if (!head) return null;
    if (moment?.hash !== head.hash) {
      return "It is not the fight that the campaign pinned: it was rewritten, cut short or swapped.";
    }
    const view = moment.views.public;
    if (!view) {
      this.#uncompared.push(number);
      return null;
    }
    const shown = [view.status, view.round, view.victor ?? undefined, view.declared ?? undefined];
    const agrees = areEqual(shown, ["finished", rounds, victor, declared]);
    return agrees ? null : "The campaign gives it another result than its own log shows.";
  }

  /**
   * @param {{checker: CampaignChecker, name: string, listed: Map<string, Listed>}} read
   * @param {FightResult[]} fights
   * @returns {CampaignVerdict}
   */
  #conclude({ checker: { header, chain, newDevices }, name, listed }, fights) {
    const unsound = fights.find(({ result }) => result !== "sound");
    const fault = unsound ? `${titleOfFight(unsound)}: ${unsound.detail}` : null;
    const history = [...listed.values()].sort((one, other) => one.number - other.number);
    const findings = fault ? [] : [chain.finding(), this.#finding(history, header.copy)];
    const sentences = (/** @type {keyof Finding} */ part) =>
      findings.flatMap((finding) => finding[part] ?? []).flatMap((sentence) => sentence || []);
    const looks = history
      .filter(({ status, counts }) => status === "abandoned" || !counts)
      .map((fight) => `Fight ${fight.number}, ${fight.name}, ${fight.counts ? "was abandoned" : "did not count"}.`);
    const seen = this.#seenBeyond;
    if (seen) looks.push(`This device saw the campaign go on to commit ${seen}, which this copy leaves out.`);
    looks.push(...newDevices);
    const things = fights.reduce((count, { verdict }) => count + (verdict?.worth_a_look.length ?? 0), looks.length);
    return {
      campaign: header.campaign,
      name,
      copy: header.copy,
      commits: chain.seq,
      head: chain.hash,
      fault,
      summary: fault ? `NOT SOUND. ${fault}` : summaryOf(null, things),
      proved: sentences("proved"),
      not_proved: sentences("notProved"),
      worth_a_look: looks,
      fights,
    };
  }

  /**
   * @param {Listed[]} history
   * @param {string} copy
   * @returns {Finding}
   */
  #finding(history, copy) {
    const [pinned, uncompared] = [history.filter(({ head }) => head).length, this.#uncompared];
    return {
      proved: [
        pinned > 0 && `Each finished fight is here, and is the one that the campaign pinned: ${pinned} in all.`,
        pinned > uncompared.length &&
          `Each ${uncompared.length > 0 ? "other " : ""}result in its history is the one that the fight's log shows.`,
      ],
      notProved: [
        ...uncompared.map(
          (number) => `That fight ${number} ended as listed. Overbear's first release did not record the board.`,
        ),
        copy === "gm"
          ? `${CROSSING} A browser knows no rules: give this log to “overbear audit”, which does.`
          : `${CROSSING} That takes the GM's copy.`,
      ],
    };
  }
}

/**
 * @param {HeldReceipt} receipt
 * @param {{id: string, lines: string[]}[]} fights
 */
function claimantOf({ hash }, fights) {
  return fights.filter(({ lines }) => lines.some((line) => line.includes(`"hash":"${hash}"`))).at(-1)?.id;
}

/** Lets the page draw. */
function breathe() {
  return new Promise((resume) => setTimeout(resume));
}
