/**
 * The latest move in a few sentences. It is read from the history, so it is the same after a reload, a lost
 * connection or a jump in the replay.
 *
 * @import { FightEvent, Update } from "../protocol.js"
 */

/** As many characters as the strip under a phone's board holds. */
const ROOM = 115;
/** How many commits of talk and passing a move outlasts. */
const FURTHEST_BACK = 500;
/** Events that are no move, or too slight to take the caption from the blow before them. */
const UNCAPTIONED = new Set([
  ...["TurnStarted", "TurnSkipped", "Passed", "InitiativeRolled", "ImpactDropped"],
  ...["Said", "Commented", "Rolled", "UndoAsked", "PortraitChanged", "MapChanged"],
  ...["Expelled", "GivenBack", "SeatAsked", "SeatReturned", "StoodIn", "SidesLinked", "SideTaken"],
  ...["Seated", "Unseated", "Assigned", "Offered", "Reissued", "Rechained", "Configured", "DeviceNoted"],
  ...["ColoursPicked", "ChancesShown", "Enrolled", "PartyArrived", "SeatsFollowed"],
]);
const FALLS = new Set(["down", "dead", "fallen"]);

/**
 * What matters most of one commit's events, in the order that it happened.
 * @param {readonly FightEvent[]} events
 */
export function gistOf(events) {
  const told = events.filter(({ type, text }) => text && !UNCAPTIONED.has(type));
  const rank = (/** @type {FightEvent} */ event) => rankOf(event, event === told[0]);
  const kept = new Set();
  let length = 0;
  for (const event of [...told].sort((one, other) => rank(one) - rank(other))) {
    if (kept.size > 0 && length + event.text.length > ROOM) continue;
    kept.add(event);
    length += event.text.length + 1;
  }
  return told.filter((event) => kept.has(event));
}

/**
 * The gist of the latest move up to `seq`.
 * @param {readonly Update[]} updates
 * @param {number} seq
 */
export function latestGist(updates, seq) {
  for (let index = seq - 1; index >= Math.max(0, seq - FURTHEST_BACK); index--) {
    const gist = gistOf(updates[index].events);
    if (gist.length > 0) return gist;
  }
  return [];
}

/**
 * Lower comes first: a fall, the deed, whatever else is a key moment, wounds, movement, and the rest.
 * @param {FightEvent} event
 * @param {boolean} isDeed
 */
function rankOf({ type, key, conditions = [], to }, isDeed) {
  const falls = key && conditions.some((condition) => FALLS.has(condition));
  return [falls, isDeed, key, type === "Wounded", to, true].findIndex(Boolean);
}
