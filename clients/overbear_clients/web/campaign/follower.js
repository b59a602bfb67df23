/**
 * Takes a page to each fight as it begins. A tab goes to a fight once, so whoever comes back from it may stay.
 *
 * @import { CampaignStream } from "../net/campaign.js"
 */
import { tableAddress } from "../net/campaign.js";
import { readInTab, writeInTab } from "../net/storage.js";
import { html, isolated } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedInto = new Set();
addEventListener("input", ({ target }) => {
  const isText = target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
  if (isText) typedInto.add(target);
});

/**
 * @param {CampaignStream} campaign
 * @param {(address: string) => void} go
 * @param {() => boolean} wantsToStay Beyond what holds any page: an open dialog, or text that has not been sent.
 */
export function followFights(campaign, go, wantsToStay) {
  let offered = "";
  const follow = () => {
    const { current, fights } = campaign.view;
    if (!current || hasFollowed(campaign, current) || wantsToStay()) return;
    if (!isBusy()) {
      noteFollowed(campaign, current);
      go(tableAddress(campaign, current));
    } else if (offered !== current) {
      offered = current;
      // The page's own banner may be behind a dialog.
      toast([html("b", {}, isolated(fights[current].name)), " has begun. Finish here, and then join it."]);
    }
  };
  campaign.watch(follow);
  // It does not bubble.
  addEventListener("close", () => setTimeout(follow), true);
  follow();
}

/**
 * @param {CampaignStream} campaign
 * @param {string} fight
 */
export function hasFollowed({ id, holder }, fight) {
  return readInTab(`${id}/followed/${holder}/${fight}`) === "yes";
}

/**
 * @param {{id: string, holder: string}} campaign
 * @param {string} fight
 */
export function noteFollowed({ id, holder }, fight) {
  writeInTab(`${id}/followed/${holder}/${fight}`, "yes");
}

function isBusy() {
  const hasText = [...typedInto].some((box) => box.isConnected && box.value.trim());
  return hasText || document.querySelector("dialog[open]") !== null;
}
