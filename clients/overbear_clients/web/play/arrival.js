/**
 * How the page of a table or of a campaign opens, and how it closes.
 *
 * @import { Aggregate, Stream } from "../net/stream.js"
 * @import { Catalogue, View } from "../protocol.js"
 */
import { loadPicturesFrom } from "../boards/pictures.js";
import { Receipts } from "../evidence/receipts.js";
import { Connection } from "../net/connection.js";
import { Keyring } from "../net/keyring.js";
import { keepSeatsInCookie } from "../net/seat-cookie.js";
import { html } from "../ui/dom.js";
import { reasonOf } from "../ui/notices.js";
import { showCard } from "./card.js";
import { joinByLink } from "./join.js";
import { IS_OVERLAY } from "./overlay-link.js";

const id = location.pathname.split("/").at(-1) ?? "";

/**
 * Joins the stream that the page's address names.
 * @template {Pick<View, "seats" | "campaign">} Seen
 * @param {Element} page
 * @param {Aggregate<Seen>} aggregate
 * @returns {Promise<[Stream<Seen>, Catalogue]>}
 */
export async function arrive(page, aggregate) {
  // Pasting another link to the same page into the tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  // The Back button may bring the page back as it was left, with the token and the address of that time.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const home = new URL("..", location.href);
  const connection = new Connection(home, aggregate.kind);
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
  // Asked together, to spare a slow link a round trip.
  const [catalogue, stream] = await Promise.all([
    connection.request("catalogue"),
    joinByLink(page, aggregate, connection, new Keyring(id)),
  ]);
  loadPicturesFrom({
    address: (image, size) => `${id}/images/${image}${size === "small" ? "/small" : ""}`,
    figures: async () => (await (await fetch("../static/boards/figures.json")).json()).figures,
  });
  stream.watch(() => connection.ending && showClosed(page, aggregate, connection.ending));
  // Once the GM has given a newcomer his old seat back, his token leads there. A campaign's fight may lack
  // a seat that is sound, so there the campaign is asked.
  const { role, seat } = stream;
  const isSeatGone = () => role === "player" && !stream.view.campaign && !stream.view.seats[seat ?? ""];
  stream.watch(() => isSeatGone() && location.reload());
  return [stream, catalogue];
}

/**
 * @param {Element} page
 * @param {{kind: string}} aggregate
 * @param {unknown} reason
 */
export function showClosed(page, { kind }, reason) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Overbear";
  const asked = new URLSearchParams(location.search);
  const [campaign, seat] = ["campaign", "seat"].map((name) => encodeURIComponent(asked.get(name) ?? ""));
  /** @type {(href: string, words: string) => Element | false} */
  const link = (href, words) => !IS_OVERLAY && html("p", {}, html("a", { href }, words));
  showCard(page, `This ${kind === "fight" ? "table" : kind} is closed to you`, [
    html("p", { role: "alert" }, reasonOf(reason)),
    campaign && link(`../c/${campaign}?seat=${seat}${location.hash}`, "Back to the campaign"),
    new Receipts(id).latest !== null && link("../audit", `What this browser kept of the ${kind}`),
  ]);
}
