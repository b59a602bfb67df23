/**
 * @import { FightEvent, Update, View } from "../protocol.js"
 *
 * @typedef {{view: View, seq: number, events: readonly FightEvent[], fleeting: boolean}} Shown
 */
import { button, dropdown, iconButton, tag } from "../ui/controls.js";
import { html, render, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Timeline } from "./timeline.js";
import { drawTrack } from "./track.js";

const REPEATS = { "data-repeats": true };
const STEP_MS = 1400;
const SETTLE_MS = 200;
export const SPEEDS = [0.5, 1, 2, 4, 8];
const TAKES_KEYS = "input:not([type=range]), textarea, select, dialog";
/** These use the keys too, for a reader who has come to them with Tab. */
const TAKES_ARROWS = "[role=application]";
const TAKES_SPACE = "[role=application], button, summary, a";

/** The replay's controls: a slider, play and pause, speeds and keys. Its styles are replay/replay.css. */
export class Playback {
  /** @type {number | null} The moment on show, or null while it follows the latest. */
  seq = null;
  timeline = new Timeline([]);
  /** A slot for the buttons of whoever mounts it. */
  extras = html("div", { class: "row replay-extras" });

  /** An offer to play the fight or skip to its end, for whoever mounts it. It shows until either is taken. */
  offer = html("div", { class: "replay-offer", hidden: true });
  /** Whether the reader has yet to reach the end, so that nothing may hint at what lies ahead. */
  keepsSuspense = false;
  /** For what lies along the slider. It gives any words that the slider should add to the moment's. */
  onDraw = () => "";

  #marks = svg("svg", { class: "replay-marks", "aria-hidden": true });
  /** @type {HTMLInputElement} */
  #slider = html("input", {
    type: "range",
    min: 1,
    "aria-label": "Moment",
    oninput: () => this.#scrub(),
  });
  #transport = html("div", { class: "replay-transport" });
  #where = html("p", { class: "replay-where" });
  element = html(
    "div",
    { class: "replay", role: "group", "aria-label": "Replay" },
    html("div", { class: "replay-track" }, this.#marks, this.#slider),
    html("div", { class: "replay-controls" }, this.#transport, this.#where, this.extras),
  );

  #show;
  #speed = 1;
  #hasMoved = false;
  /** The whole history's, of which the timeline may have only the beginning. */
  #length = 0;
  /** @type {View["colours"]} */
  #colours;
  /** @type {number | undefined} */
  #timer;
  /** @type {number | undefined} */
  #settling;
  #marked = "";
  /** Whether the focus is only where a click happened to leave it. */
  #pointed = false;

  /** @param {(moment: Shown | null) => void} show Hears null when playback is back at the latest. */
  constructor(show) {
    this.#show = show;
    this.offer.append(
      button([icon("play"), "Play the fight"], () => this.play(), { class: "primary" }),
      button("Skip to the result", () => this.release()),
    );
    addEventListener("pointerdown", () => (this.#pointed = true), true);
    addEventListener("keydown", (event) => this.#key(event), true);
  }

  get position() {
    return this.seq ?? this.timeline.length;
  }

  get #isAtEnd() {
    return this.position >= this.#length;
  }

  /**
   * @param {readonly Update[]} updates The history, whenever it has grown or been replaced.
   * @param {{seq: number, view: Pick<View, "colours">}} latest The sides wear its colours throughout.
   */
  follow(updates, latest) {
    [this.#length, this.#colours] = [latest.seq, latest.view.colours];
    const replaced = updates !== this.timeline.updates;
    if (replaced) [this.timeline, this.#marked] = [new Timeline(updates), ""];
    this.timeline.catchUp();
    if (replaced && this.seq !== null) this.#moveTo(this.seq);
    else this.draw();
  }

  /**
   * Pauses at a moment.
   * @param {number} seq
   */
  go(seq) {
    this.#pause();
    this.#moveTo(seq);
  }

  /**
   * Plays from a moment to the latest.
   * @param {number} seq
   */
  playFrom(seq) {
    this.#pause();
    this.#playOn(seq);
  }

  /** Plays on from here, or from the start if this is the end. */
  play(speed = this.#speed) {
    this.#pause();
    this.#speed = speed;
    this.#playOn(this.#isAtEnd ? (this.timeline.start ?? 1) : this.timeline.step(this.position, 1));
  }

  /** A moment that the slider only passes through is drawn with less of the log. */
  #scrub() {
    this.#pause();
    this.#moveTo(this.#slider.valueAsNumber, true);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.seq !== null && this.#moveTo(this.seq), SETTLE_MS);
  }

  /** Back to the latest moment, and on with whatever follows. */
  release() {
    this.#pause();
    this.seq = null;
    this.keepsSuspense = false;
    this.#show(null);
    this.draw();
  }

  /** @param {number} wanted */
  #moveTo(wanted, fleeting = false) {
    const { timeline } = this;
    const seq = Math.min(Math.max(wanted, 1), timeline.length);
    if (seq === 0) return;
    const stepped = seq > this.position && seq === timeline.step(this.position, 1);
    this.#hasMoved ||= this.seq !== null && seq !== this.seq;
    this.seq = seq;
    const view = { ...timeline.viewAt(seq), colours: this.#colours };
    if (view.status === "finished") this.keepsSuspense = false;
    this.#show({
      view,
      seq,
      events: stepped ? timeline.updates[seq - 1].events : [],
      fleeting,
    });
    this.draw();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #togglePlay() {
    if (this.#timer === undefined) this.play();
    else this.go(this.position);
  }

  /** @param {number} seq */
  #playOn(seq) {
    const next = () => (this.#isAtEnd ? this.release() : this.#playOn(this.timeline.step(this.position, 1)));
    this.#timer = setTimeout(next, STEP_MS / this.#speed);
    this.#moveTo(seq);
  }

  /**
   * @param {"step" | "leap"} stride
   * @param {1 | -1} direction
   */
  #move(stride, direction) {
    if (direction > 0 && this.#isAtEnd) this.release();
    else this.go(this.timeline[stride](this.position, direction));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Tab") this.#pointed = false;
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || this.element.offsetParent === null || target.closest(TAKES_KEYS)) return;
    if (!this.#pointed && target.closest(event.key === " " ? TAKES_SPACE : TAKES_ARROWS)) return;
    const stride = event.shiftKey ? "leap" : "step";
    if (event.key === "ArrowLeft") this.#move(stride, -1);
    else if (event.key === "ArrowRight") this.#move(stride, 1);
    else if (event.key === "Home") this.go(1);
    else if (event.key === "End") this.release();
    else if (event.key === " ") event.repeat || this.#togglePlay();
    else return;
    event.preventDefault();
    event.stopPropagation();
    // A button that kept the focus would be pressed when Space comes up.
    if (this.#pointed && target.closest(TAKES_SPACE)) /** @type {HTMLElement} */ (target).blur();
  }

  draw() {
    const { timeline, position } = this;
    this.offer.hidden = !this.keepsSuspense || this.#hasMoved || position !== timeline.start;
    if (this.element.hidden || timeline.length === 0) return;
    const round = timeline.rounds.findLast(({ seq }) => seq <= position)?.round;
    const when = round ? `Round ${round}` : "Before the fight";
    const story = timeline.updates[position - 1].events.map(({ text }) => text).join(" ");
    this.#slider.max = String(timeline.length);
    this.#slider.value = String(position);
    this.#slider.ariaValueText = `${when}. ${story} ${this.onDraw()}`.trim();
    const until = this.keepsSuspense ? position : timeline.length;
    const marked = `${until} of ${timeline.length}`;
    if (this.#marked !== marked) render(this.#marks, ...drawTrack(timeline, until));
    this.#marked = marked;
    render(
      this.#where,
      when,
      " ",
      !this.keepsSuspense && timeline.undone.has(position) && tag("undone", "The GM later took this back"),
    );
    render(this.#transport, this.#drawTransport());
  }

  #drawTransport() {
    const playing = this.#timer !== undefined;
    const speeds = SPEEDS.map((speed) => /** @type {const} */ ([`${speed}`, `${speed}×`]));
    return [
      iconButton("leap_back", "Previous key moment (Shift+Left)", () => this.#move("leap", -1)),
      iconButton("step_back", "Step back (Left)", () => this.#move("step", -1), REPEATS),
      iconButton(
        playing ? "pause" : "play",
        playing ? "Pause (Space)" : "Play (Space)",
        () => this.#togglePlay(),
        {
          class: "square primary",
        },
      ),
      iconButton("step_on", "Step forward (Right)", () => this.#move("step", 1), REPEATS),
      iconButton("leap_on", "Next key moment (Shift+Right)", () => this.#move("leap", 1)),
      dropdown("Speed", speeds, `${this.#speed}`, (speed) => this.#setSpeed(Number(speed))),
    ];
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#speed = speed;
    // The list would go on taking the keys.
    if (this.#pointed) this.#slider.focus({ preventScroll: true });
  }
}
