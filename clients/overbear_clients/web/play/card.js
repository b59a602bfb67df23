/** @import { Child } from "../ui/dom.js" */
import { html } from "../ui/dom.js";

/**
 * Shows one card in an otherwise empty page.
 * @param {Element} page
 * @param {Child} title
 * @param {Child} content
 */
export function showCard(page, title, content) {
  const brand = html(
    "a",
    { class: "brand", href: "../" },
    html("img", { src: "../static/icon.svg", alt: "" }),
    "Overbear",
  );
  page.replaceChildren(html("main", { class: "card alone stack" }, brand, html("h1", {}, title), content));
}
