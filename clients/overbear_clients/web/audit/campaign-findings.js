/**
 * A campaign's verdict, on the page.
 *
 * @import { CampaignVerdict, FightResult } from "./campaign-verify.js"
 */
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { titleOfFight } from "./campaign-verify.js";
import { COPIES, drawHeadline, drawParts, drawReceipt } from "./findings.js";
import { counted } from "./wording.js";

/**
 * @param {CampaignVerdict} verdict
 * @param {Element | null} evidence What it was held against.
 */
export function drawCampaignFindings(verdict, evidence) {
  const { name, copy, commits, head, fault, summary, fights } = verdict;
  const list =
    fights.length > 0 &&
    html(
      "section",
      { class: "verdict-part", "aria-label": "Fights" },
      html("h3", {}, "Fights"),
      html("div", {}, fights.map(drawFight)),
    );
  if (fault) return [drawHeadline(false, "NOT SOUND.", fault), list, evidence];
  return [
    drawHeadline(true, summary, `It is ${COPIES[copy]} of the campaign ${name}.`),
    ...drawParts({ ...verdict, worth_a_look: [...verdict.worth_a_look, ...pointersTo(fights)] }),
    list,
    evidence,
    drawReceipt(commits, head),
  ];
}

/** @param {FightResult[]} fights */
function pointersTo(fights) {
  const things = fights.reduce((count, { verdict }) => count + (verdict?.worth_a_look.length ?? 0), 0);
  return things > 0 ? [`${counted(things, "thing")} within its fights. Unfold each below.`] : [];
}

/**
 * A sound one unfolds to its own verdict.
 * @param {FightResult} fight
 */
function drawFight(fight) {
  const { result, detail, verdict } = fight;
  const row = [
    icon(result === "sound" ? "check" : "close"),
    html("span", {}, html("b", {}, isolated(titleOfFight(fight))), " ", html("span", {}, isolated(detail))),
  ];
  if (result !== "sound" || !verdict) return html("div", { class: "audited-fight unsound" }, html("p", {}, row));
  const fold = html("details", { class: "audited-fight" }, html("summary", {}, row));
  const fill = () => {
    const parts = drawParts(verdict);
    for (const part of parts) part.removeAttribute("aria-label"); // Only the campaign's own are landmarks.
    fold.append(...parts);
  };
  fold.addEventListener("toggle", fill, { once: true });
  return fold;
}
