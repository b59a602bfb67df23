/** @import { FightStream } from "../net/fight.js" */
import { openRoleLink } from "./role-link.js";

const ABOUT =
  "A commentator sees what spectators see, and writes to them. His words are also in your log, and on an overlay " +
  "that shows chat. Players get them only if you open every secret after the fight.";
const NOTE = "A player who has the spectators' link, or watches the stream, can read the commentary like anyone else.";

/** @param {FightStream} fight */
export function openCommentatorLink(fight) {
  openRoleLink(fight, "commentator", ABOUT, NOTE);
}
