/**
 * The stream overlay: a spectator's table with nothing but the turn, the board and the latest move.
 *
 * @import { FightStream } from "../net/fight.js"
 */
import { spectatorLink } from "../replay/moment-link.js";
import { Storyteller } from "../scene/story.js";
import { StruckTalk } from "../scene/struck-talk.js";
import { checkbox } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openLinkDialog } from "../ui/link-dialog.js";

const CHAT_LINES = 4;
/** How many commits a line of chat stays on air for, at most. */
const CHAT_LIFE = 40;

const asked = new URLSearchParams(location.search);
export const IS_OVERLAY = asked.has("overlay");

/** @param {FightStream} fight */
export function openOverlayLink(fight) {
  const about = "Paste it into your stream's browser source. It shows only what any spectator may see.";
  const withChat = checkbox("Show the table's chat on air", false, (on) =>
    show(spectatorLink(fight, on ? "overlay&chat" : "overlay")),
  );
  const show = openLinkDialog("Stream overlay", spectatorLink(fight, "overlay"), about, withChat);
}

/**
 * A seat's view holds secrets, so it never goes on air: the GM's page turns into a spectator's.
 * @param {FightStream} fight Not a spectator's.
 */
export async function leaveForSpectatorsOverlay(fight) {
  if (fight.role !== "gm") throw new Error("An overlay needs the spectators' link. Ask the GM for it.");
  const { tokens } = await fight.request("links");
  location.replace(`?overlay${asked.has("chat") ? "&chat" : ""}#${tokens.spectator}`);
}

/**
 * The latest open talk, if the streamer has asked for it.
 * @param {FightStream} fight
 */
export function drawChatOnAir({ view, updates }) {
  if (!asked.has("chat")) return [];
  const teller = new Storyteller(view, null);
  const [recent, struck] = [updates.slice(-CHAT_LIFE), new StruckTalk()];
  for (const update of recent) struck.note(update);
  return recent
    .filter((update) => !struck.covers(update))
    .flatMap(({ events }) => events.filter(({ type, secret }) => ["Said", "Rolled"].includes(type) && !secret))
    .slice(-CHAT_LINES)
    .map((event) => html("p", {}, teller.words(event)));
}
