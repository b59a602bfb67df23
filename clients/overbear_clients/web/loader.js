/**
 * Sees that a page's script and stylesheet arrive, or says that they have not. The server puts this inline in
 * every page. It keeps to old syntax, as it must also run in a browser that cannot read the rest.
 */
const RETRIES = 10;
const RETRY_MS = 200;
const PATIENCE_MS = 30000;
const FAILED = "This page could not be loaded. Check your connection, and that your browser is up to date. ";
const SLOW = "This page is taking a long time to load. ";

/** @type {Record<string, number>} By the element's tag. */
const failures = { SCRIPT: 0, LINK: 0 };
const awaited = new Set(Object.keys(failures));
const notice = document.createElement("p");
let hasFailed = false;

/** @param {string} text */
function say(text) {
  const again = Object.assign(document.createElement("button"), { textContent: "Try again" });
  again.addEventListener("click", () => location.reload());
  notice.className = "problem";
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  notice.append(again);
  document.body.prepend(notice);
}

function fail() {
  hasFailed = true;
  for (const promise of document.querySelectorAll("[data-loading]")) promise.remove();
  say(FAILED);
}

/**
 * During an upgrade a proxy may pass the request to a server of another release, which lacks the file.
 * @param {Element} failed
 */
function retry(failed) {
  const tries = ++failures[failed.tagName];
  if (tries > RETRIES) return fail();
  const fresh = document.createElement(failed.tagName);
  for (const { name, value } of failed.attributes) {
    // A browser never fetches a module twice from one address. The fragment does not reach the cache.
    fresh.setAttribute(name, name === "src" ? `${value.split("#")[0]}#${tries}` : value);
  }
  setTimeout(() => failed.replaceWith(fresh), RETRY_MS);
}

/**
 * @param {EventTarget | null} target
 * @returns {target is Element}
 */
function isBundle(target) {
  return target instanceof Element && target.matches("script[type=module], link[rel=stylesheet]");
}

// Neither event bubbles.
document.addEventListener("error", ({ target }) => isBundle(target) && retry(target), true);
document.addEventListener(
  "load",
  ({ target }) => {
    if (isBundle(target)) awaited.delete(target.tagName);
    if (!awaited.size && !hasFailed) notice.remove();
  },
  true,
);
// A script that throws as it starts does so before its `load`.
addEventListener("error", ({ filename }) => awaited.has("SCRIPT") && filename.includes("/static/") && fail());
setTimeout(() => awaited.size && !hasFailed && say(SLOW), PATIENCE_MS);
