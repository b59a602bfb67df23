/** @import { View } from "../protocol.js" */
import { recentVisits } from "../net/visits.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Says that a fight is a fork or an import.
 * @param {View} view
 * @param {boolean} [isLinked] A browser that has a seat in a fork's origin is shown the way back to that moment.
 */
export function drawOrigin({ origin, imported }, isLinked = false) {
  if (!origin) return imported ? html("p", { class: "origin soft" }, "Imported from a log") : null;
  const visit = isLinked && recentVisits().find(({ fight }) => fight === origin.fight);
  const href = visit && `${visit.fight}?${new URLSearchParams({ seat: visit.seat, at: `${origin.seq}` })}`;
  const source = visit ? html("a", { href }, isolated(visit.name)) : "another fight";
  return html("p", { class: "origin soft" }, imported ? "Imported. " : "", "Forked from ", source);
}
