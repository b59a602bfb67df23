/**
 * @import { Catalogue } from "./protocol.js"
 * @import { Import, Made } from "./start/importing.js"
 */
import { Connection, Refused } from "./net/connection.js";
import { gmAddress, noteLinkUnkept } from "./net/keyring.js";
import { keepSeatsInCookie } from "./net/seat-cookie.js";
import { readStored, writeStored } from "./net/storage.js";
import { campaignsSection, drawCampaignOffer } from "./start/campaigns.js";
import { fightsSection } from "./start/fights.js";
import { importFight } from "./start/importing.js";
import { newFightForm } from "./start/new-fight.js";
import { keySection, samplesSection, section, visitsSection } from "./start/sections.js";
import { html } from "./ui/dom.js";
import { reasonOf, toast } from "./ui/notices.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const connection = new Connection(new URL(".", location.href));
let creating = false;

/**
 * Creates a fight or a campaign, and goes to its page.
 * @param {{key: string}} fields
 * @param {"create" | "create_campaign"} [type]
 */
async function create(fields, type = "create") {
  if (creating) return;
  creating = true;
  try {
    const made = await connection.request(type, fields);
    if (!fields.key) noteLinkUnkept(made.campaign ?? made.fight);
    enter(made);
  } catch (error) {
    creating = false;
    throw error;
  }
}

/** @param {Made} made */
function enter({ fight = "", campaign, tokens }) {
  location.assign(campaign ? gmAddress(campaign, tokens.gm, "c") : gmAddress(fight, tokens.gm));
}

/**
 * @param {string} key
 * @param {() => unknown} broughtBack It may have been a campaign.
 */
function hostRequests(key, broughtBack) {
  /** @type {Import} */
  const load = async (upload) => {
    const made = await importFight(connection, key, upload);
    if (!upload.signal.aborted) enter(made);
  };
  return {
    load,
    list: (/** @type {object} */ which = {}) => connection.request("fights", { key, ...which }),
    bringBack: (/** @type {string} */ fight) => connection.request("undelete", { key, fight }).then(broughtBack),
    erase: (/** @type {string} */ fight) => connection.request("erase", { key, fight }),
    remove: (/** @type {string} */ fight) => connection.request("delete", { key, fight }),
  };
}

async function openStartPage() {
  await keepSeatsInCookie(new URL(".", location.href));
  /** @type {Catalogue} */
  const catalogue = await connection.request("catalogue");
  let key = "";
  // Made once, so that what was typed into it outlasts unlocking the page.
  const form = newFightForm(catalogue.rules, (fields) => create({ key, ...fields }));
  const offer = drawCampaignOffer((fields) => create({ key, ...fields }, "create_campaign"));

  /** @param {HTMLElement} fights The host's list, or what a guest has in its place. */
  const show = (fights) => {
    if (!key && !catalogue.public) return page.replaceChildren(fights);
    const samples = samplesSection(catalogue, (fields) => create({ key, ...fields }));
    const own = section("Start your own", html("div", { class: "card" }, form), offer);
    page.replaceChildren(samples, html("div", { class: "columns" }, own, fights));
  };
  const unlock = async (/** @type {string} */ typed) => {
    const campaigns = campaignsSection((which) => connection.request("campaigns", { key: typed, ...which }));
    const fights = await fightsSection(catalogue, hostRequests(typed, campaigns.refresh));
    await campaigns.refresh();
    key = typed;
    if (writeStored("host", key)) history.replaceState(null, "", location.pathname);
    show(fights);
    // A GM who has a campaign has most likely come for it.
    page.prepend(campaigns.element);
  };
  const showLocked = () => show(html("div", { class: "stack" }, visitsSection(), keySection(unlock)));

  const known = decodeURIComponent(location.hash.slice(1)) || readStored("host");
  if (!known) return showLocked();
  try {
    await unlock(known);
  } catch (error) {
    if (error instanceof Refused && error.code === "forbidden" && known === readStored("host"))
      writeStored("host", null);
    showLocked();
    toast(reasonOf(error));
  }
}

connection.listener = {
  changed: () => {
    const trouble = connection.obstacle.cause ?? "The server is not answering. Trying again…";
    status.textContent = connection.state === "lost" ? trouble : "";
  },
  message: ({ store }) =>
    (status.textContent = store === "away" ? "The server cannot reach its store. Trying again…" : ""),
};
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
openStartPage().catch((error) => toast(reasonOf(error)));
