/**
 * The hash chain.
 *
 * @import { Line } from "./reading.js"
 * @import { Commit, Header, Proof } from "./verdict.js"
 */
import { sha256 } from "./sha256.js";
import { Fault, FromLaterRelease, HEADER } from "./verdict.js";

const FORMAT = 1;
const WHOLE = /^-?\d+$/;
const TEXT = /^"/;
const TIME_ALONE = /^{"time":-?\d+}$/;
const NOTHING_SHOWN = '{"patch":[]}';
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
export function readHeader({ data, canonical }) {
  if ("prev" in data && !("log" in data)) throw new Fault(HEADER, "is missing from the first line");
  const formed = HEADER_FIELDS.every(([name, form]) => form.test(canonical.get(name) ?? ""));
  if (!formed || canonical.size !== HEADER_FIELDS.length || (data.copy === "public" && !data.shown)) {
    throw new Fault(HEADER, "is malformed");
  }
  return data;
}

/**
 * The checksum of what a viewer was shown, which the chain cannot cover.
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

  /**
   * @param {Header} header
   * @param {readonly Proof[]} receipts
   */
  constructor(header, receipts) {
    this.#header = header;
    this.#awaited = receipts;
    this.#parts = ["seq", "prev", "hash", "open"];
    if (header.shown) this.#parts.push("shown", "sum");
  }

  /**
   * The next commit, once its place and its hash hold. Throws `Fault`.
   * @param {Line} line
   * @returns {Commit}
   */
  follow(line) {
    const { data, canonical } = line;
    const seq = this.seq + 1;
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
    const subject = /** @type {const} */ (["fight", "format", "rules"]);
    if (seq === 1 && subject.some((field) => data.open?.header?.[field] !== this.#header[field])) {
      throw new Fault(HEADER, "names another fight, format or rule set than commit 1 does");
    }
    if (this.#awaited.some((receipt) => receipt.seq === seq && receipt.hash !== data.hash)) {
      throw new Fault(seq, "is not the one on the receipt, so history was rewritten here or earlier");
    }
    this.#awaited = this.#awaited.filter((each) => each.hash !== data.hash || (each.seq ?? seq) !== seq);
    this.seq = seq;
    this.hash = data.hash;
    return data;
  }

  /**
   * @param {number} seq
   * @param {Line} line
   */
  #checkPlace(seq, { data, canonical }) {
    if (this.seq > 0 && data.seq === this.seq && data.hash === this.hash)
      throw new Fault(this.seq, "is repeated");
    if (canonical.get("seq") !== String(seq)) throw new Fault(seq, "is missing or out of order");
    const { copy } = this.#header;
    const isWhisper = copy === "published" && canonical.has("seal");
    const parts = [...this.#parts, copy === "public" || isWhisper ? "seal" : "closed"];
    if (canonical.size !== parts.length || !parts.every((part) => canonical.has(part))) {
      throw new Fault(seq, "has other parts than the header announces");
    }
    const showsNothing = (canonical.get("shown") ?? NOTHING_SHOWN) === NOTHING_SHOWN;
    if (isWhisper && !(TIME_ALONE.test(canonical.get("open") ?? "") && showsNothing)) {
      throw new Fault(seq, "is sealed in a published copy, and is more than a whisper");
    }
    if (data.prev !== this.hash) throw new Fault(seq, "does not follow the commit before it");
  }

  /** Throws `Fault` unless the log stops where its header and the receipts say that it may. */
  end() {
    const { seq } = this;
    const { commits, head } = this.#header;
    if (seq > 0 && head === this.hash) {
      if (commits !== seq) throw new Fault(HEADER, `announces ${commits} commits, and there are ${seq}`);
    } else if (commits > seq || seq === 0) {
      throw new Fault(seq + 1, `is missing: the log stops short of the ${commits} announced`);
    } else if (commits < seq) {
      throw new Fault(Math.max(commits, 0) + 1, "lies past the end that the header announces");
    } else {
      throw new Fault(seq, "is not the ending that the header announces");
    }
    const [receipt] = this.#awaited;
    if (receipt?.seq)
      throw new Fault(seq + 1, `is missing: the log stops short of the receipt's commit ${receipt.seq}`);
    if (receipt)
      throw new Fault(seq + 1, "is missing, or the log was rewritten: none matches the receipt");
  }
}
