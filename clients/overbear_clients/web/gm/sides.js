/**
 * @import { View } from "../protocol.js"
 * @import { Draft } from "../ui/drafts.js"
 */
import { button, textbox } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

export const PARTY = "party";
export const FOES = "foes";

/**
 * Asks for a side, and offers the fight's own. Until there are two, it offers the players' and their foes' too.
 * @param {string} label
 * @param {View} view
 * @param {Draft<string>} side
 * @param {boolean} [required]
 */
export function drawSideChoice(label, view, side, required = false) {
  const manned = view.sides.filter((name) => Object.values(view.combatants).some((each) => each.side === name));
  const isNew = (/** @type {string} */ name) => !manned.some((each) => each.toLowerCase() === name);
  const usual = manned.length < 2 ? [PARTY, FOES].filter(isNew) : [];
  const choice = (/** @type {string} */ name) =>
    button(html("span", {}, isolated(name), name === PARTY && " (the players)"), () => side.set(name), {
      class: "small",
      "aria-pressed": side.get().trim().toLowerCase() === name.toLowerCase(),
    });
  const box = textbox(side, { required, dir: "auto", autocomplete: "off", placeholder: "Pick one, or type another" });
  return html(
    "div",
    { class: "field side-choice" },
    html("label", {}, html("span", {}, label), box),
    html("div", { class: "row", role: "group", "aria-label": "Sides" }, [...manned, ...usual].map(choice)),
  );
}
