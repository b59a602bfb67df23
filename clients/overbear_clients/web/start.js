/**
 * @import { Catalogue } from "./protocol.js"
 * @import { Import } from "./start/importing.js"
 * @import { PastFight } from "./start/sections.js"
 */
import { Connection, Refused } from "./net/connection.js";
import { gmAddress } from "./net/keyring.js";
import { recall, remember } from "./net/storage.js";
import { carriedHere, carryOnward } from "./start/carried.js";
import { importFight } from "./start/importing.js";
import { newFightForm } from "./start/new-fight.js";
import { fightsSection, keySection, samplesSection, section, visitsSection } from "./start/sections.js";
import { html } from "./ui/dom.js";
import { reasonOf, toast } from "./ui/notices.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const connection = new Connection(new URL(".", location.href));
let creating = false;

/**
 * Creates a fight and goes to its table.
 * @param {object} fields
 * @param {object[]} [combatants]
 */
async function create(fields, combatants = []) {
  if (creating) return;
  creating = true;
  try {
    const { fight, tokens } = await connection.request("create", fields);
    if (combatants.length > 0) {
      await connection.request("join", { fight, token: tokens.gm });
      await connection.request("command", { command: { do: "add", combatants } });
      carryOnward(null);
    }
    location.assign(gmAddress(fight, tokens.gm));
  } catch (error) {
    creating = false;
    throw error;
  }
}

/** @param {string} key */
function hostsPowers(key) {
  /** @type {Import} */
  const load = async (upload) => {
    const { fight, tokens } = await importFight(connection, key, upload);
    if (!upload.signal.aborted) location.assign(gmAddress(fight, tokens.gm));
  };
  return {
    load,
    list: async () => (await connection.request("fights", { key })).fights,
    remove: (/** @type {string} */ fight) => connection.request("delete", { key, fight }),
  };
}

/**
 * @param {Catalogue} catalogue
 * @param {string} key
 */
async function unlock(catalogue, key) {
  const { fights } = await connection.request("fights", { key });
  if (remember("host", key)) history.replaceState(null, "", location.pathname);
  show(catalogue, key, fights);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} key
 * @param {PastFight[] | null} fights Null without the host key.
 */
function show(catalogue, key, fights) {
  const locked = () =>
    html(
      "div",
      { class: "stack" },
      visitsSection(),
      keySection((typed) => unlock(catalogue, typed)),
    );
  const past = fights ? fightsSection(catalogue, fights, hostsPowers(key)) : locked();
  if (!fights && !catalogue.public) return page.replaceChildren(past);
  const carried = carriedHere();
  const form = newFightForm(catalogue.rules, carried, (fields) =>
    create({ key, ...fields }, carried?.combatants),
  );
  const own = html(
    "div",
    { class: "columns" },
    section("Start your own", html("div", { class: "card" }, form)),
    past,
  );
  page.replaceChildren(carried ? "" : samplesSection(catalogue, (fields) => create({ key, ...fields })), own);
}

async function openStartPage() {
  /** @type {Catalogue} */
  const catalogue = await connection.request("catalogue");
  const key = decodeURIComponent(location.hash.slice(1)) || recall("host");
  if (!key) return show(catalogue, "", null);
  try {
    await unlock(catalogue, key);
  } catch (error) {
    if (error instanceof Refused && error.code === "forbidden" && key === recall("host"))
      remember("host", null);
    show(catalogue, "", null);
    toast(reasonOf(error));
  }
}

connection.listener = {
  changed: () =>
    (status.textContent = connection.state === "lost" ? "The server is not answering. Trying again…" : ""),
  message: ({ store }) =>
    (status.textContent = store === "away" ? "The server cannot reach its store. Trying again…" : ""),
};
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
openStartPage().catch((error) => toast(reasonOf(error)));
