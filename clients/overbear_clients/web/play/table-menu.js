/**
 * @import { FightStream } from "../net/fight.js"
 * @import { RuleSet } from "../protocol.js"
 * @import { MenuItem } from "./menu.js"
 * @import { TurnAlert } from "./turn-alert.js"
 */
import { onlyWatches } from "../seats.js";
import { itemsUnder } from "./menu.js";
import { openOverlayLink } from "./overlay-link.js";
import { explainPointing } from "./pointing.js";
import { openRules } from "./rules.js";

/**
 * @param {FightStream} fight
 * @param {RuleSet | null} ruleSet
 * @param {TurnAlert} turnAlert
 * @returns {MenuItem[]}
 */
export function tableMenu(fight, ruleSet, turnAlert) {
  const [item, setting, sharing] = [itemsUnder("Fight"), itemsUnder("Settings"), itemsUnder("Share and stream")];
  const { sound, notice } = turnAlert;
  const plays = !onlyWatches(fight.role);
  const mayStream = ["gm", "spectator", "commentator"].includes(fight.role);
  return [
    item("Rules and house rules", () => openRules(fight, ruleSet)),
    item("Point and measure", explainPointing, plays),
    setting(sound ? "Stop the sound on my turn" : "Play a sound on my turn", () => turnAlert.toggleSound(), plays),
    setting(notice.isOn ? "Stop notifying me of my turn" : "Notify me of my turn", () => notice.toggle(), plays),
    sharing("Link for a stream overlay", () => openOverlayLink(fight), mayStream),
  ];
}
