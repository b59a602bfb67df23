/** The statuses with which the server itself turns a socket away, each with a line that says why. */
const REFUSALS = [403, 426, 429];

/** Finds out why sockets do not open. A browser tells a page nothing of a refused one, so this asks by HTTP. */
export class Obstacle {
  /** @type {string | null} What keeps the sockets out, in words for the page. */
  cause = null;
  /** @type {string | null} */
  #suspected = null;
  /** @type {AbortController | null} */
  #asking = null;
  #url;
  #changed;

  /**
   * @param {URL} home The address of the start page.
   * @param {() => void} changed `cause` has changed.
   */
  constructor(home, changed) {
    this.#url = new URL(`ws?${new URLSearchParams({ origin: home.origin })}`, home);
    this.#changed = changed;
  }

  /** Call this when a socket has closed without ever opening. */
  async investigate() {
    if (this.#asking) return;
    const asking = (this.#asking = new AbortController());
    const answer = await this.#ask(asking.signal).catch(() => null);
    if (asking.signal.aborted) return;
    this.#asking = null;
    // One answer proves nothing: the server may have come back just after the socket failed.
    const cause = answer === this.#suspected ? answer : null;
    this.#suspected = answer;
    if (cause === this.cause) return;
    this.cause = cause;
    this.#changed();
  }

  /** Call this when a socket has opened. */
  clear() {
    this.#asking?.abort();
    this.cause = this.#suspected = this.#asking = null;
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    const response = await fetch(this.#url, { signal });
    const isText = response.headers.get("Content-Type")?.startsWith("text/plain");
    if (!isText || !REFUSALS.includes(response.status)) return null;
    return `This page cannot connect. Tell the host: ${(await response.text()).trim().slice(0, 500)}`;
  }
}
