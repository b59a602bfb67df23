/**
 * Safari, and every browser on iOS, empties a site's storage after seven days away, but spares a cookie that the
 * server has set. So there the seats are copied into one, and put back from it. The host key never is.
 */
import { parseJson } from "../protocol.js";
import { readStored, storedKeys, watchStored, writeStored } from "./storage.js";
import { recentVisits } from "./visits.js";

/** As the server has it. */
const LARGEST_COPY = 2800;
const PATIENCE_MS = 10_000;
const ABOUT_SEATS = /^(visits|device)$|^[^/]+\/(seat\/|link\/|last$)/;

/**
 * Puts back the seats if the storage was emptied, and keeps the cookie up to date from then on.
 * @param {URL} home The address of the start page.
 */
export async function keepSeatsInCookie(home) {
  if (navigator.vendor !== "Apple Computer, Inc.") return;
  const address = new URL(location.protocol === "https:" ? "seats/cookie?secure" : "seats/cookie", home);
  // A cookie that could not be read must not be overwritten.
  if (readStored("cookie") === null && !(await restore(address))) return;

  let waiting = false;
  const save = async () => {
    waiting = false;
    const body = copyOfSeats();
    if (body === readStored("cookie")) return;
    // The page may be about to leave.
    const response = await fetch(address, { method: "PUT", body, keepalive: true }).catch(() => null);
    if (response?.ok) writeStored("cookie", body);
  };
  watchStored((key) => {
    if (waiting || !ABOUT_SEATS.test(key)) return;
    waiting = true;
    queueMicrotask(save);
  });
  save();
}

/**
 * @param {URL} address
 * @returns {Promise<boolean>} Whether the storage now has all that the cookie had.
 */
async function restore(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return false;
    const copy = await response.text();
    for (const [key, value] of Object.entries(copy ? parseJson(copy) : {})) {
      if (ABOUT_SEATS.test(key) && readStored(key) === null) writeStored(key, `${value}`);
    }
    return writeStored("cookie", copy);
  } catch {
    return false;
  }
}

/** As many tables as fit, the GM's first, since he has nobody to ask for a new link. */
function copyOfSeats() {
  const keys = storedKeys().filter((key) => ABOUT_SEATS.test(key));
  const visits = recentVisits().sort((one, other) => Number(other.seat === "gm") - Number(one.seat === "gm"));
  const device = readStored("device") ?? undefined;
  for (; visits.length > 0; visits.pop()) {
    const kept = keys.filter((key) => visits.some(({ fight }) => key.startsWith(`${fight}/`))).sort();
    const entries = Object.fromEntries(kept.map((key) => [key, readStored(key)]));
    const copy = JSON.stringify({ ...entries, device, visits: JSON.stringify(visits) });
    if (new Blob([copy]).size <= LARGEST_COPY) return copy;
  }
  return "";
}
