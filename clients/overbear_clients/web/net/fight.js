/**
 * @import { View } from "../protocol.js"
 * @import { Aggregate, Stream } from "./stream.js"
 * @typedef {Stream<View>} FightStream
 */

/**
 * A fight's part of a stream.
 * @type {Aggregate<View>}
 */
export const FIGHT = {
  kind: "fight",
  // The GM's shared view has the spectators' link, but it is the players who look at it.
  joining: new URLSearchParams(location.search).has("shared") ? { commentary: false } : {},
  // Nobody can act in a past view.
  forHistory: (update) => ({
    ...update,
    patch: update.patch.filter(({ path }) => !/^\/choices(\/|$)/.test(path)),
  }),
  changesHistory: (before, after) => before.settings.published !== after.settings.published,
};
