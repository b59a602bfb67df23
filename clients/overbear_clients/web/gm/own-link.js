/**
 * A GM with no host key has only his link to come back by, and the address bar does not hold it.
 *
 * @import { FightStream } from "../net/fight.js"
 */
import { isLinkUnkept, noteLinkKept } from "../net/keyring.js";
import { button } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { drawLink, linkTo, showLinks } from "./links.js";

/**
 * @param {FightStream} fight
 * @param {() => void} changed
 */
export function drawLinkReminder(fight, changed) {
  if (!isLinkUnkept(fight.id)) return null;
  return html(
    "div",
    { class: "caution nudge", "data-key": "own link" },
    html("p", {}, html("b", {}, "Keep your link."), ` Without it, only this browser can open your ${fight.kind}.`),
    button("Show my link", () => openOwnLink(fight, changed), { class: "small" }),
  );
}

/**
 * @param {FightStream} fight
 * @param {() => void} changed
 */
export function openOwnLink(fight, changed) {
  const place = html("div", { class: "stack" });
  showLinks(fight, place, (links) => {
    // Behind a proxy the server may know only its loopback address, and this page's own has just worked.
    const base = links.local_only ? new URL("..", location.href).href : links.base;
    const link = linkTo(fight, { ...links, base }, links.tokens.gm);
    const save = () => saveFile(`${fileStem(fight.view.name)}-gm-link.txt`, `${link}\n`);
    return [drawLink("The GM's link", link), html("div", {}, button("Save it as a file", save))];
  });
  const about = `It opens this ${fight.kind} in any browser. Whoever has it is the GM, so keep it to yourself.`;
  openForm("Your link", [html("p", {}, about), place], "I have kept it", () => {
    noteLinkKept(fight.id);
    changed();
  });
}
