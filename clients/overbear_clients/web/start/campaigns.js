/**
 * @import { Create } from "./new-fight.js"
 * @typedef {{campaign: string, name: string, status: string, time: number, fights?: number, token: string}} Summary
 */
import { gmAddress } from "../net/keyring.js";
import { button, labelled, tag } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { counted } from "../ui/words.js";
import { section } from "./sections.js";

const AT_FIRST = 6;
const MORE = 60;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Create} create */
export function drawCampaignOffer(create) {
  const ask = () => {
    const name = html("input", { required: true, dir: "auto", autocomplete: "off", placeholder: "Friday nights" });
    const about = "One link for your group, for good. The party keeps its players and its wounds from fight to fight.";
    const submit = () => create({ name: name.value });
    openForm("Start a campaign", [html("p", {}, about), labelled("Name", name)], "Start the campaign", submit);
  };
  return html("p", { class: "row soft" }, "Meeting every week?", button("Start a campaign", ask, { class: "small" }));
}

/**
 * The host's list, each with its GM's way in. It is hidden while there are none.
 * @param {(which: object) => Promise<{campaigns: Summary[], next: string | null}>} list
 */
export function campaignsSection(list) {
  const card = html("div", { class: "card stack" });
  const element = section("Your campaigns", card);
  /** @type {(before: Summary[], which: object) => Promise<void>} */
  const extend = async (before, which) => {
    const { campaigns, next } = await list(which);
    const shown = [...before, ...campaigns];
    const older = () => extend(shown, { after: next, limit: MORE }).catch((error) => toast(reasonOf(error)));
    element.hidden = shown.length === 0;
    render(
      card,
      html("ul", { class: "fights campaigns" }, shown.map(drawSummary)),
      next && html("div", {}, button("Show older campaigns", older, { class: "small" })),
    );
  };
  return { element, refresh: () => extend([], { limit: AT_FIRST }) };
}

/** @param {Summary} summary */
function drawSummary({ campaign, name, status, time, fights = 0, token }) {
  if (!token) return html("li", {}, html("p", { class: "problem" }, isolated(name)));
  const facts = html("small", {}, `${counted(fights, "fight")} · ${DAY.format(time)}`);
  const title = html("span", {}, html("b", {}, isolated(name)), facts);
  const link = html("a", { href: gmAddress(campaign, token, "c") }, title, status === "playing" && tag("Fighting"));
  return html("li", { "data-key": campaign }, link);
}
