/**
 * @import { Table } from "../play/table.js"
 * @typedef {object} Links
 * @property {Record<"gm" | "player" | "spectator", string>} tokens
 * @property {Record<string, string>} seats
 * @property {string} base
 * @property {boolean} local_only
 * @property {Record<"player" | "spectator", string[]>} qr
 */
import { copyField } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, render, svg } from "../ui/dom.js";
import { announce, reasonOf } from "../ui/notices.js";
import { drawOffer, drawSideKeepers } from "./controllers.js";

/** The blank border, in modules, that a QR reader needs. */
const QUIET_ZONE = 4;

/**
 * @param {Table} table
 * @param {Links} links
 * @param {string} token
 * @param {string} [query]
 */
export function linkTo({ session }, { base }, token, query = "") {
  return `${base.replace(/\/$/, "")}/f/${session.fight}${query}#${token}`;
}

/**
 * A link and its copy button.
 * @param {string} label
 * @param {string} link
 */
export function drawLink(label, link) {
  const copy = async (/** @type {MouseEvent} */ { currentTarget }) => {
    const field = currentTarget instanceof HTMLElement && currentTarget.previousElementSibling;
    if (!(field instanceof HTMLInputElement && currentTarget instanceof HTMLElement)) return;
    const outcome = (await copyField(field)) ? "Copied" : "Now copy it";
    currentTarget.textContent = outcome;
    announce(outcome);
  };
  const field = html("input", { readonly: true, value: link, "aria-label": label });
  return html("div", { class: "row link" }, field, button("Copy", copy, { "aria-label": `Copy: ${label}` }));
}

/**
 * Asks before making a link's old token useless.
 * @param {Table} table
 * @param {string} link
 * @param {string} consequence
 * @param {() => unknown} [then]
 */
export function openReissue({ session }, link, consequence, then) {
  const reissue = async () => {
    await session.command({ do: "reissue", link });
    await then?.();
  };
  openForm("Replace this link?", html("p", {}, consequence), "Replace it", reissue, { danger: true });
}

/** @param {Table} table */
export function openInvitation(table) {
  const links = html("div", { class: "stack" }, html("p", { class: "soft" }, "Fetching the links…"));
  const offers = html("div", { class: "stack" });
  const refresh = () =>
    table.session.request("links").then(
      (answer) => render(links, drawLinks(table, answer, refresh)),
      (error) => render(links, html("p", { class: "problem" }, reasonOf(error))),
    );
  const drawOffers = () =>
    render(
      offers,
      drawOffer(table, "Players who join will have nobody to pick."),
      html("h3", {}, "Who plays each side?"),
      drawSideKeepers(table),
    );
  const peopled = Object.keys(table.session.view.combatants).length > 0;
  const dialog = openDialog("Invite", [links, peopled && offers], { wide: true });
  dialog.addEventListener("close", table.session.watch(drawOffers));
  drawOffers();
  refresh();
}

/**
 * @param {Table} table
 * @param {Links} links
 * @param {() => unknown} refresh
 */
function drawLinks(table, links, refresh) {
  /** @type {(link: string, consequence: string) => Element} */
  const replace = (link, consequence) =>
    html(
      "div",
      {},
      button("Replace this link", () => openReissue(table, link, consequence, refresh), { class: "small" }),
    );
  /** @type {(role: "player" | "spectator", about: string, ...more: Element[]) => Element} */
  const invitation = (role, about, ...more) => {
    const link = drawLink(`The ${role}s' link`, linkTo(table, links, links.tokens[role]));
    const words = html("div", { class: "stack" }, html("p", {}, about), link, more);
    return html(
      "div",
      { class: "invitation" },
      words,
      drawQr(links.qr[role], `QR code of the ${role}s' link`),
    );
  };
  return [
    links.local_only && drawLocalWarning(),
    invitation(
      "player",
      "Send this link to your players. Each types a name and picks a combatant.",
      replace("player", "Nobody new can join with the old link. Players who have joined keep their seats."),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Spectators and streams"),
      invitation(
        "spectator",
        "Spectators can watch and rewind. The second link is a bare board, for a stream's browser source.",
        drawLink("The overlay's link", linkTo(table, links, links.tokens.spectator, "?overlay")),
        replace("spectator", "Everyone watching now will be shut out until they have the new link."),
      ),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Your own link, for another device"),
      html(
        "div",
        { class: "stack" },
        html("p", {}, "Whoever has this link is the GM. Keep it off a shared screen."),
        drawLink("The GM's link", linkTo(table, links, links.tokens.gm)),
        replace("gm", "Every other tab and device that you use as the GM will be shut out."),
      ),
    ),
  ];
}

function drawLocalWarning() {
  return html(
    "p",
    { class: "caution" },
    html("b", {}, "These links work on this computer only. "),
    "For friends on your network, stop the server and start it with ",
    html("code", {}, "overbear serve --host 0.0.0.0"),
    ". For friends elsewhere, run a tunnel or proxy and give its address as ",
    html("code", {}, "--public-url"),
    ". The fight will be just as you left it.",
  );
}

/**
 * @param {string[]} rows
 * @param {string} label
 */
function drawQr(rows, label) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (Number(dark) ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: squares.join("") }),
  );
}
