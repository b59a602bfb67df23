/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Uploads } from "../play/uploads.js"
 * @import { Catalogue } from "../protocol.js"
 * @typedef {ReturnType<typeof dialogsOf>} CampaignDialogs
 */
import { openCommentatorLink } from "../gm/commentator.js";
import { openInvitation } from "../gm/invitation.js";
import { openOwnLink } from "../gm/own-link.js";
import { openSideLinks } from "../gm/side-links.js";
import { openSeat } from "../play/seat.js";
import { AddParty } from "./add-party.js";
import { openBestiaries } from "./bestiaries.js";
import { openCharacter } from "./character.js";
import { openCharacterForm } from "./character-form.js";
import { openHouseRules } from "./house-rules.js";
import { openPrepare } from "./prepare.js";
import { openRest } from "./rest.js";
import { openCampaignSeats } from "./seats.js";
import { openSecondDevice } from "./second-device.js";

/**
 * Opens each of the page's dialogs, so that a panel need not hold what the dialog needs.
 * @param {CampaignStream} campaign
 * @param {FightStream} table The party's.
 * @param {Catalogue} catalogue
 * @param {{send: Send, uploads: Uploads}} actions
 */
export function dialogsOf(campaign, table, { rules: ruleSets }, { send, uploads }) {
  const adding = new AddParty(campaign, table, ruleSets);
  const edit = (/** @type {string} */ id) => openCharacterForm(campaign, ruleSets, id);
  return {
    addParty: (/** @type {File | string | undefined} */ dropped = undefined) => adding.open(dropped),
    character: (/** @type {string} */ id) => openCharacter(table, ruleSets, id, { send, uploads }),
    edit,
    portrait: uploads.choosePortrait,
    rest: () => openRest(campaign),
    prepare: () => openPrepare(campaign, ruleSets),
    houseRules: () => openHouseRules(campaign, ruleSets),
    bestiaries: () => openBestiaries(campaign, table, send),
    invitation: () => openInvitation(table, send),
    seats: () => openCampaignSeats(table),
    sideLinks: () => openSideLinks(table),
    commentator: () => openCommentatorLink(table),
    ownSeat: () => openSeat(table, { send, select: () => {} }),
    secondDevice: () => openSecondDevice(table),
    ownLink: (/** @type {() => void} */ changed) => openOwnLink(table, changed),
  };
}
