/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Display } from "./display.js"
 */
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * Whatever makes the table other than live and sound.
 * @param {FightStream} fight
 * @param {Display} display
 */
export function drawBanners(fight, display) {
  const lost = fight.connection.state === "lost";
  return [
    lost &&
      banner(
        "lost",
        "The connection is lost. Reconnecting… Any move that you make will be sent when it is back.",
      ),
    !lost &&
      fight.storeAway &&
      banner("away", "The server cannot reach its store. The fight is safe, and will go on by itself."),
    fight.brokenReceipt &&
      banner(
        "receipt",
        "This fight's history has changed: something that this browser saw is no longer in it. Ask the host whether a backup was restored.",
        button("Dismiss", () => fight.dismissBrokenReceipt(), { class: "small" }),
      ),
    display.override?.label &&
      banner(
        "override",
        display.override.label,
        button("Back to the live table", () => display.showLive(), { class: "small" }),
      ),
  ];
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {Element} [action]
 */
function banner(kind, text, action) {
  return html("div", { class: `banner ${kind}`, "data-key": kind }, html("p", {}, text), action);
}
