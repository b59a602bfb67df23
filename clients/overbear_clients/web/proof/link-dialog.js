/**
 * "Check this roll" at a live table. It is all that the table's bundle has of this folder.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { FightEvent, Update } from "../protocol.js"
 */
import { readStored } from "../net/storage.js";
import { html } from "../ui/dom.js";
import { openLinkDialog } from "../ui/link-dialog.js";

const ABOUT =
  "Anyone with it can check this roll, and read what a spectator has seen so far, open talk included. " +
  "It does not let him follow the fight. The GM ends it by replacing the spectators' link.";
const SECRET =
  "This roll is secret, so the link will not show it. A link made after the GM has opened the finished fight to everyone will.";
const CHANGED = "The server's history is not the one that this browser saw. Use “Check the dice” in the menu.";

/**
 * @param {FightStream} fight
 * @param {Update} update
 * @param {FightEvent} event
 */
export function openProofLink(fight, update, event) {
  const path = pathOf(fight, update);
  // What this browser did as a witness is kept under the address that it plays at, which may not be the link's.
  const here = new URL("..", location.href).href;
  const base =
    fight.role === "gm"
      ? fight.request("links", { base: readStored("base") }).then(({ base }) => base.replace(/\/?$/, "/"))
      : here;
  const open = html("a", { target: "_blank", rel: "noopener" }, "See the proof");
  const link = Promise.all([base, path]).then(([base, path]) => {
    open.href = here + path;
    return base + path;
  });
  const isSecret = event.secret && !fight.view.settings.published;
  openLinkDialog("Check this roll", link, ABOUT, [
    isSecret && html("p", { class: "caution" }, SECRET),
    html("p", {}, html("b", {}, open)),
  ]);
}

/**
 * The link pins the roll and the latest commit as this browser saw them, and not as the server now says they were.
 * @param {FightStream} fight
 * @param {Update} update
 * @returns {Promise<string>}
 */
async function pathOf(fight, update) {
  const pins = `.${update.hash}.${fight.hash}`;
  const { path } = await fight.request("proof", { at: update.seq, until: fight.seq });
  if (!path.endsWith(pins)) throw new Error(CHANGED);
  return path;
}
