import { Copier } from "./evidence/copier.js";
import { forgetOldestEvidence } from "./evidence/kept.js";
import { Receipts } from "./evidence/receipts.js";
import { FIGHT } from "./net/fight.js";
import { noteVisit } from "./net/visits.js";
import { arrive, showClosed } from "./play/arrival.js";
import { IS_OVERLAY, leaveForSpectatorsOverlay } from "./play/overlay-link.js";
import { Table } from "./play/table.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function openTable() {
  const [fight, catalogue] = await arrive(page, FIGHT);
  if (IS_OVERLAY && fight.role !== "spectator") return leaveForSpectatorsOverlay(fight);
  noteVisit({ fight: fight.id, seat: fight.holder, name: fight.view.name, campaign: fight.view.campaign });
  const table = new Table(fight, catalogue.rules.find(({ name }) => name === fight.view.rules) ?? null);
  document.documentElement.classList.toggle("overlay", IS_OVERLAY);
  page.replaceChildren(table.element);
  table.begin();
  new Receipts(fight.id).title = fight.view.name;
  forgetOldestEvidence();
  // A crowd of spectators would load the server. Each gets his copy when he checks the dice.
  if (fight.role !== "spectator" && fight.role !== "commentator") new Copier(fight).begin();
}

openTable().catch((reason) => showClosed(page, FIGHT, reason));
