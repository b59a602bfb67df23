/**
 * @import { CampaignStream, CampaignView } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 */

/**
 * The party and its players as a fight that never starts. A campaign takes a fight's commands for seats, links,
 * sheets and pictures, so through this a table's dialogs for those serve it too. It has only what they read.
 * @param {CampaignStream} campaign
 */
export function partyTable(campaign) {
  /** @type {WeakMap<CampaignView, Partial<View>>} */
  const views = new WeakMap();
  const { id, kind, role, seat } = campaign;
  /** @type {Partial<FightStream>} */
  const table = {
    id,
    kind,
    role,
    seat,
    command: (...given) => campaign.command(...given),
    request: (...given) => campaign.request(...given),
    watch: (watcher) => campaign.watch(watcher),
    get token() {
      return campaign.token;
    },
    get presence() {
      return campaign.presence;
    },
    get view() {
      if (!views.has(campaign.view)) views.set(campaign.view, viewOf(campaign));
      return /** @type {View} */ (views.get(campaign.view));
    },
  };
  return /** @type {FightStream} */ (table);
}

/**
 * @param {CampaignStream} campaign
 * @returns {Partial<View>}
 */
function viewOf({ id, view: { name, seats, party, side_links, colours } }) {
  const sides = [...new Set(Object.values(party).map(({ side }) => side))];
  return { name, seats, side_links, colours, combatants: party, sides, campaign: id, status: "setup", round: 0 };
}
