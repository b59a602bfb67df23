/** What is assumed until an answer has been timed, and again after a silence: 64 kbit/s, in bytes a millisecond. */
const SLOW = 8;
/** An answer that takes longer than this says more about the link than about its delay. */
const TELLING_MS = 3000;
const TELLING_BYTES = 2048;

/**
 * How fast the server's answers arrive. A browser shows nothing of a message until it is whole, so only this
 * tells a socket that is still delivering from one that is dead.
 */
export class LinkSpeed {
  #bytesPerMs = SLOW;

  /**
   * A small answer is mostly delay, so it can show only that the link is at least so fast.
   * @param {number} bytes
   * @param {number} ms Since it was asked for.
   */
  note(bytes, ms) {
    const speed = bytes / Math.max(1, ms);
    if (speed > this.#bytesPerMs || (ms > TELLING_MS && bytes > TELLING_BYTES)) this.#bytesPerMs = speed;
  }

  /** An answer was given up on, and the link may only have been slower than was thought. */
  doubt() {
    this.#bytesPerMs = Math.min(SLOW, this.#bytesPerMs / 2);
  }

  /** @param {number} bytes */
  msFor(bytes) {
    return bytes / this.#bytesPerMs;
  }
}
