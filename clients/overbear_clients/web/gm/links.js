/**
 * Showing and replacing the links of a fight, or of its campaign.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Child } from "../ui/dom.js"
 *
 * @typedef {object} Links
 * @property {Record<string, string>} tokens By link. The referee's and the commentator's come only if asked for, and
 *   a player gets only his `own`.
 * @property {Record<string, string>} seats
 * @property {string} base
 * @property {string[]} bases
 * @property {boolean} local_only
 * @property {"open" | "closed"} [tunnel] Only under `serve --share`.
 * @property {Record<"gm" | "player" | "spectator" | "own", string[]>} qr The GM's comes only in a campaign.
 */
import { readStored, writeStored } from "../net/storage.js";
import { copyField } from "../ui/clipboard.js";
import { button, dropdown, labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, render, svg } from "../ui/dom.js";
import { announce, reasonOf } from "../ui/notices.js";
import { titled } from "../ui/words.js";

/** The blank border, in modules, that a QR reader needs. */
const QUIET_ZONE = 4;

/**
 * Fetches the links, and draws them in `place`, or else the reason why not.
 * @param {FightStream} fight
 * @param {Element} place
 * @param {(links: Links) => Child} draw
 * @param {"referee" | "commentator"} [also]
 */
export function showLinks(fight, place, draw, also) {
  return fight.request("links", { base: readStored("base"), ...(also && { [also]: true }) }).then(
    (links) => render(place, draw(links)),
    (error) => render(place, html("p", { class: "problem" }, reasonOf(error))),
  );
}

/**
 * In a campaign it leads there, and so lasts. Only a referee's is for the one fight.
 * @param {FightStream} fight
 * @param {Links} links
 * @param {string} token
 * @param {string} [query]
 */
export function linkTo(fight, { base, tokens }, token, query = "") {
  const campaign = token !== tokens.referee && fight.view.campaign;
  return `${base.replace(/\/$/, "")}/${campaign ? `c/${campaign}` : `f/${fight.id}`}${query}#${token}`;
}

/**
 * The choice among the server's addresses, where it has several. It is remembered for every link.
 * @param {Links} links
 * @param {() => unknown} refresh
 */
export function drawAddresses({ base, bases }, refresh) {
  const label = "If the link does not open, try another of this computer's addresses";
  const options = bases.map((each) => /** @type {const} */ ([each, new URL(each).hostname]));
  const choose = (/** @type {string} */ chosen) => {
    writeStored("base", chosen);
    refresh();
  };
  return bases.length > 1 && labelled(label, dropdown(label, options, base, choose));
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
 * A link beside its QR code.
 * @param {string} whose Such as "the players' link".
 * @param {string} link
 * @param {string[] | undefined} code
 * @param {string} about
 * @param {Child[]} more
 */
export function drawCodedLink(whose, link, code, about, ...more) {
  const words = html("div", { class: "stack" }, html("p", {}, about), drawLink(titled(whose), link), ...more);
  return html("div", { class: "invitation" }, words, code && drawQr(code, `QR code of ${whose}`));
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

/**
 * Asks before making a link's old token useless.
 * @param {FightStream} fight
 * @param {string} link
 * @param {string} consequence
 * @param {() => unknown} [then]
 */
export function openReissue(fight, link, consequence, then, verb = "Replace") {
  const reissue = async () => {
    await fight.command({ do: "reissue", link });
    await then?.();
  };
  openForm(`${verb} this link?`, html("p", {}, consequence), `${verb} it`, reissue, { danger: true });
}
