/** @import { FightStream } from "../net/fight.js" */
import { recruitChoice } from "../campaign/recruits.js";
import { campaignAddress } from "../net/campaign.js";
import { CAMPAIGNS_LOSS, confirmDelete } from "../start/deleting.js";
import { checkbox } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { resultChoice } from "./declaring.js";

/** @param {FightStream} fight */
export function openFinish(fight) {
  const about = html(
    "p",
    {},
    "Nobody can act afterwards, and this cannot be undone. The log, the replay and the exports stay.",
  );
  const result = resultChoice(fight.view);
  const recruits = recruitChoice(fight);
  let counts = true;
  const isAbandoned = fight.campaign?.view.fights[fight.id]?.status === "abandoned";
  const homecoming = fight.view.campaign && [
    html("p", {}, "The party takes its wounds, lasting effects and spent powers home to the campaign."),
    checkbox("This bout doesn't count: they go home as they came", false, (on) => (counts = !on)),
    recruits.element,
  ];
  const finish = () =>
    fight.command({ do: "finish", ...result.fields(), ...(isAbandoned ? {} : recruits.fields()), counts: counts ? undefined : false });
  const outcome = isAbandoned ? html("p", { class: "caution" }, "It was abandoned, so nothing comes home from it.") : homecoming;
  openForm("Finish the fight?", [about, result.element, outcome], "Finish", finish);
}

/** @param {FightStream} fight */
export function openPublish(fight) {
  const about = html(
    "p",
    {},
    "Players and spectators will see the game as you saw it: your set-up, hidden combatants, closed sheets, secret rolls and any commentary. Whispers and the sides' chats stay private.",
  );
  openForm("Open every secret?", about, "Open them", () => fight.command({ do: "publish" }), {
    danger: true,
  });
}

/** @param {FightStream} fight */
export function openDelete(fight) {
  const remove = async () => {
    await fight.request("delete");
    location.assign(fight.campaign ? campaignAddress(fight.campaign) : "../");
  };
  const status = fight.campaign?.view.fights[fight.id]?.status;
  confirmDelete(fight.id, isolated(fight.view.name), remove, status && CAMPAIGNS_LOSS[status]);
}
