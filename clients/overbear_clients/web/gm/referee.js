/** @import { FightStream } from "../net/fight.js" */
import { openRoleLink } from "./role-link.js";

export const ABOUT_REFEREES =
  "To settle a dispute, give this link to someone whom both sides trust, and who does not play. It shows all that " +
  "you see: your set-up, hidden combatants, closed sheets and secret rolls. It shows no whispers, and can change nothing.";

/** @param {FightStream} fight */
export function openRefereeLink(fight) {
  const note = "The referee can rewind, export the whole log, and audit every die and move.";
  openRoleLink(fight, "referee", ABOUT_REFEREES, note);
}
