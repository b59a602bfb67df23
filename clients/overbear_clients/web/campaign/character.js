/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Uploads } from "../play/uploads.js"
 * @import { Combatant } from "../protocol.js"
 * @import { Description } from "../ui/description.js"
 */
import { drawPortraitButtons } from "../play/uploads.js";
import { drawSheet } from "../scene/sheet.js";
import { button, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { isolatedText } from "../ui/words.js";
import { everyRuleSet } from "./sheets.js";

/**
 * A character's whole sheet, with what the reader can do to it short of editing.
 * @param {FightStream} table The party's.
 * @param {Description[]} ruleSets
 * @param {string} id
 * @param {{send: Send, uploads: Uploads}} actions
 */
export function openCharacter(table, ruleSets, id, { send, uploads }) {
  const content = html("div", { class: "stack" });
  const choose = (/** @type {string} */ actor) => {
    dialog.close(); // The upload's progress is on the page behind.
    uploads.choosePortrait(actor);
  };
  const draw = () => {
    const character = table.view.combatants[id];
    if (!character) return dialog.close();
    const sheet = drawSheet(character, table.view, everyRuleSet(ruleSets));
    sheet.open = true;
    const tools = character.away
      ? [hint("This is the sheet as it went into the fight. Until that is finished, it is edited there.")]
      : [
          uploads.mayPortray(character) && drawPortraitButtons(character, { choose, send }),
          table.role === "gm" && drawGmTools(table, character, send),
        ];
    render(content, html("div", { class: "sheet" }, sheet), tools);
  };
  const dialog = openDialog("Character", content);
  dialog.addEventListener("close", table.watch(draw));
  draw();
}

/**
 * @param {FightStream} table
 * @param {Combatant} character
 * @param {Send} send
 */
function drawGmTools(table, { id: actor, name, effects = [] }, send) {
  const dispels = effects.map(({ name }) =>
    button(html("span", {}, "End ", isolated(name)), () => send({ do: "dispel", actor, name }), {
      class: "small",
      "data-key": name,
    }),
  );
  const about = html("p", {}, "The sheet and the record leave the campaign. Past fights stay as they were.");
  const remove = () => table.command({ do: "remove", actor });
  const ask = () => openForm(`Remove ${isolatedText(name)}?`, about, "Remove", remove, { danger: true });
  return html("div", { class: "row" }, dispels, button("Remove from the party", ask, { class: "small quiet" }));
}
