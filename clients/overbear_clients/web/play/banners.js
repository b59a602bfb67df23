/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Stream } from "../net/stream.js"
 * @import { Display } from "./display.js"
 */
import { button } from "../ui/controls.js";
import { setDialogNotice } from "../ui/dialog-notice.js";
import { html } from "../ui/dom.js";

/**
 * Whatever makes the table other than live and sound.
 * @param {FightStream} fight
 * @param {Display} display
 */
export function drawBanners(fight, display) {
  return [
    drawConnectionBanner(fight),
    display.override?.label &&
      banner(
        "override",
        display.override.label,
        button("Back to the live table", () => display.showLive(), { class: "small" }),
      ),
  ];
}

/** @param {Stream<any>} stream */
export function drawConnectionBanner({ connection, storeAway, kind }) {
  if (connection.state === "lost") return banner("lost", connection.obstacle.cause ?? "The connection is lost. Reconnecting…");
  return storeAway && banner("away", `The server cannot reach its store. The ${kind} is safe, and will go on by itself.`);
}

/**
 * A dialog hides the banners, so it must say for itself why its report or its button is waiting.
 * @param {Stream<any>} stream
 */
export function explainWaitInDialogs({ connection, storeAway }) {
  const cause =
    connection.state === "lost" ? "The server is not answering." : storeAway && "The server cannot reach its store.";
  setDialogNotice(cause ? `${cause} Whatever needs it will go on by itself when it is back.` : "");
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {Element} [action]
 */
function banner(kind, text, action) {
  return html("div", { class: `banner ${kind}`, "data-key": kind }, html("p", {}, text), action);
}
