/**
 * One guard over every control of a page, so that a press acts once, and on what the reader saw. It drops the
 * repeats of a held key, the second half of a double tap, and a press meant for a control that has just gone.
 *
 * @typedef {{says: string, box: DOMRect, focused: boolean}} Shown A control as it was.
 * @typedef {{at: number, x: number, y: number, byMouse: boolean} | {at: number, x?: undefined}} Press With no
 *   place, a key's.
 */
import { dismissToast, toast } from "./notices.js";

const CONTROLS = "button, summary, a[href], label.check, input[type=checkbox], input[type=radio]";
/** On a board a second tap confirms the first, which must have been seen by then. */
const BOARD = "[role=application]";
/** Two taps this close, in time and in pixels, are one double tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
/** How long a hand that is on its way takes to notice that its target has changed. */
const REACTION_MS = 500;

/** @type {Press | null} The one under way, until its click has been judged. */
let current = null;
/** @type {(Press & {control: Element | null}) | null} */
let previous = null;
/** @type {{at: number, controls: Shown[]}[]} What the page showed before each change that came by itself. */
let earlier = [];
/** Whether the page is answering the reader's own press or typing, whose changes he expects. */
let answering = false;

/** Guards the whole page, dialogs included. */
export function guardPresses() {
  const listen = (/** @type {string} */ type, /** @type {(event: any) => unknown} */ listener) =>
    addEventListener(type, listener, true);
  listen("pointerdown", ({ timeStamp: at, clientX: x, clientY: y, pointerType }) => {
    current = { at, x, y, byMouse: pointerType === "mouse" };
  });
  listen("keydown", noteKey);
  listen("click", judge);
  listen("input", ({ target }) => target.matches(CONTROLS) || (previous = null));
  for (const type of ["click", "keydown", "input", "change"]) listen(type, noteAnswering);
  // After a scroll, the places that were noted are other controls'.
  for (const type of ["wheel", "pointercancel"]) listen(type, () => (earlier = []));
}

/**
 * Call before redrawing controls that can change with no press of the reader's, as by another's move.
 * @param {Element[]} panels
 */
export function noteControls(...panels) {
  if (answering) return;
  const at = performance.now();
  const controls = panels
    .flatMap((panel) => [...panel.querySelectorAll(CONTROLS)])
    .filter((control) => !control.matches("input, details:not([open]) > :not(summary) *"))
    .map((control) => ({
      says: meaningOf(control),
      box: control.getBoundingClientRect(),
      focused: control.contains(document.activeElement),
    }));
  // What a finger that is still down had landed on stays relevant, but not for ever.
  const since = Math.max(Math.min(at, current?.at ?? at), at - 10 * REACTION_MS) - REACTION_MS;
  earlier = [...earlier.filter((moment) => moment.at > since), { at, controls }];
}

function noteAnswering() {
  answering = true;
  setTimeout(() => (answering = false));
}

/** @param {KeyboardEvent & {target: Element}} event */
function noteKey(event) {
  const { key, repeat, target, timeStamp: at } = event;
  const presses = key === "Enter" ? !target.matches("textarea") : key === " " && target.matches(CONTROLS);
  if (!presses) [current, previous, earlier] = [null, null, []];
  else if (!repeat) current = { at };
  else if (!target.matches("[data-repeats]")) event.preventDefault();
}

/** @param {MouseEvent & {target: Element}} event */
function judge(event) {
  // A label hands its click on to its box, and a script or a screen reader clicks with no press at all.
  if (!current) return;
  const [press, before] = [current, previous];
  const control = event.target.closest("label.check") ?? event.target.closest(`${CONTROLS}, ${BOARD}`);
  [current, previous] = [null, { ...press, at: event.timeStamp, control }];
  const guarded = control !== null && !(control === before?.control && control.matches("[data-repeats]"));
  // A mouse's double click is as slow as its owner has set it to be.
  const isDoubleClick = event.detail > 1 && press.x !== undefined && press.byMouse;
  const doubled = guarded && (isDoubleClick || (before !== null && isDouble(before, press)));
  const misled = guarded && !doubled && !control.matches(BOARD) && wasMeantForAnother(press, control);
  if (misled) toast("That button had only just changed, so this press was ignored.");
  if (doubled || misled) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    earlier = [];
    if (control) dismissToast();
  }
}

/**
 * @param {Press} first
 * @param {Press} second
 */
function isDouble(first, second) {
  if (second.at - first.at >= DOUBLE_TAP_MS) return false;
  if (first.x === undefined || second.x === undefined) return first.x === second.x;
  return Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PIXELS;
}

/**
 * @param {Press} press
 * @param {Element} control The one that it landed on.
 */
function wasMeantForAnother(press, control) {
  // Enter in a box presses its form's button, which was never the one with the focus.
  if (press.x === undefined && !control.contains(document.activeElement)) return false;
  const says = meaningOf(control);
  const isUnder = (/** @type {Shown} */ { box, focused }) =>
    press.x === undefined
      ? focused
      : box.left <= press.x && press.x < box.right && box.top <= press.y && press.y < box.bottom;
  return earlier.some(({ at, controls }) => {
    const under = press.at - at < REACTION_MS ? controls.filter(isUnder) : [];
    return under.length > 0 && under.every((shown) => shown.says !== says);
  });
}

/**
 * A control's words, and the keys of whatever it belongs to. Odds may change while it means the same.
 * @param {Element} control
 */
function meaningOf(control) {
  const parts = [...control.childNodes].filter((node) => !(node instanceof Element && node.matches(".chance")));
  const words = [control.getAttribute("aria-label"), ...parts.map(({ textContent }) => textContent)];
  for (let owner = control.closest("[data-key]"); owner; owner = owner.parentElement?.closest("[data-key]") ?? null)
    words.push(owner.getAttribute("data-key"));
  return words.join("\n");
}
