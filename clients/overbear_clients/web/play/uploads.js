/**
 * @import { NewMap } from "../boards/board.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { Uploaded } from "../net/upload.js"
 * @import { Combatant, Command } from "../protocol.js"
 * @typedef {{name: string, share: number, stop: AbortController, outcome?: string, failed?: boolean}} Upload
 */
import { upload } from "../net/upload.js";
import { button } from "../ui/controls.js";
import { classes, html, isolated, render } from "../ui/dom.js";
import { chooseFile } from "../ui/files.js";
import { reasonOf } from "../ui/notices.js";

/** How far a picture's shape may be from that of the squares in its name. */
const SHAPE_SLACK = 0.03;

/** Sends maps and portraits, and shows how each is getting on, or why it was refused. */
export class Uploads {
  element = html("div", { class: "uploads", role: "status" });
  /** @type {Map<string, Upload>} By what each is for, so that a second choice replaces the first. */
  #uploads = new Map();
  #fight;
  #align;

  /**
   * @param {FightStream} fight
   * @param {(picture: NewMap) => void} align Called once a new map lies on the board.
   */
  constructor(fight, align) {
    this.#fight = fight;
    this.#align = align;
  }

  /** @param {Combatant} combatant */
  mayPortray({ seat }) {
    return this.#fight.role === "gm" || (seat !== null && seat === this.#fight.seat);
  }

  /** @param {File} file */
  setMap(file) {
    return this.#send("map", file, async (uploaded, signal) => {
      await this.#fight.command(uploaded.command ?? { do: "map", image: uploaded.image }, {}, signal);
      if (!uploaded.command) this.#align({ ...uploaded, squares: squaresInName(file.name, uploaded) });
      return uploaded.notes?.join(" ");
    });
  }

  /**
   * @param {string} actor
   * @param {File} file
   */
  setPortrait(actor, file) {
    return this.#send(`portrait of ${actor}`, file, async ({ image }, signal) => {
      await this.#fight.command({ do: "edit", actor, set: { image } }, {}, signal);
    });
  }

  chooseMap = () => chooseFile((file) => this.setMap(file));

  /** @param {string} actor */
  choosePortrait = (actor) => chooseFile((file) => this.setPortrait(actor, file));

  /**
   * @param {string} purpose
   * @param {File} file
   * @param {(uploaded: Uploaded, signal: AbortSignal) => Promise<string | void>} use Gives any notes to show.
   */
  async #send(purpose, file, use) {
    this.#uploads.get(purpose)?.stop.abort();
    /** @type {Upload} */
    const sending = { name: file.name, share: 0, stop: new AbortController() };
    const update = (/** @type {Partial<Upload>} */ changes) => {
      Object.assign(sending, changes);
      this.#draw();
    };
    const { signal } = sending.stop;
    signal.addEventListener("abort", () => {
      this.#uploads.delete(purpose);
      this.#draw();
    });
    this.#uploads.set(purpose, sending);
    this.#draw();
    try {
      const onProgress = (/** @type {number} */ share) => update({ share });
      const uploaded = await upload(this.#fight, file, { isPortrait: purpose !== "map", signal, onProgress });
      const outcome = await use(uploaded, signal);
      if (outcome) update({ outcome });
      else sending.stop.abort();
    } catch (error) {
      update({ outcome: reasonOf(error), failed: true });
    }
  }

  #draw() {
    render(this.element, [...this.#uploads].map(([purpose, sending]) => drawUpload(purpose, sending)));
  }
}

/**
 * @param {string} purpose
 * @param {Upload} upload
 */
function drawUpload(purpose, { name, share, stop, outcome, failed }) {
  const file = html("b", {}, isolated(name));
  const words = outcome
    ? [file, failed ? " was not used. " : ": ", outcome]
    : [share < 1 ? "Sending " : "Preparing ", file];
  return html(
    "div",
    { class: classes("banner upload", failed && "receipt"), "data-key": purpose },
    html("span", {}, words),
    !outcome && html("progress", { "aria-label": "Sent", value: share < 1 ? share : null }),
    button(outcome ? "Dismiss" : "Cancel", () => stop.abort(), { class: "small" }),
  );
}

/**
 * Makers of maps often put the squares in the name, as in "Crypt 30x20.jpg". Its pixels may be there too.
 * @param {string} name
 * @param {Uploaded} picture
 */
function squaresInName(name, { width, height }) {
  const sizes = [...name.matchAll(/(\d+) ?[x×] ?(\d+)/gi)].map(([, across, down]) => [Number(across), Number(down)]);
  return sizes.find(
    ([across, down]) => across >= 5 && across < 100 && Math.abs((across * height) / (down * width) - 1) < SHAPE_SLACK,
  )?.[0];
}

/**
 * For a sheet whose portrait the reader may change.
 * @param {Combatant} combatant
 * @param {{choose: (actor: string) => void, send: (command: Command) => unknown}} actions
 */
export function drawPortraitButtons({ id: actor, image }, { choose, send }) {
  const remove = () => send({ do: "edit", actor, set: { image: null } });
  return html(
    "div",
    { class: "row portrait-buttons", "data-key": `portrait of ${actor}` },
    button(image ? "Change portrait" : "Add a portrait", () => choose(actor), { class: "small" }),
    image && button("Remove portrait", remove, { class: "small quiet" }),
  );
}
