/**
 * @import { Command, View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 */
import { dropdown, textbox } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { Drafts, sendDraft } from "../ui/drafts.js";
import { icon } from "../ui/icons.js";

/** The line for talk, whispers and free rolls. */
export class Chat {
  element = html("form", { class: "chat", onsubmit: (event) => this.#submit(event) });
  #drafts = new Drafts(() => this.#draw());
  #line = this.#drafts.draft("line", "");
  /** A seat, or nothing for everyone. */
  #to = this.#drafts.draft("to", "");
  /** @type {View["seats"]} */
  #seats = {};
  #seat;
  #send;

  /**
   * @param {string | null} seat The reader's.
   * @param {Send} send
   */
  constructor(seat, send) {
    this.#seat = seat;
    this.#send = send;
  }

  /** @param {View["seats"]} seats */
  show(seats) {
    if (seats === this.#seats) return;
    this.#seats = seats;
    this.#draw();
  }

  #draw() {
    const to = this.#to.get();
    const players = Object.entries(this.#seats).filter(([seat]) => seat !== this.#seat);
    /** @type {(readonly [string, string])[]} */
    const listeners = [
      ["", "All"],
      ["gm", this.#seat === "gm" ? "Only me" : "GM"],
      ...players.map(([seat, { name }]) => /** @type {const} */ ([seat, name])),
    ];
    // Falling back to All would give a whisper to everyone.
    if (!listeners.some(([seat]) => seat === to)) listeners.push([to, "Gone"]);
    render(
      this.element,
      html("div", {}, dropdown("Speak to", listeners, to, this.#to.set)),
      textbox(this.#line, {
        "aria-label": "Chat",
        placeholder: to ? "Whisper, or /r in secret" : "Chat, or /r 2d6+1",
        autocomplete: "off",
        enterkeyhint: "send",
        dir: "auto",
      }),
      html("button", { class: "square quiet", "aria-label": "Send" }, icon("send")),
    );
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    sendDraft(this.#line, (line) => this.#send(commandOf(line, this.#to.get())));
  }
}

/**
 * @param {string} line
 * @param {string} to
 * @returns {Command}
 */
function commandOf(line, to) {
  const [, secret, dice] = /^\/(s?)r(?:oll)?(?:\s+|$)(.*)$/i.exec(line) ?? [];
  if (dice !== undefined) return { do: "roll", dice: dice || "1d20", secret: Boolean(secret || to) };
  return { do: "say", text: line, to: to || undefined };
}
