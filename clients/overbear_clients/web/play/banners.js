/** @import { Table } from "./table.js" */
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * Whatever makes the table other than live and sound.
 * @param {Table} table
 */
export function drawBanners(table) {
  const { session, past } = table;
  const dismiss = () => {
    session.brokenReceipt = null;
    table.draw();
  };
  const lost = session.connection.state === "lost";
  return [
    lost &&
      banner(
        "lost",
        "The connection is lost. Reconnecting… Any move that you make will be sent when it is back.",
      ),
    !lost &&
      session.storeAway &&
      banner("away", "The server cannot reach its store. The fight is safe, and will go on by itself."),
    session.brokenReceipt &&
      banner(
        "receipt",
        "This fight's history has changed: something that this browser saw is no longer in it. Ask the host whether a backup was restored.",
        button("Dismiss", dismiss, { class: "small" }),
      ),
    past?.label &&
      banner(
        "past",
        past.label,
        button("Back to the live table", () => table.showLive(), { class: "small" }),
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
