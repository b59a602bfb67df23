/**
 * @import { MenuItem } from "../play/menu.js"
 * @import { Table } from "../play/table.js"
 * @import { Field } from "../protocol.js"
 */
import { sideMark } from "../boards/token.js";
import { button, labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";
import { openDelete, openFinish, openPublish, openSurvivors } from "./ending.js";
import { openAddCombatants } from "./roster.js";
import { openSeats, previewAs } from "./seats.js";

/** @type {Field[]} */
const SETTINGS = [
  { name: "name", label: "The fight's name", kind: "text", default: "", required: true },
  {
    name: "open_sheets",
    label: "Open every sheet",
    kind: "flag",
    default: false,
    required: false,
    about: "Players see their foes' figures, and so their exact odds. The hidden stay hidden.",
  },
  {
    name: "player_dice",
    label: "Players may roll their own dice",
    kind: "flag",
    default: false,
    required: false,
    about: "The log marks every typed die.",
  },
];

/**
 * @param {Table} table
 * @returns {MenuItem[]}
 */
export function gmMenu(table) {
  const { session } = table;
  const unfinished = () => session.view.status !== "finished";
  /** @type {(label: string, open: (table: Table) => unknown, shown?: () => boolean) => MenuItem} */
  const item = (label, open, shown) => ({ section: "Fight", label, run: () => open(table), shown });
  return [
    item("Add combatants", openAddCombatants, unfinished),
    item("Players and bots", openSeats),
    item("Name, sheets and dice", openSettings),
    item("Turn order", openOrder, () => unfinished() && session.view.sides.length > 1),
    item("Record a ruling", openRuling),
    item("Preview as a player", previewAsPlayer),
    item("Survivors", openSurvivors, () => session.view.status !== "setup"),
    item("Finish the fight", openFinish, () => session.view.status === "playing"),
    item("Open every secret", openPublish, () => !unfinished() && !session.view.settings.published),
    item("Delete the fight", openDelete),
  ];
}

/**
 * Until a player has joined, a spectator sees just what one would.
 * @param {Table} table
 */
function previewAsPlayer(table) {
  const [first] = Object.entries(table.session.view.seats);
  return first ? previewAs(table, first[0], first[1].name) : previewAs(table, "spectator", "a player");
}

/** @param {Table} table */
function openSettings({ session }) {
  const settings = fieldsEditor(SETTINGS, { ...session.view.settings, name: session.view.name });
  settings.element.className = "stack";
  const save = () => {
    const changes = settings.changes();
    return Object.keys(changes).length > 0 && session.command({ do: "configure", ...changes });
  };
  openForm("Name, sheets and dice", settings.element, "Save", save);
}

/** @param {Table} table */
function openRuling({ session }) {
  const text = html("textarea", { rows: 3, required: true, dir: "auto" });
  const field = labelled(
    "Your ruling",
    text,
    "It goes into the log for everyone, and changes nothing by itself.",
  );
  openForm("Record a ruling", field, "Record it", () => session.command({ do: "rule", text: text.value }));
}

/** @param {Table} table */
function openOrder({ session }) {
  const { view } = session;
  const inSetup = view.status === "setup";
  const order = [...(inSetup ? view.sides : view.order)];
  const list = html("ol", { class: "listing" });
  const row = (/** @type {string} */ side, /** @type {number} */ index) => {
    const moveUp = () => {
      order.splice(index - 1, 2, side, order[index - 1]);
      render(list, order.map(row));
    };
    const up = index > 0 && button("Earlier", moveUp, { class: "small", "aria-label": `Earlier: ${side}` });
    return html("li", {}, html("span", {}, `${index + 1}.`, sideMark(view, side), isolated(side)), up);
  };
  render(list, order.map(row));
  const save = () => session.command({ do: inSetup ? "start" : "reorder", order });
  openForm("Turn order", list, inSetup ? "Start in this order" : "Save", save);
}
