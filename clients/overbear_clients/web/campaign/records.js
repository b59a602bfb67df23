/** @import { CampaignView, CharacterRecord } from "../net/campaign.js" */
import { html, isolated } from "../ui/dom.js";

/** @type {[keyof CharacterRecord, string][]} */
const COLUMNS = [
  ["fights", "Fights"],
  ["won", "Won"],
  ["drawn", "Drawn"],
  ["lost", "Lost"],
  ["downed", "Downed"],
  ["wounds", "Wounds"],
];

/**
 * Each character's record over the fights that counted, best first. Null until there is one.
 * @param {CampaignView} view
 */
export function drawRecords({ party }) {
  const ranked = Object.values(party)
    .filter(({ record }) => record.fights > 0)
    .sort(({ record: one }, { record: other }) => other.won - one.won || (other.drawn ?? 0) - (one.drawn ?? 0) || one.lost - other.lost);
  if (ranked.length === 0) return null;
  const columns = COLUMNS.filter(([figure]) => ranked.some(({ record }) => figure in record));
  const head = html("tr", {}, ["Who", ...columns.map(([, label]) => label)].map((label) => html("th", { scope: "col" }, label)));
  const rows = ranked.map(({ name, record }) =>
    html("tr", {}, html("th", { scope: "row" }, isolated(name)), columns.map(([figure]) => html("td", {}, record[figure] ?? 0))),
  );
  return html("div", { class: "card records" }, html("table", {}, html("thead", {}, head), html("tbody", {}, rows)));
}
