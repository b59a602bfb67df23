/**
 * The fights of which this browser has kept evidence.
 *
 * @import { Copy } from "../evidence/copies.js"
 * @import { Receipts } from "../evidence/receipts.js"
 * @typedef {{check: (copy: Copy) => void, changed: () => void}} ShelfActions
 */
import { keptCopies } from "../evidence/copies.js";
import { forgetEvidence, keptEvidence } from "../evidence/kept.js";
import { everyFightsReceipts } from "../evidence/receipts.js";
import { dateOf } from "../evidence/words.js";
import { readStored } from "../net/storage.js";
import { recentVisits } from "../net/visits.js";
import { button, hint, tag } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { drawDisputes } from "./held-against.js";
import { counted } from "./wording.js";

/** @type {Record<string, string>} */
const OWNERS = {
  gm: "The GM's copy, with its secrets",
  referee: "The referee's copy",
  spectator: "A spectator's copy",
};

/** @param {ShelfActions} actions */
export async function drawShelf(actions) {
  const fights = await Promise.all(everyFightsReceipts().map((receipts) => drawFight(receipts, actions)));
  if (fights.length === 0) return [];
  return [
    html("h2", {}, "Kept in this browser"),
    hint("It stays when a fight is deleted, and goes if this site's data is cleared. In a dispute, save it as files."),
    html("ul", { class: "shelf" }, fights),
  ];
}

/** @param {Receipts} receipts */
export function titleOf({ title, fight }) {
  return title ?? recentVisits().find((visit) => visit.fight === fight)?.name ?? (isCampaign(fight) ? "A campaign" : "A fight");
}

/**
 * A campaign's id is longer than a fight's.
 * @param {string} id
 */
export function isCampaign(id) {
  return id.length === 20;
}

/**
 * @param {Receipts} receipts
 * @param {ShelfActions} actions
 */
async function drawFight(receipts, { check, changed }) {
  const [{ fight, latest, disputes }, title] = [receipts, titleOf(receipts)];
  const [copies, evidence] = await Promise.all([keptCopies(fight), keptEvidence(fight)]);
  const answers = counted(evidence.answers.length, "answer");
  const held = `${counted(evidence.receipts.length, "receipt")} and ${answers} as a witness`;
  const saveEvidence = async () =>
    saveFile(`${fileStem(title)}-evidence.json`, `${JSON.stringify(await keptEvidence(fight))}\n`);
  const forget = () => {
    const lost = `its ${held}${copies.length > 0 ? `, and ${counted(copies.length, "copy", "copies")} of the log` : ""}`;
    const content = [
      html("p", {}, `This browser will forget ${lost}. Nobody can give them back. Your seat and the fight stay.`),
      disputes.length > 0 && html("p", { class: "problem" }, "They are your proof that the server contradicted itself."),
    ];
    openForm("Forget this evidence?", content, "Forget it", () => forgetEvidence(fight).then(changed), { danger: true });
  };
  const seat = readStored(`${fight}/last`);
  return html(
    "li",
    { class: "stack", "aria-label": title },
    html("h3", {}, isolated(title), " ", disputes.length > 0 && tag("disputed")),
    drawDisputes(disputes),
    html("p", {}, `${held}.`, latest?.time ? ` The latest is of ${dateOf(latest.time)}.` : ""),
    html(
      "div",
      { class: "row" },
      seat && button("Check the server's log", () => checkLive(fight, seat), { class: "small" }),
      button("Save the evidence", saveEvidence, { class: "small" }),
      button("Forget…", forget, { class: "small quiet" }),
    ),
    copies.map((copy) => drawCopy(copy, title, check)),
  );
}

/**
 * @param {string} fight
 * @param {string} seat
 */
function checkLive(fight, seat) {
  location.assign(`?${new URLSearchParams({ [isCampaign(fight) ? "campaign" : "fight"]: fight, seat })}`);
}

/**
 * @param {Copy} copy
 * @param {string} title
 * @param {ShelfActions["check"]} check
 */
function drawCopy(copy, title, check) {
  const { seat, commits, time, log } = copy;
  const name = `${fileStem(title)}-${commits}${seat === "spectator" ? "" : "-secrets"}.jsonl`;
  return html(
    "div",
    { class: "row kept-copy" },
    html("p", {}, `${OWNERS[seat] ?? "Your copy"}: ${counted(commits, "commit")}, as of ${dateOf(time)}.`),
    button("Check this copy", () => check(copy), { class: "small" }),
    button("Save the log", () => saveFile(name, log), { class: "small" }),
  );
}
