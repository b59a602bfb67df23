/**
 * @import { Catalogue } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Import } from "./importing.js"
 * @import { Create } from "./new-fight.js"
 * @typedef {{fight: string, name: string, rules: string, status: string, round: number, time: number, token: string}} FightSummary
 */
import { gmAddress } from "../net/keyring.js";
import { recentVisits } from "../net/visits.js";
import { button, hint, iconButton, labelled, tag } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { reasonOf, toast } from "../ui/notices.js";
import { confirmDelete } from "./deleting.js";
import { openImport } from "./importing.js";

const FIGHTS_AT_FIRST = 8;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return html("section", { class: "stack", "aria-label": title }, html("h2", {}, title), ...content);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} rules
 */
function titleOf(catalogue, rules) {
  return catalogue.rules.find(({ name }) => name === rules)?.title ?? rules;
}

/**
 * @param {Catalogue} catalogue
 * @param {Create} create
 */
export function samplesSection(catalogue, create) {
  const cards = catalogue.samples.map(({ id, rules, name, about }, index) => {
    const open = () => create({ sample: id }).catch((error) => toast(reasonOf(error)));
    return html(
      "li",
      { class: "card sample" },
      html("p", { class: "eyebrow" }, titleOf(catalogue, rules)),
      html("h3", {}, name),
      html("p", {}, about),
      button("Play this fight", open, {
        class: index === 0 ? "primary" : null,
        "aria-label": `Play this fight: ${name}`,
      }),
    );
  });
  return section("Try a sample fight", html("ul", { class: "samples" }, cards));
}

/**
 * The host's list of every fight on the server.
 * @param {Catalogue} catalogue
 * @param {FightSummary[]} fights
 * @param {{remove: (fight: string) => Promise<unknown>, load: Import, list: () => Promise<FightSummary[]>}} host
 */
export function fightsSection(catalogue, fights, host) {
  const card = html("div", { class: "card stack" });
  let kept = fights;

  const row = (/** @type {FightSummary} */ summary) => {
    const name = summary.status === "damaged" ? "A damaged fight" : summary.name;
    const remove = async () => {
      await host.remove(summary.fight);
      kept = kept.filter((other) => other !== summary);
      draw();
    };
    const bin = iconButton("bin", `Delete: ${name}`, () =>
      confirmDelete(summary.fight, isolated(name), remove),
    );
    return html("li", { "data-key": summary.fight }, drawFightSummary(catalogue, summary), bin);
  };
  /** @type {Import} */
  const load = async (upload) => {
    await host.load(upload);
    if (!upload.signal.aborted) return;
    kept = await host.list();
    draw();
    toast("It was too late to cancel the import. The fight is under Your fights, where you can delete it.");
  };
  const list = (/** @type {FightSummary[]} */ some) => html("ul", { class: "fights" }, some.map(row));
  const draw = () => {
    const [latest, older] = [kept.slice(0, FIGHTS_AT_FIRST), kept.slice(FIGHTS_AT_FIRST)];
    render(
      card,
      latest.length > 0 ? list(latest) : hint("None yet. Every fight is kept here, just as you left it."),
      older.length > 0 && html("details", {}, html("summary", {}, `${older.length} older`), list(older)),
      html(
        "div",
        {},
        button("Import a fight", () => openImport(load)),
      ),
    );
  };
  draw();
  return section("Your fights", card);
}

/**
 * @param {Catalogue} catalogue
 * @param {FightSummary} summary
 */
function drawFightSummary(catalogue, { fight, name, rules, status, round, time, token }) {
  if (status === "damaged") return html("p", { class: "problem" }, "A damaged fight: ", isolated(name));
  if (status === "needs_upgrade") return html("p", { class: "problem" }, isolated(name));
  const stage = status === "playing" ? `Round ${round}` : status === "setup" ? "Setting up" : "Finished";
  const facts = html("small", {}, titleOf(catalogue, rules), " ", html("time", {}, WHEN.format(time)));
  const title = html("span", {}, html("b", {}, isolated(name)), facts);
  return html("a", { href: gmAddress(fight, token) }, title, tag(stage));
}

/** @param {(key: string) => Promise<void>} unlock */
export function keySection(unlock) {
  const key = html("input", { type: "password", required: true, autocomplete: "off" });
  const content = [
    html(
      "p",
      {},
      "To play or watch, ask your GM for a link. To run fights, open the link that the server printed when it started, or type its key.",
    ),
    labelled("Host key", key),
  ];
  const submit = () => unlock(key.value.trim().split("#").at(-1) ?? "");
  return section("Are you the host?", html("div", { class: "card" }, form(content, "Unlock", submit)));
}

/** The tables at which this browser has sat, for someone who cannot list the server's. */
export function visitsSection() {
  const rows = recentVisits().map(({ fight, seat, name }) => {
    const role = seat === "gm" ? "GM" : seat === "spectator" ? "Spectator" : "Player";
    return html(
      "li",
      {},
      html("a", { href: `f/${fight}?seat=${seat}` }, html("b", {}, isolated(name)), tag(role)),
    );
  });
  return (
    rows.length > 0 &&
    section("Back to your tables", html("div", { class: "card" }, html("ul", { class: "fights" }, rows)))
  );
}
