/**
 * @import { Session } from "../net/stream.js"
 * @import { Command } from "../protocol.js"
 * @import { Hand } from "./move-picker.js"
 */
import { dropdown } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {string} line
 * @param {string} to A seat, or nothing for everyone.
 * @returns {Command}
 */
function commandOf(line, to) {
  const [, secret, dice] = /^\/(s?)r(?:oll)?(?:\s+|$)(.*)$/i.exec(line) ?? [];
  if (dice !== undefined) return { do: "roll", dice: dice || "1d20", secret: Boolean(secret || to) };
  return { do: "say", text: line, to: to || undefined };
}

/**
 * The line for talk, whispers and free rolls.
 * @param {Session} session
 * @param {Hand} hand
 */
export function makeChat(session, hand) {
  let to = "";
  const audience = html("div");
  const input = html("input", {
    "aria-label": "Chat",
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
  });

  const draw = () => {
    /** @type {[string, string][]} */
    const seats = Object.entries(session.view.seats).map(([seat, { name }]) => [seat, name]);
    seats.unshift(["gm", session.role === "gm" ? "Only me" : "GM"]);
    const others = seats.filter(([seat]) => seat === "gm" || seat !== session.seat);
    if (!others.some(([seat]) => seat === to)) to = "";
    const choose = (/** @type {string} */ seat) => {
      to = seat;
      draw();
    };
    input.placeholder = to ? "Whisper, or /r in secret" : "Chat, or /r 2d6+1";
    render(audience, dropdown("Speak to", [["", "All"], ...others], to, choose));
  };

  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    input.value = "";
    if (!(await hand.play(commandOf(line, to)))) input.value ||= line;
  };

  session.watch(draw);
  draw();
  const send = html("button", { class: "square quiet", "aria-label": "Send" }, icon("send"));
  return html("form", { class: "chat", onsubmit }, audience, input, send);
}
