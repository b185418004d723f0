// A pack's print-and-play PDF and its balance report. The box makes them slowly, so the page follows along.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { redraw } from "../page.js";
import { bullets, counted, loading } from "../parts.js";
import { address, attempt, header, here, refusal, visit } from "./visit.js";

const PATH = "/api/packs/jobs";
const FOLLOW_MS = 1000;
const PAPERS = { a4: "A4", letter: "Letter" };
const GAMES = { 50: "50", 200: "200", 500: "500", 2000: "2,000" };
const KINDS = {
  pdf: { title: "Print and play", start: "Make the PDF", about: "Poker-size cards to cut out, and a page of rules." },
  report: {
    title: "Balance report",
    start: "Let the bots play",
    about: "Bots play this pack, to show who wins and why. People play differently, so use it to compare versions.",
  },
};

let known, timer;
let asks = 0;

export function jobLinks({ name }) {
  const link = ([job, { title }]) => h("a.button", { href: address({ pack: name, job }) }, title);
  return h("div.row", Object.entries(KINDS).map(link));
}

export const isJob = (kind) => Object.keys(KINDS).includes(kind);

export function jobScreen(shelved, contents, kind) {
  if (!visit.work) {
    visit.work = { paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4", games: "200" };
    follow();
  }
  const top = header(KINDS[kind].title, address({ pack: shelved.name }), "Back to the pack");
  if (!known || !contents) return [top, loading()];
  const running = known.jobs.find(({ state }) => state === "running");
  const ended = known.jobs.filter((job) => job !== running && job.name === shelved.name && job.order.kind === kind);
  return [
    top,
    h("p.eyebrow", h("bdi", shelved.name)),
    h("p.dim", KINDS[kind].about),
    running ? progress(running) : orderForm(shelved, kind, contents.covered),
    refusal(),
    h("div.stack", { "aria-live": "polite" }, ended.map(outcome)),
  ];
}

/** Another phone may start or cancel a job, so this goes on for as long as the screen shows. */
async function follow() {
  clearTimeout(timer);
  if (!isJob(here().job)) return;
  const mine = ++asks;
  const found = await get(PATH).catch(() => known); // the page already says when the link is lost
  if (mine !== asks) return;
  known = found;
  timer = setTimeout(follow, FOLLOW_MS);
  redraw();
}

const send = (path, body) => attempt(() => post(path, body).finally(follow));

function orderForm({ name, game, revision }, kind, covered) {
  const { players, usual, veteran } = known.games[game];
  const chosen = visit.work;
  chosen.players ??= String(usual);
  function onsubmit(event) {
    event.preventDefault();
    const numbers = { games: Number(chosen.games), players: Number(chosen.players) };
    send(PATH, { ...chosen, ...numbers, kind, pack: revision ? `${name}@${revision}` : name });
  }
  const spoil = kind === "pdf" ? "Print the covered cards too" : "Name the covered cards";
  return h(
    "form.stack",
    { onsubmit },
    kind === "pdf"
      ? choice("paper", "Paper", PAPERS)
      : [
          h("div.row", choice("games", "Games", GAMES), choice("players", "Players", Object.fromEntries(players.map((n) => [n, n])))),
          veteran && tick("veteran", "With the hardest variants"),
        ],
    covered > 0 && tick("uncover", `${spoil}. This spoils the surprise.`),
    h("button.primary", KINDS[kind].start),
  );
}

function choice(key, label, options) {
  const onchange = ({ target }) => (visit.work[key] = target.value);
  const option = ([value, words]) => h("option", { value }, words);
  return h(
    "div.field",
    h("label", { for: key }, label),
    h("select", { id: key, onchange, value: visit.work[key] }, Object.entries(options).map(option)),
  );
}

function tick(key, label) {
  const onchange = ({ target }) => (visit.work[key] = target.checked);
  return h("label.tick", { key }, h("input", { type: "checkbox", checked: !!visit.work[key], onchange }), label);
}

function caption({ order }) {
  const revision = order.pack.split("@")[1];
  const parts =
    order.kind === "pdf"
      ? [PAPERS[order.paper]]
      : [counted(order.games, "game"), counted(order.players, "player"), order.veteran && "hardest"];
  return h("p.eyebrow", [revision && `revision ${revision}`, ...parts, order.uncover && "uncovered"].filter(Boolean).join(" · "));
}

function progress(job) {
  const { id, name, order, stage, done, total } = job;
  const doing = {
    starting: "The box is getting ready.",
    playing: `The bots have played ${done} of ${counted(total, "game")}.`,
    drawing: total ? `The box has drawn ${done} of ${counted(total, "card")}.` : "The box is drawing the charts.",
  }[stage];
  return h(
    "div.panel.stack",
    h("h2", `${KINDS[order.kind].title}: `, h("bdi", name)),
    caption(job),
    h("progress", { key: total, "aria-label": "Progress", ...(total && { max: total, value: done }) }),
    h("p", doing),
    h("small", "A game at the table always comes first. You can leave this page and come back."),
    h("button", { onclick: () => send(`${PATH}/${id}/cancel`) }, "Cancel"),
  );
}

function outcome(job) {
  const { id, order, state, notes } = job;
  const href = `${PATH}/${id}/file`;
  const links =
    order.kind === "pdf"
      ? h("a.button.primary", { href, download: true }, "Download the PDF")
      : [
          h("a.button.primary", { href }, "See the charts"),
          h("a.button", { href: `${href}?save=true`, download: true }, "Download"),
        ];
  return h(
    "section.panel.stack",
    { key: id },
    caption(job),
    state === "done" && order.uncover && h("p.warning", "This shows the covered cards too."),
    state === "done" && [h("div.row", links), bullets(notes)],
    state === "failed" && h("p.refusal", notes.join(" ")),
    state === "cancelled" && h("p", "This was cancelled."),
  );
}
