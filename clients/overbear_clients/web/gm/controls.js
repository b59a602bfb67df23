/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Display } from "../play/display.js"
 * @import { Combatant } from "../protocol.js"
 * @import { Description } from "../ui/description.js"
 * @import { PanelState } from "./panel.js"
 * @typedef {ReturnType<typeof dialogsOf>} GmDialogs
 */
import { beginFight } from "../campaign/begin.js";
import { openFounding } from "../campaign/founding.js";
import { atHome, openSendIn } from "../campaign/latecomers.js";
import { withLastingSeats } from "../seats.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { AddCombatants } from "./add-combatants.js";
import { Ambushes, drawAmbushers } from "./ambushes.js";
import { openMorale, openSaves } from "./calls.js";
import { openChancesSettings } from "./chances.js";
import { openColours } from "./colours.js";
import { openEdit, openSpell } from "./combatant-forms.js";
import { openCommentatorLink } from "./commentator.js";
import { openDelete, openFinish, openPublish } from "./ending.js";
import { openOrder, openRuling, openSettings } from "./fight-forms.js";
import { openInvitation } from "./invitation.js";
import { gmMenu } from "./menu.js";
import { MoralePrompt } from "./morale-prompt.js";
import { drawSeatRequest, openOffer } from "./newcomers.js";
import { drawLinkReminder } from "./own-link.js";
import { drawGmPanel, drawGmTurnButtons } from "./panel.js";
import { previewAsPlayer } from "./preview.js";
import { openRefereeLink } from "./referee.js";
import { drawRemoved } from "./removed.js";
import { openSeats } from "./seats.js";
import { openSharedView } from "./shared-view.js";
import { openSideLinks } from "./side-links.js";
import { saveSurvivors } from "./survivors.js";

/** All that the GM's table has beyond a player's. */
export class GmControls {
  #ambushes = new Ambushes();
  #morale;
  #fight;
  #actions;

  /**
   * @param {FightStream} fight
   * @param {Description | null} ruleSet
   * @param {Display} display
   * @param {{send: Send, submit: Send, select: (id: string) => void, changed: () => void, chooseMap: () => void}} actions
   */
  constructor(fight, ruleSet, display, actions) {
    this.#fight = fight;
    this.#morale = new MoralePrompt(fight);
    this.#actions = { ...actions, open: dialogsOf(fight, ruleSet, display, actions) };
  }

  /** @param {File | string} roster */
  takeRoster = (roster) => this.#actions.open.addCombatants(roster);

  invite = () => this.#actions.open.invitation();

  get menu() {
    return gmMenu(this.#fight.view, this.#actions.open, atHome(this.#fight).length > 0);
  }

  /** @param {Omit<PanelState, "leftBehind">} state */
  drawPanel(state) {
    const [{ seats }, leftBehind] = [withLastingSeats(this.#fight), atHome(this.#fight)];
    // Only the campaign's seats tell who is merely waiting to get his own back.
    const online = state.presence.online.filter((seat) => !seats[seat]?.asks_for);
    const panel = drawGmPanel({ ...state, presence: { ...state.presence, online }, leftBehind }, this.#actions);
    return [drawLinkReminder(this.#fight, this.#actions.changed), ...panel];
  }

  drawTurnButtons() {
    return drawGmTurnButtons(this.#fight.view, this.#actions);
  }

  /** A question for under the turn: whether to reveal an attacker, or else whether to check morale. */
  drawPrompt() {
    const attackers = this.#ambushes.attackers(this.#fight);
    const keepHidden = () => {
      this.#ambushes.keepHidden(attackers);
      this.#actions.changed();
    };
    return drawAmbushers(attackers, this.#actions.send, keepHidden) ?? this.#morale.draw(this.#actions);
  }

  drawSeatRequest() {
    return drawSeatRequest(withLastingSeats(this.#fight), this.#fight.presence, this.#actions.send);
  }

  drawRemoved() {
    return drawRemoved(this.#fight.view, this.#actions.send);
  }

  drawAddButton() {
    return button([icon("plus"), "Add combatants"], () => this.#actions.open.addCombatants());
  }
}

/**
 * Opens each of the GM's dialogs, so that a panel need not hold what the dialog needs.
 * @param {FightStream} fight
 * @param {Description | null} ruleSet
 * @param {Display} display
 * @param {{send: Send, submit: Send, chooseMap: () => void}} actions
 */
function dialogsOf(fight, ruleSet, display, { send, submit, chooseMap }) {
  const adding = new AddCombatants(fight, ruleSet);
  const offer = (/** @type {string} */ seat) => openOffer(fight, seat, send, () => adding.open());
  return {
    addCombatants: (/** @type {File | string | undefined} */ file = undefined) => adding.open(file),
    edit: (/** @type {Combatant} */ combatant) => openEdit(fight, ruleSet, combatant),
    spell: (/** @type {Combatant} */ combatant) => openSpell(fight, ruleSet, combatant),
    /** @type {((combatant?: Combatant) => void) | null} Null in a rule set with no saving throws. */
    saves: ruleSet?.forms?.save ? (combatant) => openSaves(fight, submit, ruleSet, combatant) : null,
    /** @type {(combatant?: Combatant) => void} */
    morale: (combatant) => openMorale(fight, submit, combatant),
    map: chooseMap,
    removeMap: () => send({ do: "map", remove: true }),
    invitation: () => openInvitation(fight, send),
    seats: () => openSeats(fight, send, display, offer),
    offer,
    sharedView: () => openSharedView(fight),
    preview: () => previewAsPlayer(fight, display),
    referee: () => openRefereeLink(fight),
    commentator: () => openCommentatorLink(fight),
    sideLinks: () => openSideLinks(fight),
    chances: () => openChancesSettings(fight),
    colours: () => openColours(fight),
    settings: () => openSettings(fight),
    order: () => openOrder(fight),
    ruling: () => openRuling(fight),
    survivors: () => saveSurvivors(fight),
    founding: () => openFounding(fight),
    begin: () => fight.campaign && beginFight(fight.campaign, fight.id, ruleSet),
    sendIn: (/** @type {string[]} */ ids = []) => openSendIn(fight, ids),
    finish: () => openFinish(fight),
    publish: () => openPublish(fight),
    delete: () => openDelete(fight),
  };
}
