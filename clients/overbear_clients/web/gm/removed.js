/**
 * @import { Send } from "../play/command-sender.js"
 * @import { View } from "../protocol.js"
 */
import { button } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Those whom the GM has removed: the latest in sight, and the others folded.
 * @param {View} view
 * @param {Send} send
 */
export function drawRemoved({ removed }, send) {
  const [latest, ...earlier] = removed.map(({ id, name }) =>
    button(html("span", {}, "Bring back ", isolated(name)), () => send({ do: "bring_back", actor: id }), {
      class: "small",
      "data-key": id,
    }),
  );
  if (!latest) return null;
  const folded = html(
    "details",
    {},
    html("summary", {}, `${earlier.length} removed earlier`),
    html("div", { class: "row" }, earlier),
  );
  return html("div", { class: "removed", "data-key": "removed" }, latest, earlier.length > 0 && folded);
}
