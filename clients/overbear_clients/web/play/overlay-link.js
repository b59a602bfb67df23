/**
 * The stream overlay's address. A browser source cannot be clicked, so that holds all its settings.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Stream } from "../net/stream.js"
 */
import { spectatorLink } from "../replay/moment-link.js";
import { SPEEDS } from "../replay/playback.js";
import { checkbox, dropdown, labelled } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { openLinkDialog } from "../ui/link-dialog.js";

/** @type {[only: string, label: string][]} */
const PARTS = [
  ["", "The scoreboard and the board"],
  ["score", "The scoreboard alone"],
  ["board", "The board alone"],
];

const asked = new URLSearchParams(location.search);
export const IS_OVERLAY = asked.has("overlay");
export const ON_AIR = { chat: asked.has("chat"), only: asked.get("only") };
export const REPLAY_ON_AIR =
  IS_OVERLAY && asked.has("replay")
    ? { speed: SPEEDS.find((speed) => speed === Number(asked.get("speed"))) ?? 1, loops: asked.has("loop") }
    : null;

/** @param {FightStream} fight */
export function openOverlayLink(fight) {
  const about = "Paste it into your stream's browser source. It shows only what any spectator may see.";
  const chosen = { chat: false, only: "", replay: false, speed: "1", loop: false };
  const link = () => {
    const { chat, only, replay, speed, loop } = chosen;
    const playing = replay ? ["replay", speed !== "1" && `speed=${speed}`, loop && "loop"] : [];
    return spectatorLink(fight, ["overlay", chat && "chat", only && `only=${only}`, ...playing].filter(Boolean).join("&"));
  };
  const choose = (/** @type {Partial<typeof chosen>} */ change) => {
    Object.assign(chosen, change);
    pace.hidden = !chosen.replay;
    show(link());
  };
  const speeds = SPEEDS.map((speed) => /** @type {const} */ ([`${speed}`, `${speed}×`]));
  const pace = html(
    "div",
    { class: "row", hidden: true },
    html("div", {}, dropdown("Speed", speeds, "1", (speed) => choose({ speed }))),
    checkbox("Over and over", false, (loop) => choose({ loop })),
  );
  const show = openLinkDialog("Stream overlay", link(), about, [
    labelled("What it shows", dropdown("What it shows", PARTS, "", (only) => choose({ only }))),
    checkbox("Show the table's chat and the commentary on air", false, (chat) => choose({ chat })),
    checkbox("Play the fight back from its start", false, (replay) => choose({ replay })),
    pace,
  ]);
}

/**
 * A seat's view holds secrets, so it never goes on air: the page turns into a spectator's.
 * @param {Stream<any>} fight Or a campaign. Not a spectator's.
 */
export async function leaveForSpectatorsOverlay(fight) {
  if (fight.role !== "gm" && fight.role !== "commentator")
    throw new Error("An overlay needs the spectators' link. Ask the GM for it.");
  const { tokens } = await fight.request("links");
  asked.delete("seat");
  location.replace(`?${asked}#${tokens.spectator}`);
}
