/**
 * The GM's own lists of foes, which the campaign keeps for the box that adds combatants.
 *
 * @import { Opened } from "../gm/roster-reader.js"
 * @import { CampaignStream } from "../net/campaign.js"
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 */
import { readPicks } from "../gm/roster-reader.js";
import { RosterSource } from "../gm/roster-source.js";
import { button, hint, labelled } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";

/** As the server has them. */
const MOST_ENTRIES = 500;
const PICKS_AT_ONCE = 100;
const NAMED_IF_LEFT_OUT = 5;
const EXAMPLE = "Name, HD, AC, Damage\nBog hag, 4, 5, 1d8\nMarsh wolf, 2, 7, 1d6";

/**
 * @param {CampaignStream} campaign
 * @param {FightStream} table The party's.
 * @param {Send} send
 */
export function openBestiaries(campaign, table, send) {
  const content = html("div", { class: "stack" });
  const row = (/** @type {[string, number]} */ [name, count]) => {
    const about = html("p", {}, "Those whom you have added to fights stay there.");
    const drop = () => send({ do: "drop_bestiary", name });
    const ask = () => openForm(`Drop ${isolatedText(name)}?`, about, "Drop it", drop, { danger: true });
    return html(
      "li",
      { "data-key": name },
      html("span", {}, html("b", {}, isolated(name)), " ", html("small", {}, count === 1 ? "1 entry" : `${count} entries`)),
      button("Drop", ask, { class: "small", "aria-label": `Drop: ${name}` }),
    );
  };
  const draw = () => {
    const rows = Object.entries(campaign.view.bestiaries ?? {}).map(row);
    render(
      content,
      hint("In each of the campaign's fights, Add combatants lets you pick from these. Only you see them."),
      rows.length > 0 && html("ul", { class: "listing" }, rows),
      html("div", {}, button("Add a bestiary", () => openNewBestiary(campaign, table))),
    );
  };
  openDialog("Bestiaries", content).addEventListener("close", campaign.watch(draw));
  draw();
}

/**
 * @param {CampaignStream} campaign
 * @param {FightStream} table
 */
function openNewBestiary(campaign, table) {
  const name = html("input", { required: true, dir: "auto", autocomplete: "off", placeholder: "Marsh dwellers" });
  const place = html("div", { class: "stack" });
  /** @type {Opened | null} */
  let opened = null;
  /** @type {RosterSource} */
  const source = new RosterSource(() => draw(), `${campaign.id}/form/bestiary`);
  const draw = () => render(place, source.draw(table, false, EXAMPLE), opened && source.drawQuestions(opened));
  const keep = async () => {
    if (source.isEmpty) throw new Error("Paste a list or choose a file first.");
    if (campaign.view.bestiaries?.[name.value.trim()]) throw new Error("A bestiary has that name. Drop it, or pick another.");
    opened = await source.read(table, 0);
    draw();
    if (opened.unclear_ac) throw new Error("Say which way the AC counts first.");
    const { combatants, unread } = await sheetsOf(table, opened);
    if (combatants.length === 0) throw new Error(unread[0].problem);
    await campaign.command({ do: "keep_bestiary", name: name.value.trim(), combatants });
    const names = unread.slice(0, NAMED_IF_LEFT_OUT).map((each) => each.name).join(", ");
    const others = unread.length > NAMED_IF_LEFT_OUT ? ` and ${unread.length - NAMED_IF_LEFT_OUT} more` : "";
    // Once this dialog has gone, or the message would go with it.
    if (unread.length > 0) setTimeout(() => toast(`Left out, as unreadable: ${names}${others}.`));
  };
  draw();
  openForm("Add a bestiary", [labelled("Name", name), place], "Keep it", keep, {
    wide: true,
    done: () => source.chooseFile(undefined),
  });
}

/**
 * One sheet of each entry, with no side or id, which the fight gives. Hit dice are kept, to be rolled anew.
 * @param {FightStream} table
 * @param {Opened} opened
 */
async function sheetsOf(table, { entries }) {
  if (entries.length > MOST_ENTRIES) throw new Error(`A bestiary holds ${MOST_ENTRIES} entries at most, and this has ${entries.length}.`);
  const readings = [];
  for (let start = 0; start < entries.length; start += PICKS_AT_ONCE) {
    const picks = entries.slice(start, start + PICKS_AT_ONCE).map((entry) => ({ entry, mends: { count: "1" }, rolls: false }));
    readings.push(...(await readPicks(table, picks, 0)));
  }
  return {
    combatants: readings.flatMap(({ combatants, figures }) => {
      const rolled = /d/.test(figures.hp ?? "") && { hit_dice: figures.hp };
      return combatants.slice(0, 1).map(({ side, id, ...sheet }) => ({ ...sheet, ...rolled }));
    }),
    unread: readings.flatMap(({ figures, problems }, index) =>
      problems.length > 0 ? { name: figures.name ?? entries[index].place, problem: problems[0].message } : [],
    ),
  };
}
