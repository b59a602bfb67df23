/**
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { MenuItem } from "../play/menu.js"
 * @import { CampaignDialogs } from "./dialogs.js"
 * @import { DiscordChannel } from "./discord.js"
 */
import { auditAddress } from "../evidence/address.js";
import { drawLink } from "../gm/links.js";
import { forgetVisits } from "../net/visits.js";
import { download } from "../play/exports.js";
import { itemsUnder } from "../play/menu.js";
import { drawCampaignDice } from "../report/players.js";
import { hint, labelled } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";

/**
 * @param {CampaignStream} campaign
 * @param {CampaignDialogs} dialogs
 * @param {DiscordChannel | null} discord The GM's.
 * @returns {MenuItem[]}
 */
export function campaignMenu(campaign, dialogs, discord) {
  const [isGm, isPlayer] = [campaign.role === "gm", campaign.role === "player"];
  const [item, record, file] = [itemsUnder("Campaign"), itemsUnder("Look back"), itemsUnder("Export")];
  const teams = new Set(Object.values(campaign.view.party).map(({ side }) => side));
  return [
    item("Your seat", dialogs.ownSeat, isPlayer),
    item("Add another device", dialogs.secondDevice, isPlayer),
    item("Players", dialogs.seats, isGm),
    item("Players against players", dialogs.sideLinks, isGm && (teams.size > 1 || "side_links" in campaign.view)),
    item("Link for a commentator", dialogs.commentator, isGm),
    item("House rules", dialogs.houseRules, isGm),
    item("Bestiaries", dialogs.bestiaries, isGm),
    item("Post to Discord", () => discord?.open(), isGm),
    item("Rename", () => openRename(campaign), isGm),
    item("Abandon the fight under way", () => openAbandon(campaign), isGm && campaign.view.current !== null),
    item("Delete the campaign", () => openDelete(campaign), isGm),
    record("Dice by player", () => openDialog("Dice by player", drawCampaignDice(campaign), { wide: true })),
    record("Receipt", () => openReceipt(campaign)),
    record("Check every fight", () => open(auditAddress(campaign), "_blank", "noopener")),
    file("Export, safe to share (.jsonl)", () => download(campaign, "jsonl", false)),
    file("Export with your secrets, to import (.jsonl)", () => download(campaign, "jsonl", true), isGm),
  ];
}

/** @param {CampaignStream} campaign */
function openReceipt({ seq, hash }) {
  openDialog("The campaign's receipt", [
    html("p", {}, "It pins the party and every finished fight as they are now. Post it where your group talks."),
    drawLink("The receipt", `${seq}:${hash}`),
    hint([
      "If a fight is later dropped or rewritten, the audit page and ",
      html("code", {}, "overbear audit --receipt"),
      " show it. This browser keeps its own receipts too.",
    ]),
  ]);
}

/** @param {CampaignStream} campaign */
function openRename(campaign) {
  const name = html("input", { required: true, dir: "auto", autocomplete: "off", value: campaign.view.name });
  const rename = () => campaign.command({ do: "configure", name: name.value.trim() });
  openForm("Rename the campaign", labelled("Name", name), "Save", rename);
}

/** @param {CampaignStream} campaign */
function openAbandon(campaign) {
  const { current: fight } = campaign.view;
  const about = "The party comes home as it left, and the fight gets no result. To keep its wounds, finish it at its table.";
  const abandon = () => campaign.command({ do: "abandon", fight });
  openForm("Abandon the fight?", html("p", {}, about), "Abandon it", abandon, { danger: true });
}

/** @param {CampaignStream} campaign */
function openDelete(campaign) {
  const warning =
    " and all its fights will be closed to everyone. The host can bring them back for a week, and then they are gone for good.";
  const remove = async () => {
    await campaign.request("delete");
    forgetVisits(campaign.id);
    location.assign("../");
  };
  const about = html("p", {}, html("b", {}, isolated(campaign.view.name)), warning);
  openForm("Delete the campaign?", about, "Delete it", remove, { danger: true });
}
