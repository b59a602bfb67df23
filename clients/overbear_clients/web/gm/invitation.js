/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Links } from "./links.js"
 */
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, render } from "../ui/dom.js";
import { drawOffer, drawSideControllers } from "./assignment.js";
import { drawAddresses, drawCodedLink, drawLink, linkTo, openReissue, showLinks } from "./links.js";
import { ABOUT_REFEREES, openRefereeLink } from "./referee.js";

const ON_A_LOCAL_NETWORK = /^http:\/\/(10|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d/;

/**
 * @param {FightStream} fight
 * @param {Send} send
 */
export function openInvitation(fight, send) {
  // A campaign's fight opens when it begins, and its party comes with players.
  const isPrepared = fight.view.preparing && Boolean(fight.view.campaign);
  if (fight.view.preparing && !isPrepared) send({ do: "invite" });
  const links = html("div", { class: "stack" }, html("p", { class: "soft" }, "Fetching the links…"));
  const offers = html("div", { class: "stack" });
  /** @type {() => Promise<void>} */
  const refresh = () => showLinks(fight, links, (answer) => drawLinks(fight, answer, refresh));
  const drawOffers = () =>
    render(
      offers,
      drawOffer(fight.view, send, "Players who join will have nobody to pick."),
      fight.kind === "fight" && [html("h3", {}, "Who plays each side?"), drawSideControllers(fight.view, send)],
    );
  const peopled = !isPrepared && Object.keys(fight.view.combatants).length > 0;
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
  const invitation = (role, about, ...more) =>
    drawCodedLink(`the ${role}s' link`, linkTo(fight, links, links.tokens[role]), links.qr[role], about, more);
  return [
    drawReach(links),
    invitation(
      "player",
      fight.view.campaign
        ? "Send this link to your players, once. Each types a name, picks a character, and has a seat at every fight."
        : "Send this link to your players. Each types a name and picks a combatant.",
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
    fight.kind === "fight" && drawRefereeFold(fight),
    html(
      "details",
      {},
      html("summary", {}, "Your own link, for another device"),
      drawCodedLink(
        "the GM's link",
        linkTo(fight, links, links.tokens.gm),
        links.qr.gm,
        "Whoever has this link is the GM. Keep it off a shared screen.",
        replace(
          "gm",
          "Every other tab and device that you use as the GM will be shut out. One that knows the host key can get back in, so if such a device is lost, first run “overbear link --replace-key” on the server.",
        ),
      ),
    ),
  ];
}

/** @param {FightStream} fight */
function drawRefereeFold(fight) {
  const show = button("Show the referee's link", () => openRefereeLink(fight), { class: "small" });
  return html(
    "details",
    {},
    html("summary", {}, "A referee, for a dispute"),
    html("div", { class: "stack" }, html("p", {}, ABOUT_REFEREES), html("div", {}, show)),
  );
}

/**
 * Who can open these links, and for how long, unless the answer is anyone and always.
 * @param {Links} links
 */
function drawReach({ base, bases, local_only, tunnel }) {
  const share = html("code", {}, "overbear serve --share");
  if (tunnel === "closed")
    return html(
      "p",
      { class: "caution" },
      html("b", {}, "The tunnel is down, so friends elsewhere cannot get in. "),
      "The server is opening another. Come back here in a minute for the new links.",
    );
  if (tunnel && base === bases[0]) return hint("These links last until the server stops. Next time, send new ones.");
  if (tunnel) return hint("These links work on your network only. For friends elsewhere, choose the first address.");
  if (!local_only) return ON_A_LOCAL_NETWORK.test(base) && hint(["For friends elsewhere, start the server with ", share, "."]);
  return html(
    "p",
    { class: "caution" },
    html("b", {}, "These links work on this computer only. "),
    "For friends elsewhere, stop the server and start it with ",
    share,
    "; for friends on your network, with ",
    html("code", {}, "overbear serve --host 0.0.0.0"),
    ". Everything will be just as you left it.",
  );
}
