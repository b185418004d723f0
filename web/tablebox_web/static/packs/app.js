// The pack page. The address after # says which screen shows, so the browser's Back button works.

import { h, patch } from "../dom.js";
import { page, redraw, remote, start, watch } from "../page.js";
import { alerts, loading } from "../parts.js";
import { formScreen } from "./form.js";
import { isJob, jobScreen } from "./jobs.js";
import { contentsOf, packScreen } from "./pack.js";
import { shelfScreen } from "./shelf.js";
import { here, visit } from "./visit.js";

let additions = 0;
let arriving = false;

function screen(shelf) {
  const { pack, card, job } = here();
  const shelved = shelf.packs.find(({ name }) => name === pack);
  if (!shelved) return shelfScreen(shelf);
  if (isJob(job)) return jobScreen(shelved, contentsOf(shelved), job);
  return card ? formScreen(shelved, shelf, card) : packScreen(shelved, shelf.games[shelved.game]);
}

function draw() {
  const shelf = remote("/api/packs", additions);
  patch(document.getElementById("app"), h("main.packs.stack", shelf ? screen(shelf) : loading()), alerts(page));
  const heading = document.querySelector("h1");
  if (!heading) return;
  document.title = `${heading.textContent} · Tablebox`;
  if (arriving) heading.focus();
  arriving = false;
}

watch((view, before, lines) => {
  if (lines.some((line) => line.kind === "pack_added")) additions += 1;
});

const isUnsaved = () => visit.work?.touched?.size > 0 && !visit.asked;

addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());

addEventListener("hashchange", ({ oldURL }) => {
  if (isUnsaved() && !confirm("This card has not been saved. Leave it?")) return history.pushState(null, "", oldURL);
  visit.move();
  arriving = true;
  scrollTo(0, 0);
  redraw();
});

start("/api/events", draw);
