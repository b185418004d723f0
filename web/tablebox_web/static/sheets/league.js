// What the league's sheets share.

import { phone } from "../phone/hands.js";

const CHANGES = /^(person_|campaign_|renamed$)/;

/** A stamp for `remote`. It changes with the archive, and at each visit, since a phone may sleep through that. */
export function leagueStamp({ campaign, match, log }) {
  const own = phone.sheets[phone.sheets.length - 1];
  own.looked ??= performance.now();
  const changes = log.filter(({ kind }) => CHANGES.test(kind)).map(({ n }) => n);
  return [own.looked, campaign, match?.id, Boolean(match?.ending), changes.pop()];
}

/** YYYY-MM-DD, as this phone writes dates. Noon keeps it the same day in any time zone. */
export const dateOf = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
