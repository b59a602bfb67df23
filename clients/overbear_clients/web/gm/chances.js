/**
 * Who may see the graph of chances, and how the GM lets them.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { View } from "../protocol.js"
 * @import { Chances } from "../replay/chances.js"
 */
import { button, checkbox, hint } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { openPublish } from "./ending.js";

const CLOSED = "Players and spectators don't see this graph, since it would give away the closed sheets.";
const UNDER_WAY = "Players and spectators don't see this graph until the fight is finished.";
const SHOWN = "Players and spectators see a graph too. Theirs takes no account of anyone hidden.";

/**
 * @param {FightStream} fight
 * @param {Chances["withheld"]} withheld
 */
export function drawWhoSeesChances(fight, withheld) {
  const { status, settings } = fight.view;
  if (settings.published) return null;
  const words = withheld.includes("closed_sheets") ? CLOSED : withheld.length > 0 ? UNDER_WAY : SHOWN;
  const remedy =
    status === "finished"
      ? withheld.length > 0 && button("Open every secret", () => openPublish(fight), { class: "small" })
      : button("Who sees it", () => openChancesSettings(fight), { class: "small" });
  return html("p", { class: "chances-audience" }, words, " ", remedy);
}

/** @param {FightStream} fight */
export function openChancesSettings(fight) {
  const { status, shows_chances: wasShown = false } = fight.view;
  const isClosed = hasClosedSheet(fight.view);
  const mayOpen = isClosed && status !== "finished";
  const chosen = { shown: wasShown, opens: false };
  const save = async () => {
    if (chosen.opens && !fight.view.settings.open_sheets) await fight.command({ do: "configure", open_sheets: true });
    if (chosen.shown !== wasShown) await fight.command({ do: "show_chances", shown: chosen.shown });
  };
  const content = [
    hint("The replay has a graph of each side's chances. You always see it, and the others once the fight is finished."),
    checkbox("Show it live, to everyone and on the overlay", wasShown, (shown) => (chosen.shown = shown)),
    isClosed &&
      hint("It would give a closed sheet away. So while one is in view, nobody else sees it until you finish and open every secret."),
    mayOpen && checkbox("Open every sheet. The hidden stay hidden, and out of their graph.", false, (opens) => (chosen.opens = opens)),
  ];
  openForm("Who is winning", content, "Save", save);
}

/**
 * Those whom players have, or may pick, are open to the whole table.
 * @param {View} view
 */
function hasClosedSheet({ settings, combatants, seats }) {
  if (settings.open_sheets || settings.published) return false;
  return Object.values(combatants).some(({ open, offered, seat }) => !open && !offered && !seats[seat ?? ""]);
}
