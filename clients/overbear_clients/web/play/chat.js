/**
 * @import { View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 */
import { readInTab, writeInTab } from "../net/storage.js";
import { parseJson } from "../protocol.js";
import { dropdown, textbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { classes, html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { icon } from "../ui/icons.js";
import { reasonOf, toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";
import { CHAT_COMMANDS, readChat, TO_SIDE } from "./chat-commands.js";

/** The line for talk, whispers and free rolls. Only the reader ever turns a whisper back into open talk. */
export class Chat {
  element = html("form", { onsubmit: (event) => this.#submit(event) });
  #drafts = new Drafts(() => this.#draw());
  #line = this.#drafts.draft("line", "");
  /** A seat or a side, or nothing for everyone. */
  #to = this.#drafts.draft("to", "");
  /** @type {View["seats"]} */
  #seats = {};
  /** @type {Record<string, string>} Those who have left stay, lest a whisper to Jo Marsh be read as one to Jo. */
  #names = { gm: "GM" };
  /** @type {View["side_links"]} */
  #sideLinks;
  #seat;
  #send;
  #key;

  /**
   * @param {{id: string, seat: string | null}} fight
   * @param {Send} send
   */
  constructor({ id, seat }, send) {
    this.#seat = seat;
    this.#send = send;
    this.#key = `${id}/chat/${seat}`;
    const { line = "", to = "", names = this.#names } = parseJson(readInTab(this.#key) ?? "{}");
    this.#names = names;
    this.#to.set(to);
    this.#line.set(line);
  }

  /** @param {View} view */
  show({ seats, side_links: sideLinks }) {
    if (seats === this.#seats && sideLinks === this.#sideLinks) return;
    [this.#seats, this.#sideLinks] = [seats, sideLinks];
    const present = Object.entries(seats).map(([seat, { name }]) => [seat, name]);
    const isTaken = (/** @type {string} */ name) => present.some((entry) => entry[1] === name);
    const gone = Object.entries(this.#names).filter(([seat, name]) => seat === "gm" || !isTaken(name));
    this.#names = Object.fromEntries([...gone, ...present]);
    this.#draw();
  }

  #draw() {
    const to = this.#to.get();
    writeInTab(this.#key, JSON.stringify({ line: this.#line.get(), to, names: this.#names }));
    const players = Object.entries(this.#seats).filter(([seat]) => seat !== this.#seat);
    /** @type {(readonly [string, string])[]} */
    const listeners = [
      ["", "All"],
      ...this.#sidesToTalkTo(),
      ["gm", this.#seat === "gm" ? "Only me" : "GM"],
      ...players.map(([seat, { name }]) => /** @type {const} */ ([seat, name])),
    ];
    if (!listeners.some(([seat]) => seat === to)) listeners.push([to, "Gone"]);
    this.element.className = classes("chat", to && "whispering");
    render(
      this.element,
      this.#seat !== "commentator" && html("div", {}, dropdown("Speak to", listeners, to, this.#to.set)),
      textbox(this.#line, {
        "aria-label": "Chat",
        placeholder: this.#placeholder(to),
        autocomplete: "off",
        enterkeyhint: "send",
        dir: "auto",
      }),
      html("button", { class: "square quiet", "aria-label": "Send" }, icon("send")),
    );
  }

  get #ownSide() {
    return this.#seats[this.#seat ?? ""]?.side;
  }

  /** @returns {(readonly [string, string])[]} */
  #sidesToTalkTo() {
    if (this.#seat === "gm") return Object.keys(this.#sideLinks ?? {}).map((side) => [TO_SIDE + side, `Side: ${side}`]);
    return this.#ownSide ? [[TO_SIDE + this.#ownSide, "My side"]] : [];
  }

  /** @param {string} to */
  #placeholder(to) {
    if (this.#seat === "commentator") return "Speak to the spectators";
    if (to.startsWith(TO_SIDE)) return `To ${isolatedText(to.slice(TO_SIDE.length))} alone`;
    return to ? `Whisper to ${this.#nameOf(to)}` : "Chat, /r 2d6+1 or /help";
  }

  /** @param {string} seat */
  #nameOf(seat) {
    return isolatedText(this.#names[seat] ?? "That player");
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const [line, to] = [this.#line.get().trim(), this.#to.get()];
    const command = line && this.#read(line, to);
    if (!command) return;
    this.#line.set("");
    if (command === "help") return openHelp();
    if ((await this.#send(command)) || this.#line.get()) return;
    // A refused whisper comes back with its listener, though another was chosen while it waited.
    this.#to.set(to);
    this.#line.set(line);
  }

  /**
   * @param {string} line
   * @param {string} to
   */
  #read(line, to) {
    try {
      const command = readChat(line, to, this.#names, this.#ownSide);
      const listener = command === "help" ? undefined : command.to;
      if (typeof listener === "string" && listener !== "gm" && !this.#seats[listener])
        throw new Error(`${this.#nameOf(listener)} has left the table, so nothing was sent.`);
      return command;
    } catch (error) {
      toast(reasonOf(error));
      return null;
    }
  }
}

function openHelp() {
  const rows = CHAT_COMMANDS.flatMap(([typed, meaning]) => [
    html("dt", {}, html("code", {}, typed)),
    html("dd", {}, meaning),
  ]);
  openDialog("Chat commands", html("dl", { class: "chat-commands" }, rows));
}
