/**
 * The audit page. It checks a dropped file, a copy that this browser has kept, or with `?fight=ID` or `?campaign=ID`
 * that one as this browser's seat may see it.
 *
 * @import { Copy } from "../evidence/copies.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Evidence } from "./evidence.js"
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {() => Promise<string>} read
 * @property {string} [live] The fight or campaign, if the log comes from its server.
 * @property {string} [note]
 */
import { isLog, keepCopy, keptCopies } from "../evidence/copies.js";
import { keptEvidence } from "../evidence/kept.js";
import { Receipts } from "../evidence/receipts.js";
import { dateOf } from "../evidence/words.js";
import { fetchWithToken } from "../net/http.js";
import { Keyring } from "../net/keyring.js";
import { html, isolated } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { isCampaignLog } from "./campaign-file.js";
import { drawCampaignFindings } from "./campaign-findings.js";
import { verifyCampaign } from "./campaign-verify.js";
import { Exhibits } from "./exhibits.js";
import { drawFindings, drawHeadline } from "./findings.js";
import { drawDisputes, drawHeldAgainst } from "./held-against.js";
import { readText } from "./reading.js";
import { drawShelf, isCampaign, titleOf } from "./shelf.js";
import { verify } from "./verify.js";

const findings = /** @type {HTMLElement} */ (document.getElementById("findings"));
const shelf = /** @type {HTMLElement} */ (document.getElementById("shelf"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const query = new URLSearchParams(location.search);
const exhibits = new Exhibits(() => current && check(current));

/** @type {Source | null} */
let current = null;

/** The server gave no log. */
class NotGiven extends Error {}

/** @param {Source} chosen */
async function check(chosen) {
  const source = (current = { ...chosen });
  const show = (/** @type {Child} */ content) =>
    source === current &&
    findings.replaceChildren(
      html("p", { class: "eyebrow" }, isolated(source.name)),
      html("div", { class: "stack" }, source.note && html("p", { class: "caution" }, source.note), content),
    );
  const bar = html("progress", { "aria-label": "Checking" });
  show(bar);
  try {
    show(await audit(source, bar));
  } catch (error) {
    const [copy] = error instanceof NotGiven && source.live ? await keptCopies(source.live) : [];
    if (copy && source === current) return checkCopy(copy, `The server gives no log. ${reasonOf(error)}`);
    show(drawHeadline(false, "This cannot be checked", reasonOf(error)));
  }
  if (source === current) findings.scrollIntoView({ block: "start" });
}

/**
 * @param {Source} source
 * @param {HTMLProgressElement} bar
 */
async function audit({ read, live }, bar) {
  const { receipts, evidence: given, origin } = await exhibits.read();
  // Taken before the fetch, or a table in another tab could move it past the log's end.
  /** @type {Evidence[]} */
  const kept = live ? [await keptEvidence(live)] : [];
  const recall = async (/** @type {string[]} */ ids) => {
    const unread = ids.filter((id) => !kept.some(({ fight }) => fight === id));
    kept.push(...(await Promise.all(unread.map(keptEvidence))));
    return kept.filter(({ fight }) => ids.includes(fight));
  };
  const onProgress = (/** @type {number} */ value, /** @type {number} */ max) => Object.assign(bar, { max, value });
  const text = await read();
  let drawn;
  if (!isCampaignLog(text)) {
    const evidence = async (/** @type {string[]} */ ids) => [...(await recall([...ids, live ?? []].flat())), ...given];
    const verdict = await verify(text, { receipts, origin, isCurrent: live !== undefined, evidence, onProgress });
    drawn = drawFindings(verdict, drawHeldAgainst([...kept, ...given]));
  } else if (origin === undefined) {
    const verdict = await verifyCampaign(text, { receipts, evidence: given, recall, current: live, onProgress });
    drawn = drawCampaignFindings(verdict, drawHeldAgainst([...kept, ...given]));
  } else {
    throw new Error("An origin's log is for one fight, and this is a whole campaign. Remove it below.");
  }
  const disputes = kept.flatMap(({ fight }) => new Receipts(fight).disputes);
  const [headline, ...parts] = drawn;
  // A file that stops short of what was contradicted is sound, so the disputes stand right beside that word.
  return [headline, ...drawDisputes(disputes), ...parts];
}

/** @param {File | undefined} file */
async function checkFile(file) {
  if (!file) return;
  const opening = await file.slice(0, 40).text().catch(() => "");
  if (!/^\s*{\s*"evidence"/.test(opening)) return check({ name: file.name, read: () => readText(file) });
  const transfer = new DataTransfer();
  transfer.items.add(file);
  exhibits.evidence.files = transfer.files;
  exhibits.evidence.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {Copy} copy
 * @param {string} [note]
 */
function checkCopy({ fight, time, log }, note) {
  const name = `${titleOf(new Receipts(fight))}: this browser's copy of ${dateOf(time)}`;
  check({ name, read: () => log.text(), note });
}

/** @param {string} fight Or a campaign. */
async function fetchLog(fight) {
  const noun = isCampaign(fight) ? "campaign" : "fight";
  const [token] = new Keyring(fight).candidates();
  if (!token) throw new NotGiven(`This browser has no seat at that ${noun}. Open the ${noun}'s link first.`);
  const path = `${noun[0]}/${encodeURIComponent(fight)}/export.jsonl?pictures=no`;
  const log = await fetchWithToken(path, token, "It is not answering.").catch((error) => {
    throw new NotGiven(reasonOf(error));
  });
  const text = await log.text();
  const seat = query.get("seat");
  if (seat && isLog(text) && new Receipts(fight).latest) keepCopy(fight, seat, text).finally(showShelf);
  return text;
}

async function showShelf() {
  shelf.replaceChildren(...(await drawShelf({ check: checkCopy, changed: showShelf })));
}

picker.addEventListener("change", () => {
  checkFile(picker.files?.[0]);
  picker.value = "";
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (event.target === exhibits.evidence || event.target === exhibits.origin) return;
  event.preventDefault();
  checkFile(event.dataTransfer?.files[0]);
});

document.getElementById("exhibits")?.append(exhibits.element);
exhibits.receipt.value = query.get("receipt") ?? "";
showShelf();
for (const noun of ["fight", "campaign"]) {
  const live = query.get(noun);
  if (live) check({ name: `The ${noun} as the server has it now`, live, read: () => fetchLog(live) });
}
