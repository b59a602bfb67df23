/** @import { FightStream } from "../net/fight.js" */
import { carryOnward } from "../start/carried.js";
import { confirmDelete } from "../start/deleting.js";
import { button } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { reasonOf, toast } from "../ui/notices.js";
import { resultChoice } from "./declaring.js";

/** @param {FightStream} fight */
export function openFinish(fight) {
  const about = html(
    "p",
    {},
    "Nobody can act afterwards, and this cannot be undone. The log, the replay and the exports stay.",
  );
  const result = resultChoice(fight.view);
  openForm("Finish the fight?", [about, result.element], "Finish", () =>
    fight.command({ do: "finish", ...result.fields() }),
  );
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
  confirmDelete(fight.id, isolated(fight.view.name), async () => {
    await fight.request("delete");
    location.assign("../");
  });
}

/** @param {FightStream} fight */
export async function openSurvivors(fight) {
  const { name, rules, house_rules: options } = fight.view;
  /** @type {{combatants: {name: string, side: string, hp: number}[], party: number[], csv: string} | void} */
  const survivors = await fight.request("survivors").catch((error) => toast(reasonOf(error)));
  if (!survivors) return;
  const boxes = survivors.combatants.map((_, index) =>
    html("input", { type: "checkbox", checked: survivors.party.includes(index) }),
  );
  const checks = survivors.combatants.map((combatant, index) =>
    html(
      "label",
      { class: "check" },
      boxes[index],
      isolated(combatant.name),
      html("small", {}, isolated(combatant.side), `, ${combatant.hp} hp`),
    ),
  );
  // Those who are ticked come first, or a beaten horde would push them out of sight.
  const listed = [true, false].flatMap((ticked) => checks.filter((_, index) => boxes[index].checked === ticked));
  const carry = () => {
    const combatants = survivors.combatants.filter((_, index) => boxes[index].checked);
    if (combatants.length === 0) toast("Tick those who come along.");
    else if (carryOnward({ rules, options, combatants })) location.assign("../");
    else toast("This browser will store nothing. Save them as a roster, and add that to the new fight.");
  };
  const actions = [
    button("Carry into a new fight", carry, { class: "primary" }),
    button("Save all as a roster", () => saveFile(`${fileStem(name)}-survivors.csv`, survivors.csv)),
  ];
  const content = [
    html("p", {}, "They keep their wounds."),
    html("div", { class: "scrolls" }, listed),
    html("div", { class: "row" }, actions),
  ];
  openDialog("Survivors", checks.length > 0 ? content : html("p", {}, "Nobody survived."));
}
