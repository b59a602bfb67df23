/**
 * @import { CampaignStream } from "./net/campaign.js"
 * @import { Catalogue } from "./protocol.js"
 */
import { followFights } from "./campaign/follower.js";
import { CampaignPage } from "./campaign/page.js";
import { Receipts } from "./evidence/receipts.js";
import { CAMPAIGN, tableAddress } from "./net/campaign.js";
import { noteVisit } from "./net/visits.js";
import { arrive, showClosed } from "./play/arrival.js";
import { IS_OVERLAY, leaveForSpectatorsOverlay } from "./play/overlay-link.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function openCampaign() {
  /** @type {[CampaignStream, Catalogue]} */
  const [campaign, catalogue] = await arrive(page, CAMPAIGN);
  if (IS_OVERLAY) return campaign.role === "spectator" ? waitOnAir(campaign) : leaveForSpectatorsOverlay(campaign);
  const { id, holder: seat, view } = campaign;
  noteVisit({ fight: id, seat, name: view.name, campaign: id });
  new Receipts(id).title = view.name;
  const shown = new CampaignPage(campaign, catalogue);
  page.replaceChildren(shown.element);
  // A newcomer picks his character first. Once a fight begins before his eyes, he can do that at its table.
  const wantsToStay = () => campaign.view.current === view.current && shown.isPicking;
  followFights(campaign, (address) => location.assign(address), wantsToStay);
}

/**
 * An overlay shows nothing until there is a fight.
 * @param {CampaignStream} campaign
 */
function waitOnAir(campaign) {
  document.documentElement.classList.add("overlay");
  page.replaceChildren();
  const follow = () => campaign.view.current && location.replace(tableAddress(campaign, campaign.view.current));
  campaign.watch(follow);
  follow();
}

openCampaign().catch((reason) => showClosed(page, CAMPAIGN, reason));
