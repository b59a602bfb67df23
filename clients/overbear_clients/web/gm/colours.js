/** @import { FightStream } from "../net/fight.js" */
import { COLOURS, sideClass, sideMark } from "../boards/token.js";
import { hint } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** @param {FightStream} fight */
export function openColours(fight) {
  const { view } = fight;
  const colourOf = (/** @type {string} */ side) => COLOURS[Number(sideClass(view, side).replace("side-", ""))];
  /** Past the sixth side the usual colours come round again, and two sides cannot be given the same one. */
  const picked = new Map([...view.sides].reverse().map((side) => [colourOf(side), side]));
  const list = html("div", { class: "stack" });

  /** @type {(side: string, colour: string) => void} Whoever had that colour gets this side's in exchange. */
  const pick = (side, colour) => {
    const [own] = [...picked].find(([, wearer]) => wearer === side) ?? [];
    const other = picked.get(colour);
    if (own && other) picked.set(own, other);
    else if (own) picked.delete(own);
    picked.set(colour, side);
    draw();
  };
  /** @type {(side: string, colour: string, group: number) => Element} */
  const swatch = (side, colour, group) =>
    html(
      "label",
      { class: "swatch", title: titled(colour) },
      html("input", {
        type: "radio",
        name: `side-${group}`,
        checked: picked.get(colour) === side,
        "aria-label": titled(colour),
        onchange: () => pick(side, colour),
      }),
      sideMark({ ...view, colours: { [side]: colour } }, side),
    );
  const row = (/** @type {string} */ side, /** @type {number} */ group) =>
    html(
      "fieldset",
      { class: "swatches" },
      html("legend", {}, isolated(side)),
      COLOURS.map((colour) => swatch(side, colour, group)),
    );
  const draw = () => render(list, view.sides.map(row));
  draw();
  const save = () =>
    fight.command({ do: "colours", colours: Object.fromEntries([...picked].map(([colour, side]) => [side, colour])) });
  openForm("The sides' colours", [list, hint("Everyone sees them, and so do the replay and the overlay.")], "Save", save);
}
