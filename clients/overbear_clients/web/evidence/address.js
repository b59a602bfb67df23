/** @import { FightStream } from "../net/fight.js" */

/**
 * The audit page for a fight, from its table. A browser that refuses to remember anything has the token in its
 * address, and so the receipt that was contradicted goes there too.
 * @param {FightStream} fight
 */
export function auditAddress({ id, holder, watchdog }) {
  const query = new URLSearchParams({ fight: id, seat: holder });
  const [broken] = watchdog.disputes.flatMap((each) => (each.kind === "rewritten" ? each.receipt : []));
  if (broken && location.hash) query.set("receipt", `${broken.seq}:${broken.hash}`);
  return `../audit?${query}${location.hash}`;
}
