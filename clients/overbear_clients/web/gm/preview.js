/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Display } from "../play/display.js"
 * @import { Update } from "../protocol.js"
 */
import { reasonOf, toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";

/**
 * Shows the GM what another seat sees, live, until he goes back.
 * @param {FightStream} fight
 * @param {Display} display
 * @param {string} seat
 * @param {string} name
 */
export async function previewAs(fight, display, seat, name) {
  const label = `You are seeing the table as ${isolatedText(name)} sees it. For a shared screen, use “Open a view to share”.`;
  /** @type {Update[]} */
  const updates = [];
  const isShown = () => display.override?.updates === updates;

  const look = async () => {
    const { view, seq } = await fight.request("view", { as: seat });
    while (updates.length < seq) {
      const page = await fight.request("history", { as: seat, after: updates.length });
      if (page.updates.length === 0) break;
      for (const update of page.updates) if (update.seq === updates.length + 1) updates.push(update);
    }
    return { view, seq, updates, label };
  };
  const fail = (/** @type {unknown} */ error) => {
    toast(reasonOf(error));
    display.showLive();
  };

  await look().then((moment) => display.show(moment), fail);
  const stop = fight.watch((update) => {
    if (!isShown()) stop();
    else if (update) look().then((moment) => isShown() && display.show(moment), fail);
  });
}

/**
 * Until a player has joined, a spectator sees just what one would.
 * @param {FightStream} fight
 * @param {Display} display
 */
export function previewAsPlayer(fight, display) {
  const [first] = Object.entries(fight.view.seats);
  return first
    ? previewAs(fight, display, first[0], first[1].name)
    : previewAs(fight, display, "spectator", "a player");
}
