/**
 * The pictures and icons of the page's fight. Nothing waits for one: it is drawn once it has loaded.
 *
 * @typedef {"small" | "full"} Size
 * @typedef {{href: string, width: number, height: number}} Picture
 * @typedef {object} PictureSource
 * @property {(id: string, size: Size) => string | undefined} address
 * @property {() => Promise<Record<string, {path: string}>>} [figures] Fetches the icons, by name.
 */

/** What failed to load is asked for again by the first redraw after this long. */
const RETRY_MS = 20_000;

/** @type {PictureSource} */
let source = { address: () => undefined };
/** @type {Map<string, any>} Null for what is on its way, or has failed. */
const loaded = new Map();
/** @type {(() => void)[]} */
const watchers = [];
let nextRedraw = 0;

/** @param {PictureSource} from */
export function loadPicturesFrom(from) {
  source = from;
}

/** @param {() => void} watcher Called when there is more to draw. */
export function watchPictures(watcher) {
  watchers.push(watcher);
}

/**
 * @param {string} id
 * @param {Size} size
 * @returns {Picture | null} Null until it has loaded.
 */
export function loadedPicture(id, size) {
  return ifLoaded(`${id} ${size}`, async () => {
    const href = source.address(id, size);
    if (!href) return null;
    const image = new Image();
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: href }));
    return { href, width: image.naturalWidth, height: image.naturalHeight };
  });
}

/**
 * @param {string} name
 * @returns {string | null} An icon's path on a grid of 512, or null until the icons have loaded.
 */
export function loadedFigure(name) {
  return ifLoaded("figures", async () => source.figures?.())?.[name]?.path ?? null;
}

/**
 * @param {string} key
 * @param {() => Promise<unknown>} load
 */
function ifLoaded(key, load) {
  if (!loaded.has(key)) {
    loaded.set(key, null);
    load().then(
      (value) => value && arrive(key, value),
      () => setTimeout(() => loaded.delete(key), RETRY_MS),
    );
  }
  return loaded.get(key);
}

/**
 * A crowd's portraits come close together, and share a redraw.
 * @param {string} key
 * @param {unknown} value
 */
function arrive(key, value) {
  loaded.set(key, value);
  cancelAnimationFrame(nextRedraw);
  nextRedraw = requestAnimationFrame(() => watchers.forEach((watcher) => watcher()));
}
