/** @import { View } from "../protocol.js" */
import { recentVisits } from "../net/visits.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Where a fork came from, with the way back to that moment for a browser that has a seat there.
 * @param {View} view
 */
export function drawOrigin({ origin }) {
  if (!origin) return null;
  const visit = recentVisits().find(({ fight }) => fight === origin.fight);
  const href = visit && `${visit.fight}?${new URLSearchParams({ seat: visit.seat, at: `${origin.seq}` })}`;
  const source = visit ? html("a", { href }, isolated(visit.name)) : "another fight";
  return html("p", { class: "origin soft" }, "Forked from ", source);
}
