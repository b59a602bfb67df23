/** What this browser remembers between visits. A browser may refuse to, and the page must work regardless. */

const PREFIX = "overbear/";
/** @type {Set<(key: string) => void>} */
const watchers = new Set();

/** @param {string} key */
export function readStored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {(key: string) => void} watcher Hears of whatever this page writes or forgets. */
export function watchStored(watcher) {
  watchers.add(watcher);
}

/**
 * What this tab alone remembers, through a reload.
 * @param {string} key
 */
export function readInTab(key) {
  try {
    return sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function writeInTab(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // Then a reload starts afresh.
  }
}

/**
 * @param {string} key
 * @param {string | null} value Null forgets.
 * @returns {boolean} Whether it will be remembered.
 */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    for (const watcher of watchers) watcher(key);
    return true;
  } catch {
    return false;
  }
}

/** The key of everything that is remembered. */
export function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
