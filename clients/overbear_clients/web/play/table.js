/**
 * @import { Session } from "../net/stream.js"
 * @import { FightEvent, RuleSet, Update, View } from "../protocol.js"
 *
 * @typedef {object} Past A view to show in place of the live one, read-only.
 * @property {View} view
 * @property {number} seq
 * @property {readonly FightEvent[]} [events] To animate, when stepping forwards.
 * @property {boolean} [fleeting]
 * @property {readonly Update[]} [updates] In place of the session's.
 * @property {string} [label] Shown in a banner with a way back. Without one, offer your own.
 */
import { Ambushes, drawAmbushers } from "../gm/ambushes.js";
import { drawGmDesk, drawGmTurnButtons } from "../gm/panel.js";
import { openInvitation } from "../gm/invitation.js";
import { gmMenu } from "../gm/menu.js";
import { acceptDroppedRosters, openAddCombatants } from "../gm/roster.js";
import { Scene } from "../scene/scene.js";
import { button, iconButton } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { drawActions } from "./actions.js";
import { Attention } from "./turn-alert.js";
import { drawBanners } from "./banners.js";
import { makeChat } from "./chat.js";
import { drawPlayerGuidance } from "./guidance.js";
import { Hand } from "./move-picker.js";
import { Menu } from "./menu.js";
import { drawPresence } from "./presence.js";
import { tableMenu } from "./table-menu.js";

/** A live fight on the page: a scene, and what this seat can do to it. */
export class Table {
  menu = new Menu();
  attention = new Attention();
  ambushes = new Ambushes();
  /** @type {Past | null} */
  past = null;

  #title = html("h1");
  #presence = html("ul", { class: "presence", "aria-label": "At the table" });
  #banners = html("div", { class: "banners", role: "status" });
  #actions = html("div", { class: "actions" });
  #guidance = html("div", { class: "stack" });

  /**
   * @param {Session} session
   * @param {RuleSet | null} ruleSet
   */
  constructor(session, ruleSet) {
    this.session = session;
    this.ruleSet = ruleSet;
    this.hand = new Hand(session, () => this.draw());
    this.scene = new Scene(session.view.rules, ruleSet, {
      select: (id) => this.hand.select(id),
      propose: (move) => this.hand.propose(move),
      play: (command) => this.hand.play(command),
    });
    this.scene.underSheet.append(this.#actions, this.scene.boardControls ?? "", this.#guidance);
    this.element = html("div", { class: "table" }, this.#makeHeader(), this.#banners, this.scene.element);

    if (session.role === "gm") {
      this.menu.add(...gmMenu(this));
      acceptDroppedRosters(this);
    }
    if (session.role !== "spectator") this.scene.underLog.append(makeChat(session, this.hand));
    this.menu.add(...tableMenu(this));
  }

  /** Starts following the session, once the table is in the page. */
  begin() {
    const follow = (/** @type {Update | null} */ update) => {
      this.hand.follow();
      this.draw(this.past ? [] : update?.events);
    };
    this.session.watch(follow);
    follow(null);
  }

  /** @param {Past} past */
  showPast(past) {
    this.past = past;
    this.draw(past.events);
  }

  showLive() {
    this.past = null;
    this.draw();
  }

  /** @param {readonly FightEvent[]} [events] */
  draw(events = []) {
    const { session, hand, scene, past } = this;
    const { view, seq, updates, role, seat } = session;
    const yourTurn = hand.ready.length > 0;
    const gm = role === "gm" && !past;
    const editing = gm && view.status !== "finished";
    const { selected, moves, proposed } = hand;
    const focused = document.activeElement;

    if (past) scene.show({ updates, ...past, events }, { selected });
    else
      scene.show({ view, seq, updates, events }, { selected, moves, proposed, seat, yourTurn, gm: editing });
    scene.underSheet.hidden = past !== null || role === "spectator";

    this.attention.update(view.name, yourTurn);
    render(this.#title, isolated(view.name));
    render(this.#presence, drawPresence(session));
    render(this.#banners, drawBanners(this));
    render(this.#actions, drawActions(hand, view, this.ruleSet));
    render(this.#guidance, role === "player" && drawPlayerGuidance(this), role === "gm" && drawGmDesk(this));
    render(scene.besideTurn, editing && drawGmTurnButtons(this));
    render(scene.underTurn, editing && drawAmbushers(this));
    render(
      scene.underCombatants,
      editing && button([icon("plus"), "Add combatants"], () => openAddCombatants(this)),
    );
    // A keyboard stays by the actions when the button that it was on has gone.
    if (focused && !focused.isConnected) scene.desk.focus({ preventScroll: true });
  }

  #makeHeader() {
    const mark = html("img", { src: "../static/icon.svg", alt: "Overbear: start page" });
    const invite = [icon("invite"), html("span", { class: "roomy" }, "Invite")];
    return html(
      "header",
      { class: "masthead" },
      html("a", { class: "brand", href: "../" }, mark),
      this.#title,
      this.#presence,
      this.session.role === "gm" && button(invite, () => openInvitation(this), { "aria-label": "Invite" }),
      iconButton("menu", "Menu", () => this.menu.open()),
    );
  }
}
