// What the league's sheets share.

import { phone } from "../phone/hands.js";
import { language } from "../words.js";

const CHANGES = /^(person_|campaign_|renamed$)/;

// The phone's own region, if it has one for this language, decides the order of day and month.
const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** A stamp for `remote`. It changes with the archive, and at each visit, since a phone may sleep through that. */
export function leagueStamp({ campaign, match, log }) {
  const own = phone.sheets[phone.sheets.length - 1];
  own.looked ??= performance.now();
  const changes = log.filter(({ kind }) => CHANGES.test(kind)).map(({ n }) => n);
  return [own.looked, campaign, match?.id, Boolean(match?.ending), changes.pop()];
}

/** YYYY-MM-DD, in the page's language. Noon keeps it the same day in any time zone. */
export const dateOf = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(locale, { day: "numeric", month: "short", year: "numeric" });
