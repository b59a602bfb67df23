/**
 * A campaign's part of a stream, and the addresses that lead between it and its fights.
 *
 * @import { Combatant, Declared, Receipt, View } from "../protocol.js"
 * @import { Aggregate, Stream } from "./stream.js"
 * @typedef {Stream<CampaignView>} CampaignStream
 * @typedef {{fights: number, won: number, lost: number, drawn?: number, downed: number, wounds: number}} CharacterRecord
 * @typedef {Combatant & {full_uses: Record<string, number>, away: boolean, record: CharacterRecord}} Character
 * @typedef {{name: string, rules: string, status: "prepared" | "beginning", trouble?: string}} PreparedFight
 * @typedef {{
 *   number: number, name: string, rules: string, status: "playing" | "finished" | "abandoned", began: number,
 *   party: string[], ended?: number, rounds?: number, victor?: string | null, counts?: boolean, head?: Receipt,
 *   declared?: Declared,
 * }} BegunFight
 *
 * @typedef {object} CampaignView
 * @property {string} name
 * @property {View["seats"]} seats
 * @property {View["side_links"]} [side_links]
 * @property {View["colours"]} [colours]
 * @property {Record<string, Character>} party
 * @property {string | null} current
 * @property {Record<string, BegunFight>} fights
 * @property {Record<string, Record<string, unknown>>} house_rules
 * @property {Record<string, PreparedFight>} [prepared] The GM's alone.
 * @property {Record<string, number>} [bestiaries] The GM's alone.
 */
import { readStored } from "./storage.js";

/** What an address says of one page alone. The rest, such as `overlay`, is handed on to the next. */
const OWN_PARAMETERS = ["seat", "campaign", "follow", "at"];

/** @type {Aggregate<CampaignView>} */
export const CAMPAIGN = {
  kind: "campaign",
  // It grows for years, and no page shows more than its end.
  skipsHistory: true,
  forHistory: (update) => update,
  changesHistory: () => false,
};

/**
 * The campaign's page, from there or from a table.
 * @param {CampaignStream} campaign
 */
export function campaignAddress(campaign) {
  return addressOf(campaign, `../c/${campaign.id}`, {});
}

/**
 * One of its tables. That of the fight under way goes on to the next fight by itself.
 * @param {CampaignStream} campaign
 * @param {string} fight
 */
export function tableAddress(campaign, fight) {
  const own = { campaign: campaign.id, ...(fight === campaign.view.current ? { follow: "" } : {}) };
  return addressOf(campaign, `../f/${fight}`, own);
}

/**
 * @param {CampaignStream} campaign
 * @param {string} path
 * @param {Record<string, string>} parameters
 */
function addressOf({ id, holder, token }, path, parameters) {
  const handedOn = [...new URLSearchParams(location.search)].filter(([name]) => !OWN_PARAMETERS.includes(name));
  const query = new URLSearchParams([...handedOn, ...Object.entries({ ...parameters, seat: holder })]);
  return `${path}?${query}${readStored(`${id}/seat/${holder}`) === token ? "" : `#${token}`}`;
}
