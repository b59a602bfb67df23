/**
 * The audit page. It checks a dropped file, or with `?fight=ID` that fight as this browser's seat may see it.
 *
 * @import { Child } from "../ui/dom.js"
 * @import { Share } from "./lineage.js"
 * @import { Proof } from "./verdict.js"
 * @typedef {{name: string, isLive: boolean, read: () => Promise<string>}} Source
 */
import { Keyring } from "../net/keyring.js";
import { html, isolated } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { drawFindings, drawHeadline } from "./findings.js";
import { readText } from "./reading.js";
import { parseReceipt } from "./verdict.js";
import { verify } from "./verify.js";

const findings = /** @type {HTMLElement} */ (document.getElementById("findings"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const typedReceipt = /** @type {HTMLInputElement} */ (document.getElementById("receipt"));

/** @type {Source | null} */
let current = null;

/** @param {Source} chosen */
async function check(chosen) {
  const source = (current = { ...chosen });
  const show = (/** @type {Child} */ content) =>
    source === current &&
    findings.replaceChildren(
      html("p", { class: "eyebrow" }, isolated(source.name)),
      html("div", { class: "stack" }, content),
    );
  const bar = html("progress", { "aria-label": "Checking" });
  show(bar);
  try {
    const typed = typedReceipt.value.trim() ? [parseReceipt(typedReceipt.value)] : [];
    // Taken before the fetch, or a table in another tab could move it past the log's end.
    const live = source.isLive && fight ? new Keyring(fight).receipt : null;
    const verdict = await verify(await source.read(), {
      receipts: (lineage) => [...typed, ...(live ? [live] : lineage.flatMap(storedReceipts))],
      onProgress: (value, max) => Object.assign(bar, { max, value }),
    });
    show(drawFindings(verdict));
  } catch (error) {
    show(drawHeadline(false, "This cannot be checked", reasonOf(error)));
  }
  findings.scrollIntoView({ block: "nearest" });
}

/**
 * A file may simply be older than what this browser saw last, and then the receipt says nothing of it.
 * @param {Share} share
 * @returns {Proof[]}
 */
function storedReceipts({ fight, commits }) {
  const { receipt } = new Keyring(fight);
  return receipt && receipt.seq <= commits ? [receipt] : [];
}

/** @param {File | undefined} file */
function checkFile(file) {
  if (file) check({ name: file.name, isLive: false, read: () => readText(file) });
}

/** @param {string} fight */
async function fetchLog(fight) {
  const [token] = new Keyring(fight).candidates();
  if (!token) throw new Error("This browser has no seat at that fight. Open the fight's link first.");
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`f/${encodeURIComponent(fight)}/export.jsonl`, { headers });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

picker.addEventListener("change", () => {
  checkFile(picker.files?.[0]);
  picker.value = "";
});
typedReceipt.addEventListener("change", () => current && check(current));
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  checkFile(event.dataTransfer?.files[0]);
});

const query = new URLSearchParams(location.search);
const fight = query.get("fight");
typedReceipt.value = query.get("receipt") ?? "";
if (fight) check({ name: "The fight as the server has it now", isLive: true, read: () => fetchLog(fight) });
