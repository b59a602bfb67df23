/** @import { Child } from "../ui/dom.js" */
import { button, iconButton } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** On a shared screen nothing leads to the start page, which lists the GM's own tables. */
export const IS_SHARED = new URLSearchParams(location.search).has("shared");

/**
 * The head of a table's page, or of a campaign's.
 * @param {Child} content
 * @param {{invite?: () => unknown, openMenu: () => void}} actions Only the GM invites.
 */
export function drawMasthead(content, { invite, openMenu }) {
  const mark = html("img", { src: "../static/icon.svg", alt: IS_SHARED ? "" : "Overbear: start page" });
  return html(
    "header",
    { class: "masthead" },
    html("a", { class: "brand", href: IS_SHARED ? null : "../" }, mark),
    content,
    invite && button([icon("invite"), html("span", { class: "roomy" }, "Invite")], invite, { "aria-label": "Invite" }),
    iconButton("menu", "Menu", openMenu),
  );
}
