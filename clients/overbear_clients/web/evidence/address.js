/** @import { Stream } from "../net/stream.js" */

/**
 * The audit page for a fight or a campaign, from its page. A browser that refuses to remember anything has the token in its
 * address, and so the receipt that was contradicted goes there too.
 * @param {Stream<any>} stream
 */
export function auditAddress({ kind, id, holder, watchdog }) {
  const query = new URLSearchParams({ [kind]: id, seat: holder });
  const [broken] = watchdog.disputes.flatMap((each) => (each.kind === "rewritten" ? each.receipt : []));
  if (broken && location.hash) query.set("receipt", `${broken.seq}:${broken.hash}`);
  return `../audit?${query}${location.hash}`;
}
