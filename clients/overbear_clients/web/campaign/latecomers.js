/**
 * Those of the party who are at home, as seen from the table of the fight under way.
 *
 * @import { CampaignStream, Character } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 */
import { isAlive } from "../seats.js";
import { checkbox } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";

/**
 * @param {FightStream} fight
 * @returns {Character[]} Nobody, at any other table.
 */
export function atHome({ campaign, id }) {
  return campaign?.view.current === id ? Object.values(campaign.view.party).filter((each) => isAlive(each) && !each.away) : [];
}

/**
 * @param {FightStream} fight
 * @param {string[]} [ticked] Their ids.
 */
export function openSendIn(fight, ticked = []) {
  const campaign = /** @type {CampaignStream} */ (fight.campaign);
  const waiting = atHome(fight);
  const going = new Set(waiting.length === 1 ? [waiting[0].id] : ticked);
  const tick = (/** @type {Character} */ { id, name, hp, max_hp: most, seat }) => {
    const player = campaign.view.seats[seat ?? ""];
    const facts = html("small", {}, `${hp}/${most} hp`, player && [" · ", isolated(player.name)]);
    return checkbox([isolated(name), " ", facts], going.has(id), (on) => (on ? going.add(id) : going.delete(id)));
  };
  const send = () => {
    if (going.size === 0) throw new Error("Tick those who join the fight.");
    return campaign.command({ do: "send_in", actors: [...going] });
  };
  const about = html("p", {}, "They come with their players. No undo goes back past their arrival.");
  openForm("Send into the fight", [html("div", { class: "scrolls" }, waiting.map(tick)), about], "Send them in", send);
}
