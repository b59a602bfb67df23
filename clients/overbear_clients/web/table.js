/** @import { Catalogue } from "./protocol.js" */
import { loadPicturesFrom } from "./boards/pictures.js";
import { Copier } from "./evidence/copier.js";
import { forgetOldestEvidence } from "./evidence/kept.js";
import { Receipts } from "./evidence/receipts.js";
import { Connection } from "./net/connection.js";
import { FIGHT } from "./net/fight.js";
import { Keyring } from "./net/keyring.js";
import { keepSeatsInCookie } from "./net/seat-cookie.js";
import { noteVisit } from "./net/visits.js";
import { showCard } from "./play/card.js";
import { joinByLink } from "./play/join.js";
import { IS_OVERLAY, leaveForSpectatorsOverlay } from "./play/overlay-link.js";
import { Table } from "./play/table.js";
import { html } from "./ui/dom.js";
import { reasonOf } from "./ui/notices.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const id = location.pathname.split("/").at(-1) ?? "";

async function openTable() {
  const home = new URL("..", location.href);
  const connection = new Connection(home);
  const wait = (/** @type {string} */ why) =>
    showCard(page, "One moment", html("p", { role: "status" }, why));
  connection.listener = {
    changed: () =>
      connection.state === "lost" &&
      !page.querySelector("form") &&
      wait(connection.obstacle.cause ?? "The server is not answering. Trying again…"),
    message: ({ store }) => store === "away" && wait("The server cannot reach its store. Trying again…"),
  };

  await keepSeatsInCookie(home);
  const keyring = new Keyring(id);
  // Asked together, to spare a slow link a round trip.
  const [catalogue, fight] = await Promise.all([
    /** @type {Promise<Catalogue>} */ (connection.request("catalogue")),
    joinByLink(page, FIGHT, connection, keyring),
  ]);
  if (IS_OVERLAY && fight.role !== "spectator") return leaveForSpectatorsOverlay(fight);
  noteVisit({ fight: fight.id, seat: fight.holder, name: fight.view.name });
  loadPicturesFrom({
    address: (image, size) => `${id}/images/${image}${size === "small" ? "/small" : ""}`,
    figures: async () => (await (await fetch("../static/boards/figures.json")).json()).figures,
  });
  const table = new Table(fight, catalogue.rules.find(({ name }) => name === fight.view.rules) ?? null);
  document.documentElement.classList.toggle("overlay", IS_OVERLAY);
  page.replaceChildren(table.element);
  table.begin();
  new Receipts(fight.id).title = fight.view.name;
  forgetOldestEvidence();
  // A crowd of spectators would load the server. Each gets his copy when he checks the dice.
  if (fight.role !== "spectator" && fight.role !== "commentator") new Copier(fight).begin();
  fight.watch(() => connection.ending && showClosed(connection.ending));
  // Once the GM has given a newcomer his old seat back, his token leads there.
  const { role, seat } = fight;
  fight.watch(() => role === "player" && !fight.view.seats[seat ?? ""] && location.reload());
}

/** @param {unknown} reason */
function showClosed(reason) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Overbear";
  const hasEvidence = !IS_OVERLAY && new Receipts(id).latest !== null;
  const evidence = hasEvidence && html("p", {}, html("a", { href: "../audit" }, "What this browser kept of the fight"));
  showCard(page, "This table is closed to you", [html("p", { role: "alert" }, reasonOf(reason)), evidence]);
}

// Pasting another of this fight's links into the tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
openTable().catch(showClosed);
