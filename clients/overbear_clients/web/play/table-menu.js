/**
 * @import { FightStream } from "../net/fight.js"
 * @import { RuleSet } from "../protocol.js"
 * @import { MenuItem } from "./menu.js"
 * @import { TurnAlert } from "./turn-alert.js"
 */
import { openCommentatorLink } from "../gm/commentator.js";
import { openRefereeLink } from "../gm/referee.js";
import { onlyWatches } from "../seats.js";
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
  const section = "This table";
  return [
    { section, label: "Rules and house rules", run: () => openRules(fight, ruleSet) },
    { section, label: "Point and measure", run: explainPointing, shown: !onlyWatches(fight.role) },
    {
      section,
      label: turnAlert.sound ? "Stop the sound on my turn" : "Play a sound on my turn",
      run: () => turnAlert.toggleSound(),
      shown: !onlyWatches(fight.role),
    },
    {
      section,
      label: turnAlert.notice.isOn ? "Stop notifying me of my turn" : "Notify me of my turn",
      run: () => turnAlert.notice.toggle(),
      shown: !onlyWatches(fight.role),
    },
    {
      section,
      label: "Link for a stream overlay",
      run: () => openOverlayLink(fight),
      shown: ["gm", "spectator", "commentator"].includes(fight.role),
    },
    { section, label: "Link for a commentator", run: () => openCommentatorLink(fight), shown: fight.role === "gm" },
    { section, label: "Link for a referee", run: () => openRefereeLink(fight), shown: fight.role === "gm" },
  ];
}
