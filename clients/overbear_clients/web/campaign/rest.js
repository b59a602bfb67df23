/** @import { CampaignStream, Character } from "../net/campaign.js" */
import { healthText } from "../boards/token.js";
import { isAlive } from "../seats.js";
import { checkbox, hint, labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";

/** @param {CampaignStream} campaign */
export function openRest(campaign) {
  const atHome = Object.values(campaign.view.party).filter((each) => isAlive(each) && !each.away);
  const resting = new Set(atHome.map(({ id }) => id));
  const tick = (/** @type {Character} */ each) =>
    checkbox([isolated(each.name), " ", html("small", {}, healthText(each))], true, (on) =>
      on ? resting.add(each.id) : resting.delete(each.id),
    );
  const hp = html("input", { type: "number", min: 0, step: 1, inputmode: "numeric", placeholder: "All" });
  let powers = true;
  const rest = () => {
    if (resting.size === 0) throw new Error("Tick those who rest.");
    return campaign.command({ do: "rest", actors: [...resting], hp: hp.value ? Number(hp.value) : undefined, powers });
  };
  const content = [
    html("fieldset", {}, html("legend", {}, "Who rests"), html("div", { class: "scrolls" }, atHome.map(tick))),
    labelled("Hit points regained", hp, "Leave it empty to heal them fully."),
    checkbox("Their powers come back", true, (on) => (powers = on)),
    atHome.some(({ effects }) => effects?.length) && hint("Lasting effects stay. End one from its character's sheet."),
  ];
  openForm("Rest the party", content, "Rest", rest);
}
