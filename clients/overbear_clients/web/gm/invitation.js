/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Links } from "./links.js"
 */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render, svg } from "../ui/dom.js";
import { drawOffer, drawSideControllers } from "./assignment.js";
import { drawAddresses, drawLink, linkTo, openReissue, showLinks } from "./links.js";
import { ABOUT_REFEREES, openRefereeLink } from "./referee.js";

/** The blank border, in modules, that a QR reader needs. */
const QUIET_ZONE = 4;

/**
 * @param {FightStream} fight
 * @param {Send} send
 */
export function openInvitation(fight, send) {
  if (fight.view.preparing) send({ do: "invite" });
  const links = html("div", { class: "stack" }, html("p", { class: "soft" }, "Fetching the links…"));
  const offers = html("div", { class: "stack" });
  /** @type {() => Promise<void>} */
  const refresh = () => showLinks(fight, links, (answer) => drawLinks(fight, answer, refresh));
  const drawOffers = () =>
    render(
      offers,
      drawOffer(fight.view, send, "Players who join will have nobody to pick."),
      html("h3", {}, "Who plays each side?"),
      drawSideControllers(fight.view, send),
    );
  const peopled = Object.keys(fight.view.combatants).length > 0;
  const dialog = openDialog("Invite", [links, peopled && offers], { wide: true });
  dialog.addEventListener("close", fight.watch(drawOffers));
  drawOffers();
  refresh();
}

/**
 * @param {FightStream} fight
 * @param {Links} links
 * @param {() => unknown} refresh
 */
function drawLinks(fight, links, refresh) {
  /** @type {(link: string, consequence: string) => Element} */
  const replace = (link, consequence) =>
    html(
      "div",
      {},
      button("Replace this link", () => openReissue(fight, link, consequence, refresh), { class: "small" }),
    );
  /** @type {(role: "player" | "spectator", about: string, ...more: Element[]) => Element} */
  const invitation = (role, about, ...more) => {
    const link = drawLink(`The ${role}s' link`, linkTo(fight, links, links.tokens[role]));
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
    drawAddresses(links, refresh),
    html(
      "details",
      {},
      html("summary", {}, "Spectators and streams"),
      invitation(
        "spectator",
        "Spectators can watch and rewind. The second link is a bare board, for a stream's browser source.",
        drawLink("The overlay's link", linkTo(fight, links, links.tokens.spectator, "?overlay")),
        replace("spectator", "Everyone watching now will be shut out until they have the new link."),
      ),
    ),
    html(
      "details",
      {},
      html("summary", {}, "A referee, for a dispute"),
      html(
        "div",
        { class: "stack" },
        html("p", {}, ABOUT_REFEREES),
        html("div", {}, button("Show the referee's link", () => openRefereeLink(fight), { class: "small" })),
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
        drawLink("The GM's link", linkTo(fight, links, links.tokens.gm)),
        replace(
          "gm",
          "Every other tab and device that you use as the GM will be shut out. One that knows the host key can get back in, so if such a device is lost, first run “overbear link --replace-key” on the server.",
        ),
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
