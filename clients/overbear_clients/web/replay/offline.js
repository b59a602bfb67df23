/**
 * The script of the .html export. It verifies the log in its page, and replays as much of it as is sound.
 *
 * @import { Verdict } from "../audit/verdict.js"
 * @import { RuleSet, View } from "../protocol.js"
 * @import { Report } from "../report/report.js"
 * @typedef {{ruleSet: RuleSet, report: Report}} Extras
 */
import { drawFindings, drawHeadline } from "../audit/findings.js";
import { checksum } from "../audit/chain-checker.js";
import { verify } from "../audit/verify.js";
import { parseJson } from "../protocol.js";
import { openReport } from "../report/report.js";
import { Scene } from "../scene/scene.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { reasonOf } from "../ui/notices.js";
import { AddressedMoment, openMomentLink } from "./moment-link.js";
import { Playback } from "./playback.js";

const SECRETS = "This copy holds secrets. To share the fight, export it again without them.";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function start() {
  const bar = html("progress", { "aria-label": "Checking" });
  showCard(html("p", {}, "Checking the dice…"), bar);
  const verdict = await verify(document.getElementById("log")?.textContent ?? "", {
    onProgress: (value, max) => Object.assign(bar, { max, value }),
  });
  if (verdict.updates.length === 0) showCard(...drawFindings(verdict));
  else showFight(verdict, readExtras(verdict));
}

/** @param {Node[]} content */
function showCard(...content) {
  page.replaceChildren(html("main", { class: "card alone stack" }, html("h1", {}, "Overbear"), content));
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
  const scene = new Scene(header?.rules ?? "", extras?.ruleSet ?? null);
  const addressed = new AddressedMoment("hash");
  const playback = new Playback((moment) => {
    scene.show({ updates, ...(moment ?? latest) });
    addressed.write(playback.position);
  });
  playback.follow(updates);
  const latest = { view: playback.timeline.viewAt(updates.length), seq: updates.length };
  const link = () =>
    openMomentLink(
      new URL(`#at=${playback.position}`, location.href).href,
      "It works wherever this file does.",
    );
  playback.extras.append(iconButton("link", "Link to this moment", link));
  scene.underBoard.append(playback.element);

  const problem = fault
    ? `This file has been altered or damaged. ${fault.message} The replay goes only as far as the check did.`
    : !extras && "This file's report has been altered or damaged, and is left out. The log itself is sound.";
  document.title = `${latest.view.name} · Overbear`;
  page.replaceChildren(
    html(
      "div",
      { class: "table" },
      drawMasthead(latest.view.name, verdict, extras),
      holdsSecrets(verdict, latest.view) && html("div", { class: "banner", role: "status" }, SECRETS),
      problem && html("div", { class: "banner receipt", role: "alert" }, problem),
      scene.element,
    ),
  );
  const goToLinked = () => playback.go(addressed.read() ?? playback.timeline.rounds[0]?.seq ?? updates.length);
  addEventListener("hashchange", goToLinked);
  goToLinked();
}

/**
 * @param {Verdict} verdict
 * @param {View} view At the end.
 */
function holdsSecrets({ header, updates }, { settings }) {
  if (!settings.published && header?.copy === "gm") return true;
  return updates.some(({ events }) => events.some(({ type, secret }) => secret && (type === "Said" || !settings.published)));
}

/**
 * @param {string} name
 * @param {Verdict} verdict
 * @param {Extras | null} extras
 */
function drawMasthead(name, verdict, extras) {
  const { fault } = verdict;
  const mark = document.querySelector("link[rel=icon]")?.getAttribute("href");
  const doubt =
    "This file checks itself. If you doubt it, give it to “overbear audit” or to any server's audit page.";
  const explain = () =>
    openDialog("Audit", [...drawFindings(verdict), html("p", { class: "soft" }, doubt)], { wide: true });
  return html(
    "header",
    { class: "masthead" },
    html("span", { class: "brand" }, html("img", { src: mark, alt: "Overbear" })),
    html("h1", {}, isolated(name)),
    extras && !fault && button("Report", () => openReport(Promise.resolve(extras.report))),
    button([icon(fault ? "close" : "check"), fault ? "Not sound" : "Verified"], explain, {
      class: fault ? "danger" : "verified",
    }),
  );
}

start().catch((error) => showCard(drawHeadline(false, "This file cannot be replayed", reasonOf(error))));
