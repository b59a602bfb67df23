/**
 * The hash chain.
 *
 * @import { Line } from "./reading.js"
 * @import { Finding, Header, HeldReceipt } from "./verdict.js"
 */
import { isFresh } from "./evidence.js";
import { sha256 } from "./sha256.js";
import { Fault, FromLaterRelease, HEADER } from "./verdict.js";
import { counted, listed, quoted } from "./wording.js";

const FORMAT = 1;
const WHOLE = /^-?\d+$/;
const TEXT = /^"/;
const HEADER_FIELDS = Object.entries({
  log: /^"overbear"$/,
  format: WHOLE,
  fight: TEXT,
  rules: TEXT,
  copy: /^"(gm|published|public)"$/,
  shown: /^(true|false)$/,
  commits: WHOLE,
  head: TEXT,
});

/**
 * @param {Line} line
 * @returns {Header}
 */
export function readHeader({ data, canonical, problem }) {
  if (problem) throw new Fault(HEADER, problem);
  if ("prev" in data && !("log" in data)) throw new Fault(HEADER, "is missing from the first line");
  const formed = HEADER_FIELDS.every(([name, form]) => form.test(canonical.get(name) ?? ""));
  if (!formed || canonical.size !== HEADER_FIELDS.length) throw new Fault(HEADER, "is malformed");
  if (data.copy === "public" && !data.shown) throw new Fault(HEADER, "announces a public copy with nothing shown");
  return data;
}

/**
 * A checksum, which shows damage to what a commit of the first release displays.
 * @param {string} hash
 * @param {string | undefined} shown
 */
export function checksum(hash, shown) {
  return sha256(`${hash}|${shown}`).slice(0, 16);
}

/** Follows the chain from the first commit to the head that the header announces. */
export class ChainChecker {
  seq = 0;
  hash = "";
  #header;
  #parts;
  #awaited;
  #pinned = 0;

  /**
   * @param {Header} header
   * @param {readonly HeldReceipt[]} receipts
   */
  constructor(header, receipts) {
    this.#header = header;
    this.#awaited = receipts;
    this.#parts = ["seq", "prev", "hash", "open"];
    if (header.shown) this.#parts.push("shown", "sum");
  }

  /**
   * Throws `Fault` unless the next commit's place and hash hold.
   * @param {Line} line
   */
  follow(line) {
    const { data, canonical } = line;
    const seq = this.seq + 1;
    if (line.problem) throw new Fault(seq, line.problem);
    const { format } = this.#header;
    if (seq === 1 && format !== FORMAT && data.open?.header?.format === format) {
      throw new FromLaterRelease(seq, `format ${format}`);
    }
    this.#checkPlace(seq, line);
    const closed = canonical.get("closed");
    const seal = closed === undefined ? data.seal : sha256(closed);
    if (
      typeof seal !== "string" ||
      data.hash !== sha256(`${seq}|${this.hash}|${seal}|${canonical.get("open")}`)
    ) {
      throw new Fault(seq, "was altered after it was recorded");
    }
    if (this.#header.shown && data.sum !== checksum(data.hash, canonical.get("shown"))) {
      throw new Fault(seq, "shows something other than what was exported");
    }
    if (seq === 1) this.checkSubject(data.open?.header);
    this.#checkReceipts(seq, data.hash);
    this.seq = seq;
    this.hash = data.hash;
  }

  /** @param {any} named What commit 1 says that the log is of. */
  checkSubject(named) {
    const subject = /** @type {const} */ (["fight", "format", "rules"]);
    if (subject.some((field) => named?.[field] !== this.#header[field])) {
      throw new Fault(HEADER, "names another fight, format or rule set than commit 1 does");
    }
  }

  /**
   * Whether a receipt pins that commit.
   * @param {number} seq
   */
  covers(seq) {
    return seq <= this.#pinned;
  }

  /**
   * @param {number} seq
   * @param {string} hash
   */
  #checkReceipts(seq, hash) {
    const due = this.#awaited.filter((each) => (each.seq === undefined ? each.hash === hash : each.seq === seq));
    if (due.some((each) => each.hash !== hash)) {
      const cause = "history was rewritten here or earlier, or put back from a backup";
      throw new Fault(seq, `is not the one on the receipt, so ${cause}`);
    }
    if (!due.every(isFresh)) this.#pinned = seq;
    if (due.length > 0) this.#awaited = this.#awaited.filter((each) => !due.includes(each));
  }

  /**
   * @param {number} seq
   * @param {Line} line
   */
  #checkPlace(seq, { data, canonical }) {
    if (this.seq > 0 && data.seq === this.seq && data.hash === this.hash)
      throw new Fault(this.seq, "is repeated");
    const claimed = canonical.get("seq");
    if (claimed !== String(seq)) {
      const number = typeof data.seq === "string" ? quoted(data.seq) : claimed?.slice(0, 60);
      const stranger = claimed ? `commit ${number}` : "a line with no number";
      throw new Fault(seq, `is missing or out of order: ${stranger} stands in its place`);
    }
    const { copy } = this.#header;
    const isWhisper = copy === "published" && canonical.has("seal");
    const parts = [...this.#parts, copy === "public" || isWhisper ? "seal" : "closed"];
    const missing = parts.filter((part) => !canonical.has(part)).sort();
    if (missing.length > 0) throw new Fault(seq, `lacks ${listed(missing.map(quoted))}`);
    const [extra] = [...canonical.keys()].filter((key) => !parts.includes(key)).sort();
    if (extra !== undefined) throw new Fault(seq, `has ${quoted(extra)}, which does not belong in this copy`);
    if (data.prev !== this.hash) throw new Fault(seq, "does not follow the commit before it");
  }

  /** Throws `Fault` unless the log stops where its header and the receipts say that it may. */
  end() {
    const { seq } = this;
    const { commits, head } = this.#header;
    if (seq > 0 && head === this.hash) {
      if (commits !== seq) throw new Fault(HEADER, `announces ${counted(commits, "commit")}, and there are ${seq}`);
    } else if (commits > seq || seq === 0) {
      throw new Fault(seq + 1, `is missing: the log stops short of the ${commits} announced`);
    } else if (commits < seq) {
      throw new Fault(Math.max(commits, 0) + 1, "lies past the end that the header announces");
    } else {
      throw new Fault(seq, "is not the ending that the header announces");
    }
    if (this.#awaited.some((receipt) => receipt.seq === undefined)) {
      throw new Fault(seq + 1, "is missing, or the log was rewritten: none matches the receipt");
    }
    const later = this.#awaited.reduce((latest, receipt) => Math.max(latest, receipt.seq ?? 0), 0);
    if (later) throw new Fault(seq + 1, `is missing: the log stops short of the receipt's commit ${later}`);
  }

  /** @returns {Finding} */
  finding() {
    const pinned = this.#pinned;
    return {
      proved: [
        `The log is in one piece: ${counted(this.seq, "commit")}, with no break.`,
        pinned > 0 && `Up to commit ${pinned}, nothing has been rewritten since the receipt was taken.`,
      ],
      notProved: [
        pinned === 0
          ? "That this is the log that was played. It takes a receipt from that time: " +
            "without one, a log that was cut short or made anew would not show."
          : pinned < this.seq && `That what follows commit ${pinned} is what was played. No receipt covers it.`,
      ],
    };
  }
}
