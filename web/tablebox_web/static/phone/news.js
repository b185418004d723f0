// Whether a seat's secret has changed since this phone last showed it.
// It goes by marks, which say nothing that the table did not see, so they may be stored across a reload.

import { watch } from "../page.js";

const KEY = "read";
const AS_DEALT = 0;

let read = recalled();

/** A game with no marks of its own gets one for each line that was learned in play. */
function marksOf({ secret: { marks, lines, fixed_lines: fixed } }) {
  return marks ?? [AS_DEALT, ...lines.slice(fixed ?? lines.length).map((_, place) => place + 1)];
}

const ownerOf = (view) => `${view.match.id} ${view.seat}`;
const readOf = (view) => (read?.owner === ownerOf(view) ? read.marks : [AS_DEALT]);

export const hasNews = (view) => marksOf(view).some((mark) => !readOf(view).includes(mark));

export const noteRead = (view) => keep(view, marksOf(view));

// What an undo took back is news if it comes again.
watch((view) => {
  if (!view.secret) return;
  const standing = readOf(view).filter((mark) => marksOf(view).includes(mark));
  keep(view, standing);
});

function keep(view, marks) {
  if (String(marks) === String(readOf(view))) return;
  read = { owner: ownerOf(view), marks };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(read));
  } catch {
    // With storage blocked, a reload flags old results again.
  }
}

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}
