/**
 * The script of the .html export. It verifies the log in its page, and replays as much of it as is sound.
 *
 * @import { Verdict } from "../audit/verdict.js"
 * @import { RuleSet, View } from "../protocol.js"
 * @import { Report } from "../report/report.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Chances } from "./chances.js"
 * @typedef {{ruleSet: RuleSet, report: Report, chances?: Chances}} Extras
 */
import { Exhibits } from "../audit/exhibits.js";
import { drawFindings, drawHeadline } from "../audit/findings.js";
import { checksum } from "../audit/chain-checker.js";
import { drawHeldAgainst } from "../audit/held-against.js";
import { picturesIn } from "../audit/pictures.js";
import { logLines } from "../audit/reading.js";
import { verify } from "../audit/verify.js";
import { loadPicturesFrom } from "../boards/pictures.js";
import { applyPatch } from "../patch.js";
import { drawOrigin } from "../play/origin.js";
import { drawProof } from "../proof/drawing.js";
import { examine } from "../proof/examination.js";
import { parseJson } from "../protocol.js";
import { openReport } from "../report/report.js";
import { Scene } from "../scene/scene.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { reasonOf } from "../ui/notices.js";
import { ChancesGraph } from "./chances.js";
import { AddressedMoment, openMomentLink } from "./moment-link.js";
import { Playback } from "./playback.js";

const SECRETS = "This copy holds secrets. To share the fight, export it again without them.";
const UNAUDITED = "The server worked this graph out. It is no part of the log, and the audit does not cover it.";
const DOUBT =
  "This file checks itself, and its report and graph are no part of the log. If you doubt it, give it to “overbear audit” or to any server's audit page.";

const log = document.getElementById("log")?.textContent ?? "";
const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function start() {
  const bar = html("progress", { "aria-label": "Checking" });
  showCard(html("p", {}, "Checking the dice…"), bar);
  const verdict = await verify(log, {
    onProgress: (value, max) => Object.assign(bar, { max, value }),
  });
  if (verdict.updates.length === 0) showCard(drawFindings(verdict));
  else showFight(verdict, readExtras(verdict));
}

/** @param {Child[]} content */
function showCard(...content) {
  page.replaceChildren(html("main", { class: "card alone stack" }, html("h1", {}, "Overbear"), ...content));
}

/**
 * The report and the rule set's labels, unless they have been altered.
 * @param {Verdict} verdict
 * @returns {Extras | null}
 */
function readExtras({ header }) {
  const { textContent, dataset } = document.getElementById("extras") ?? {};
  return header && textContent && dataset?.sum === checksum(header.head, textContent)
    ? parseJson(textContent)
    : null;
}

/**
 * @param {Verdict} verdict
 * @param {Extras | null} extras
 */
function showFight(verdict, extras) {
  const { updates, header, fault } = verdict;
  const pictures = picturesIn(logLines(log));
  loadPicturesFrom({ address: (id, size) => pictures.get(id)?.[size] });
  const scene = new Scene(header?.rules ?? "", extras?.ruleSet ?? null);
  scene.log.checkRoll = ({ seq }) =>
    openDialog("Check this roll", drawProof(examine(log, verdict, seq), extras?.ruleSet ?? null), { wide: true });
  const addressed = new AddressedMoment("hash");
  const playback = new Playback((moment) => {
    scene.show({ updates, ...(moment ?? latest) });
    addressed.write(playback.position);
  });
  const view = updates.reduce((before, { patch }) => applyPatch(before, patch), /** @type {View} */ ({}));
  const latest = { view, seq: updates.length };
  playback.keepsSuspense = view.status === "finished";
  playback.follow(updates, latest);
  if (extras?.chances && !fault) new ChancesGraph(playback).show(extras.chances, view, html("p", {}, UNAUDITED));
  const link = () =>
    openMomentLink(
      new URL(`#at=${playback.position}`, location.href).href,
      "It works wherever this file does.",
    );
  playback.extras.append(iconButton("link", "Link to this moment", link));
  scene.underBoard.append(playback.element);
  scene.notices.append(playback.offer);

  const problem = fault
    ? `This file has been altered or damaged. ${fault.inFull} The replay goes only as far as the check did.`
    : !extras && "This file's report has been altered or damaged, and is left out. The log itself is sound.";
  document.title = `${latest.view.name} · Overbear`;
  page.replaceChildren(
    html(
      "div",
      { class: "table" },
      drawMasthead(latest.view, verdict, extras),
      holdsSecrets(verdict, latest.view) && html("div", { class: "banner", role: "status" }, SECRETS),
      problem && html("div", { class: "banner receipt", role: "alert" }, problem),
      scene.element,
    ),
  );
  const goToLinked = () => playback.go(addressed.read() ?? playback.timeline.start ?? updates.length);
  addEventListener("hashchange", goToLinked);
  goToLinked();
}

/**
 * @param {Verdict} verdict
 * @param {View} view At the end.
 */
function holdsSecrets({ header, updates }, { settings }) {
  if (!settings.published && header?.copy !== "public") return true;
  return updates.some(({ events }) => events.some(({ type, secret }) => secret && (type === "Said" || !settings.published)));
}

/**
 * @param {View} view At the end.
 * @param {Verdict} verdict
 * @param {Extras | null} extras
 */
function drawMasthead(view, verdict, extras) {
  const { fault } = verdict;
  const mark = document.querySelector("link[rel=icon]")?.getAttribute("href");
  return html(
    "header",
    { class: "masthead" },
    html("span", { class: "brand" }, html("img", { src: mark, alt: "Overbear" })),
    html("div", { class: "masthead-title" }, html("h1", {}, isolated(view.name)), drawOrigin(view)),
    extras && !fault && button("Report", () => openReport(Promise.resolve(extras.report), extras.chances)),
    button([icon(fault ? "close" : "check"), fault ? "Not sound" : "Audit"], () => openAudit(verdict), {
      class: fault ? "danger" : "verified",
    }),
  );
}

/** @param {Verdict} verdict */
function openAudit(verdict) {
  const findings = html("div", { class: "stack" }, drawFindings(verdict));
  let asked = 0;
  const checkAgain = async () => {
    const turn = ++asked;
    findings.replaceChildren(html("progress", { "aria-label": "Checking" }));
    const content = await auditAgainst(exhibits).catch((error) =>
      drawHeadline(false, "This cannot be checked", reasonOf(error)),
    );
    if (turn !== asked) return;
    findings.replaceChildren(html("div", { class: "stack" }, content));
    findings.scrollIntoView({ block: "start" });
  };
  const exhibits = new Exhibits(checkAgain);
  const against = [html("h3", {}, "Hold it against"), exhibits.element];
  openDialog("Audit", [findings, against, html("p", { class: "soft" }, DOUBT)], { wide: true });
}

/** @param {Exhibits} exhibits */
async function auditAgainst(exhibits) {
  const { receipts, evidence, origin } = await exhibits.read();
  const verdict = await verify(log, { receipts, origin, evidence: async () => evidence });
  return drawFindings(verdict, drawHeldAgainst(evidence));
}

start().catch((error) => showCard(drawHeadline(false, "This file cannot be replayed", reasonOf(error))));
