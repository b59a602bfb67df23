/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Field } from "../protocol.js"
 */
import { sideMark } from "../boards/token.js";
import { button, labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { fieldsEditor } from "../ui/fields.js";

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

/** @param {FightStream} fight */
export function openSettings(fight) {
  const settings = fieldsEditor(SETTINGS, { ...fight.view.settings, name: fight.view.name });
  settings.element.className = "one-column";
  const save = () => {
    const changes = settings.changes();
    return Object.keys(changes).length > 0 && fight.command({ do: "configure", ...changes });
  };
  openForm("Name, sheets and dice", settings.element, "Save", save);
}

/** @param {FightStream} fight */
export function openRuling(fight) {
  const text = html("textarea", { rows: 3, required: true, dir: "auto" });
  const field = labelled(
    "Your ruling",
    text,
    "It goes into the log for everyone, and changes nothing by itself.",
  );
  openForm("Record a ruling", field, "Record it", () => fight.command({ do: "rule", text: text.value }));
}

/** @param {FightStream} fight */
export function openOrder(fight) {
  const { view } = fight;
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
  const save = () => fight.command({ do: inSetup ? "start" : "reorder", order });
  openForm("Turn order", list, inSetup ? "Start in this order" : "Save", save);
}
