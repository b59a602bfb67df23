/**
 * The page that a proof link opens. It needs no seat, opens no socket, and stores nothing.
 *
 * @import { RuleSet } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { ProofLink } from "./checking.js"
 * @import { Examination } from "./examination.js"
 */
import { UNARMED } from "../boards/aims.js";
import { makeBoard } from "../boards/index.js";
import { loadPicturesFrom, watchPictures } from "../boards/pictures.js";
import { fetchWithToken, HttpRefusal } from "../net/http.js";
import { parseJson } from "../protocol.js";
import { button } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { fileStem, saveFile } from "../ui/files.js";
import { reasonOf } from "../ui/notices.js";
import { checkProof, readProofLink } from "./checking.js";
import { drawProof } from "./drawing.js";

const NO_ANSWER = "The server is not answering. Try again in a while.";
const REVOKED = "This link is not valid, or the GM has ended it. Ask whoever sent it for a new one.";
const DOUBT = "Your browser did this checking, but the page came from the fight's own server.";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function start() {
  const link = readProofLink(location);
  const log = await fetchLog(link);
  const bar = html("progress", { "aria-label": "Checking" });
  showCard("Checking the roll…", bar);
  const examination = await checkProof(link, log, (value, max) => Object.assign(bar, { max, value }));
  const { moment } = examination;
  const ruleSet = moment && (await fetchRuleSet(moment.view.rules));
  const name = moment?.latest.name ?? "Overbear";
  const [summary, details] = drawProof(examination, ruleSet, drawTools(link, log, name));
  details.append(html("p", { class: "soft" }, `${DOUBT} If you doubt that, the whole log's audit says how to do without it.`));
  document.title = `A roll in ${name} · Overbear`;
  page.replaceChildren(
    html(
      "header",
      { class: "proof-head" },
      html("a", { class: "brand", href: "../../" }, html("img", { src: "../../static/icon.svg", alt: "Overbear" })),
      html("h1", {}, moment ? ["A roll in “", isolated(name), "”"] : "Check a roll"),
    ),
    html("main", { class: "proof" }, summary, moment && drawBoard(moment, ruleSet), details),
  );
}

/** @param {ProofLink} link */
async function fetchLog({ token }) {
  const log = await fetchWithToken("proof.jsonl", token, NO_ANSWER).catch((error) => {
    throw error instanceof HttpRefusal && error.status === 403 ? new Error(REVOKED) : error;
  });
  return log.text();
}

/**
 * It only labels the board and the modifiers, so the proof can do without it.
 * @param {string} name
 * @returns {Promise<RuleSet | null>}
 */
function fetchRuleSet(name) {
  return fetch(`../../rules/${encodeURIComponent(name)}.json`)
    .then(async (response) => parseJson(await response.text()))
    .catch(() => null);
}

/**
 * The board as the move left it, with the roller picked out.
 * @param {NonNullable<Examination["moment"]>} moment
 * @param {RuleSet | null} ruleSet
 */
function drawBoard({ update, view }, ruleSet) {
  loadPicturesFrom({
    address: (image, size) => `images/${image}${size === "small" ? "/small" : ""}`,
    figures: async () => (await (await fetch("../../static/boards/figures.json")).json()).figures,
  });
  const ignore = () => {};
  const host = { select: ignore, propose: ignore, point: ignore, lowerAim: ignore };
  const board = makeBoard(view.rules, { ...host, oddsOf: async () => null, send: async () => false }, ruleSet);
  const selected = view.combatants[update.events[0]?.who ?? ""]?.id ?? null;
  const draw = () => board.draw({ view, selected, moves: [], proposed: null, odds: null, aiming: UNARMED, gm: false }, []);
  watchPictures(draw);
  // A board fits itself to its box, which it has only once it is in the page.
  queueMicrotask(draw);
  return html("section", { class: "proof-board", "aria-label": "Board" }, html("div", { class: "stage" }, board.element));
}

/**
 * @param {ProofLink} link
 * @param {string} log
 * @param {string} name
 */
function drawTools({ roll, head }, log, name) {
  const receipts = [roll, head].map(({ seq, hash }) => `--receipt ${seq}:${hash}`).join(" ");
  return [
    html("p", {}, "To check it without this page, save the log and run this on your own machine:"),
    html("code", {}, `overbear audit FILE ${receipts}`),
    html("p", {}, button("Save the log", () => saveFile(`${fileStem(name)}.jsonl`, log))),
  ];
}

/**
 * @param {string} title
 * @param {Child} content
 */
function showCard(title, content) {
  page.replaceChildren(html("main", { class: "card alone stack" }, html("h1", {}, title), content));
}

// Pasting another of this fight's proof links into the tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
start().catch((error) => showCard("This roll cannot be checked", html("p", { role: "alert" }, reasonOf(error))));
