/**
 * Builds elements. Strings only ever become text nodes and attribute values, never markup.
 *
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 * @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute
 * @typedef {Record<string, Attribute>} Attributes A function is a handler, such as `onclick`.
 */

/** @type {WeakMap<Node, Record<string, unknown>>} */
const handlers = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Somebody's own words, kept from changing the direction of the text around them.
 * @param {string} text
 */
export function isolated(text) {
  return html("bdi", {}, text);
}

/**
 * Joins the class names that are not false.
 * @param {(string | false | null | undefined)[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Makes `container` hold `children`, by changing the elements already there where tag and `data-key` agree. So
 * focus, an open list and a half-finished click all outlive an update, and none of them passes to an element
 * with another key. A field ends up with the value that it is drawn with, so what is typed belongs in a draft.
 * The elements passed in may be thrown away: handlers should use `event.currentTarget`.
 * @param {Element} container
 * @param {Child[]} children
 */
export function render(container, ...children) {
  morphChildren(container, nodesOf(children));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") own[name] = value;
    else if (value === null || value === undefined) continue;
    // As an attribute it would be the base of a number's steps, and would disturb one that is half typed.
    else if (name === "value" && holdsText(element)) element.value = String(value);
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  handlers.set(Object.assign(element, own), own);
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {Node} node
 * @returns {node is HTMLInputElement | HTMLTextAreaElement}
 */
function holdsText(node) {
  return node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type !== "file");
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function morphChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  const kept = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    return old ? morph(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  arrange(parent, kept);
}

/**
 * Puts `nodes` first in `parent`, moving only those that are out of place.
 * @param {Element} parent
 * @param {Node[]} nodes
 */
export function arrange(parent, nodes) {
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // Whether a <details> is open is the reader's choice.
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open");
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  for (const name of Object.keys(handlers.get(old) ?? {})) Object.assign(old, { [name]: null });
  const own = handlers.get(fresh) ?? {};
  handlers.set(Object.assign(old, own), own);

  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  morphChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  if (old instanceof HTMLInputElement) old.checked = old.defaultChecked;
  if (holdsText(old) && holdsText(fresh) && old.value !== fresh.value) old.value = fresh.value;
  return old;
}
