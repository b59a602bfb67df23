/**
 * @import { Catalogue, Sample } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Create } from "./new-fight.js"
 */
import { isInCampaign, recentVisits } from "../net/visits.js";
import { button, labelled, tag } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { reasonOf, toast } from "../ui/notices.js";

/** One row of cards, with every rule set in it. The others are folded. */
const SAMPLES_IN_SIGHT = 3;

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return html("section", { class: "stack", "aria-label": title }, html("h2", {}, title), ...content);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} rules
 */
export function titleOf(catalogue, rules) {
  return catalogue.rules.find(({ name }) => name === rules)?.title ?? rules;
}

/**
 * @param {Catalogue} catalogue
 * @param {Create} create
 */
export function samplesSection(catalogue, create) {
  const { samples } = catalogue;
  const drawCard = (/** @type {Sample} */ { id, rules, name, about }) => {
    const open = () => create({ sample: id }).catch((error) => toast(reasonOf(error)));
    return html(
      "li",
      { class: "card sample" },
      html("p", { class: "eyebrow" }, titleOf(catalogue, rules)),
      html("h3", {}, name),
      html("p", {}, about),
      button("Play this fight", open, {
        class: id === samples[0].id ? "primary" : null,
        "aria-label": `Play this fight: ${name}`,
      }),
    );
  };
  const drawCards = (/** @type {Sample[]} */ some) => html("ul", { class: "samples" }, some.map(drawCard));
  const firsts = samples.filter((sample) => sample === samples.find(({ rules }) => rules === sample.rules));
  const inSight = [...new Set([...firsts, ...samples])].slice(0, SAMPLES_IN_SIGHT);
  const others = samples.filter((sample) => !inSight.includes(sample));
  return section(
    "Try a sample fight",
    drawCards(samples.filter((sample) => inSight.includes(sample))),
    others.length > 0 &&
      html("details", { class: "more-samples" }, html("summary", {}, "More sample fights"), drawCards(others)),
  );
}

/** @param {(key: string) => Promise<void>} unlock */
export function keySection(unlock) {
  const key = html("input", { type: "password", required: true, autocomplete: "off" });
  const content = [
    html(
      "p",
      {},
      "To play or watch, ask your GM for a link. To run fights, open the host's link, or type its key. The command “overbear link” prints it.",
    ),
    labelled("Host key", key),
  ];
  const submit = () => unlock(key.value.trim().split("#").at(-1) ?? "");
  return section("Are you the host?", html("div", { class: "card" }, form(content, "Unlock", submit)));
}

/** The campaigns and tables at which this browser has sat, for someone who cannot list the server's. */
export function visitsSection() {
  const rows = recentVisits().flatMap((visit) => {
    const { fight, seat, name, campaign } = visit;
    if (isInCampaign(visit) && seat !== "referee") return [];
    const isCampaign = fight === campaign;
    const title = html("span", {}, html("b", {}, isolated(name)), isCampaign && html("small", {}, "Campaign"));
    const role = { gm: "GM", spectator: "Spectator", referee: "Referee", commentator: "Commentator" }[seat] ?? "Player";
    return html("li", {}, html("a", { href: `${isCampaign ? "c" : "f"}/${fight}?seat=${seat}` }, title, tag(role)));
  });
  return (
    rows.length > 0 &&
    section("Back to your tables", html("div", { class: "card" }, html("ul", { class: "fights" }, rows)))
  );
}
