/** The server's refusal of an HTTP request, in its own words. */
export class HttpRefusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * The whole body of the answer to a request that needs a token.
 * @param {string} address
 * @param {string} token
 * @param {string} unanswered What to reject with if the server cannot be reached.
 * @param {RequestInit} [request]
 */
export async function fetchWithToken(address, token, unanswered, request = {}) {
  const giveUp = () => Promise.reject(new Error(unanswered));
  const response = await fetch(address, { ...request, headers: { Authorization: `Bearer ${token}` } }).catch(giveUp);
  const body = await response.blob().catch(giveUp);
  if (response.ok) return body;
  // The server refuses in plain text. Anything else is a proxy's page about a server that it cannot reach.
  if (!response.headers.get("Content-Type")?.startsWith("text/plain")) return giveUp();
  throw new HttpRefusal((await body.text()).trim(), response.status);
}
