/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, FightEvent, RuleSet, Update } from "../protocol.js"
 */
import { CampaignAtTable } from "../campaign/at-table.js";
import { atHome } from "../campaign/latecomers.js";
import { EvidenceBanners } from "../evidence/banners.js";
import { GmControls } from "../gm/controls.js";
import { Weighing } from "../gm/weighing.js";
import { openProofLink } from "../proof/link-dialog.js";
import { ChancesOnAir } from "../replay/chances-on-air.js";
import { LookBack } from "../replay/look-back.js";
import { Scene } from "../scene/scene.js";
import { onlyWatches, withLastingSeats } from "../seats.js";
import { readyCombatants } from "../turns.js";
import { html, isolated, render } from "../ui/dom.js";
import { noteControls } from "../ui/press-guard.js";
import { Absence } from "./absence.js";
import { drawActions } from "./actions.js";
import { drawBanners, explainWaitInDialogs } from "./banners.js";
import { tabFromBoardToAction } from "./board-to-action.js";
import { Chat } from "./chat.js";
import { CommandSender } from "./command-sender.js";
import { Display } from "./display.js";
import { routeDroppedFiles } from "./dropping.js";
import { exportMenu } from "./exports.js";
import { drawPlayerGuidance } from "./guidance.js";
import { drawMasthead, IS_SHARED } from "./masthead.js";
import { openMenu } from "./menu.js";
import { MovePicker } from "./move-picker.js";
import { drawOrigin } from "./origin.js";
import { Overlay } from "./overlay.js";
import { IS_OVERLAY } from "./overlay-link.js";
import { showTable } from "./pointing.js";
import { drawPreparation } from "./preparation.js";
import { drawPresence } from "./presence.js";
import { openSeat } from "./seat.js";
import { CombatantSelection } from "./selection.js";
import { drawTakeOver, standInMenuItem } from "./stand-in.js";
import { tableMenu } from "./table-menu.js";
import { TakeBack } from "./take-back.js";
import { TurnAlert } from "./turn-alert.js";
import { UnreadMark } from "./unread.js";
import { drawPortraitButtons, Uploads } from "./uploads.js";
import { drawWaiting } from "./waiting.js";

/** A live fight on the page. It holds the page's state, and gives each panel the part that it needs. */
export class Table {
  #title = html("h1");
  #presence = html("ul", { class: "presence", "aria-label": "At the table" });
  #banners = html("div", { class: "banners", role: "status" });
  #actions = html("div", { class: "actions" });
  #overlay = IS_OVERLAY ? new Overlay() : null;
  #guidance = html("div", { class: "stack" });

  #turnAlert = new TurnAlert();
  #display = new Display((events) => this.#draw(events));
  #fight;
  #ruleSet;
  #selection;
  #picker;
  #sender;
  #scene;
  #lookBack;
  #chancesOnAir;
  #chat;
  #takeBack;
  #unread;
  #absence;
  #evidence;
  #uploads;
  #gm;
  #campaign;
  #weighing;

  /**
   * @param {FightStream} fight
   * @param {RuleSet | null} ruleSet
   */
  constructor(fight, ruleSet) {
    const changed = () => this.#draw();
    this.#fight = fight;
    this.#ruleSet = ruleSet;
    this.#selection = new CombatantSelection(fight, changed);
    this.#picker = new MovePicker(fight, ruleSet, changed);
    this.#sender = new CommandSender(fight, this.#picker, changed);

    const [{ send, submit }, select] = [this.#sender, this.#select];
    this.#scene = new Scene(fight.view.rules, ruleSet, {
      send,
      select,
      propose: (move) => this.#picker.propose(move),
      point: (move) =>
        this.#picker.isChosen(move) && !move.refused ? send(move.command) : this.#picker.propose(move),
      oddsOf: async (move) => (await this.#picker.judge(move))[0],
      lowerAim: () => this.#picker.aiming.held && this.#picker.suggest(),
      showTable: onlyWatches(fight.role) ? undefined : (places) => showTable(fight, places),
    });
    fight.onPointed = (pointed) => this.#scene.pointing?.show(pointed);
    this.#uploads = new Uploads(fight, (picture) => this.#scene.alignMap(picture));
    if (!IS_OVERLAY) this.#scene.log.checkRoll = (update, event) => openProofLink(fight, update, event);
    this.#lookBack = new LookBack(fight, this.#display);
    this.#chancesOnAir = this.#overlay && new ChancesOnAir(fight, this.#overlay.chances);
    this.#evidence = IS_OVERLAY ? null : new EvidenceBanners(fight, changed);
    this.#campaign = new CampaignAtTable(fight, changed);
    this.#chat = fight.seat === null ? null : new Chat(fight, send);
    this.#absence = onlyWatches(fight.role) ? null : new Absence(fight, ruleSet, (seq) => this.#lookBack.playFrom(seq));
    this.#takeBack = new TakeBack(fight, send, this.#sender.ownCommits);
    const actions = { send, submit, select, changed, chooseMap: this.#uploads.chooseMap };
    this.#gm = fight.role === "gm" ? new GmControls(fight, ruleSet, this.#display, actions) : null;
    if (!onlyWatches(fight.role)) routeDroppedFiles(fight, this.#uploads, this.#gm?.takeRoster);

    this.#weighing = this.#gm && new Weighing(fight);
    this.#scene.underSheet.append(this.#weighing?.element ?? "");
    this.#scene.underSheet.append(this.#actions, this.#scene.boardControls ?? "", this.#guidance);
    this.#unread = IS_OVERLAY ? null : new UnreadMark(fight, this.#scene.log);
    this.#scene.notices.append(this.#banners, this.#uploads.element, this.#unread?.element ?? "");
    this.#scene.notices.append(this.#absence?.element ?? "", this.#lookBack.offer);
    this.#scene.underBoard.append(this.#lookBack.element);
    tabFromBoardToAction(this.#scene.element);
    if (this.#chat) this.#scene.underLog.append(this.#chat.element);
    this.element = html("div", { class: "table" }, this.#makeHeader(), this.#scene.element, this.#overlay?.element);
  }

  /** Starts following the fight, once the table is in the page. */
  begin() {
    const follow = (/** @type {Update | null} */ update) => {
      this.#selection.follow(this.#scene.holdsTool);
      this.#picker.follow(this.#selection.id);
      this.#draw(this.#display.override ? [] : update?.events);
      this.#lookBack.follow();
      this.#unread?.follow();
      this.#absence?.follow(update);
    };
    this.#fight.watch(follow);
    follow(null);
  }

  /** @param {string | null} id */
  #select = (id) => {
    if (id === this.#selection.id) return;
    this.#selection.id = id;
    this.#picker.follow(id);
    this.#draw();
  };

  #openSeat = () => openSeat(this.#fight, { send: this.#sender.send, select: this.#select });

  /** @param {Combatant} combatant */
  #drawPortraitButtons = (combatant) =>
    this.#uploads.mayPortray(combatant) &&
    drawPortraitButtons(combatant, { choose: this.#uploads.choosePortrait, send: this.#sender.send });

  /** @param {readonly FightEvent[]} [events] To animate. */
  #draw(events = []) {
    if (this.#lookBack.isOpening) {
      const fetching = html("div", { class: "banner" }, html("p", {}, "Fetching the replay…"));
      return render(this.#banners, fetching, drawBanners(this.#fight, this.#display));
    }
    const [scene, gm] = [this.#scene, this.#gm];
    const { view, seq, updates, role, seat, presence } = this.#fight;
    const { override } = this.#display;
    const { id: selected, drafts } = this.#selection;
    const { moves, proposed, odds, aiming } = this.#picker;
    const { choosePortrait } = this.#uploads;
    const ready = readyCombatants(view, role);
    const yourTurn = ready.length > 0;
    const editing = gm !== null && !override && view.status !== "finished";
    const focused = document.activeElement;
    noteControls(scene.actionPanel, scene.besideTurn, scene.underTurn, this.#banners);

    const offline = this.#fight.connection.state === "lost" ? "Offline" : undefined;
    const moment = override
      ? { ...override, events, aside: offline ?? this.#lookBack.aside(yourTurn) }
      : { view, seq, updates, events, aside: offline };
    if (override) scene.show(moment, { selected });
    else
      scene.show(
        moment,
        { selected, moves, proposed, odds, aiming, seat, yourTurn, gm: editing, sheetTools: this.#drawPortraitButtons },
      );
    explainWaitInDialogs(this.#fight);
    this.#overlay?.show(moment);
    this.#chancesOnAir?.show(moment);
    scene.underSheet.hidden = override !== null || onlyWatches(role);

    this.#weighing?.follow();
    this.#turnAlert.update(view.name, yourTurn);
    this.#chat?.show(view);
    render(this.#title, isolated(view.name));
    render(this.#presence, drawPresence(view, presence, role));
    render(
      this.#banners,
      drawBanners(this.#fight, this.#display),
      this.#evidence?.draw(),
      this.#campaign.drawBanner(),
      drawWaiting(this.#sender.waiting),
    );
    const table = { fight: this.#fight, ruleSet: this.#ruleSet, select: this.#select };
    render(this.#actions, drawActions(this.#picker, this.#sender, table));
    render(
      this.#guidance,
      role === "player" &&
        drawPlayerGuidance(
          { view: withLastingSeats(this.#fight), seat, selected, ready, leftBehind: atHome(this.#fight) },
          { send: this.#sender.send, select: this.#select, openSeat: this.#openSeat, choosePortrait },
        ),
      gm && this.#campaign.drawTrouble(),
      gm?.drawPanel({ view, presence, selected, ready, drafts }),
    );
    const takeBack = !override && !onlyWatches(role) && this.#takeBack.drawButton();
    render(scene.besideTurn, takeBack, editing && gm.drawTurnButtons());
    render(
      scene.underTurn,
      !override && role !== "referee" && drawPreparation(this.#fight),
      editing && [gm.drawPrompt(), ...this.#takeBack.drawRequests()],
      !override && gm?.drawSeatRequest(),
      drawTakeOver(this.#fight, this.#sender.send),
    );
    render(scene.underCombatants, editing && [gm.drawAddButton(), gm.drawRemoved()]);
    // When the button that a keyboard was on has gone, it goes to that button's successor or stays by the actions.
    if (focused && !focused.isConnected)
      (document.getElementById(focused.id) ?? scene.actionPanel).focus({ preventScroll: true });
  }

  #openMenu() {
    openMenu([
      ...(this.#gm?.menu ?? []),
      { section: "Fight", label: "Your seat", run: this.#openSeat, shown: this.#fight.role === "player" },
      standInMenuItem(this.#fight, this.#sender.send),
      ...this.#campaign.menu,
      ...exportMenu(this.#fight),
      ...tableMenu(this.#fight, this.#ruleSet, this.#turnAlert),
      ...this.#lookBack.menu,
    ]);
  }

  #makeHeader() {
    const origin = drawOrigin(this.#fight.view, !IS_SHARED);
    const title = html("div", { class: "masthead-title" }, this.#title, this.#campaign.element, origin);
    return drawMasthead([title, this.#presence], { invite: this.#gm?.invite, openMenu: () => this.#openMenu() });
  }
}
