/** @import { FightStream } from "../net/fight.js" */
import { fileStem, saveFile } from "../ui/files.js";
import { toast } from "../ui/notices.js";

/**
 * Saves all who live as a roster, with their wounds.
 * @param {FightStream} fight
 */
export async function saveSurvivors(fight) {
  const { combatants, csv } = await fight.request("survivors");
  if (combatants.length === 0) return toast("Nobody survived.");
  saveFile(`${fileStem(fight.view.name)}-survivors.csv`, csv);
}
