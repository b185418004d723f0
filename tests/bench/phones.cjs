// Times one answer until every client has it, on both servers in turn, from this one process.
// Usage: phones.cjs TABLEBOX_PORT PEER_PORT. Prints the milliseconds as JSON, and stays connected until stdin ends.
const http = require("node:http");
const { once } = require("node:events");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { game, seats } = require("./peer.cjs");

const [ours, theirs] = process.argv.slice(2).map(Number);
const WARM_UP = 300;
const ANSWERS = 3000;
const REST_MS = 5;

// Resolves when `done()` holds, which is looked at whenever a client hears something.
let check = () => {};
const until = (done) => new Promise((resolve) => (check = () => done() && resolve())());

async function send(phone, path, body) {
  const headers = { "Content-Type": "application/json", ...(phone.cookie && { Cookie: phone.cookie }) };
  const method = body ? "POST" : "GET";
  const request = http.request({ host: "127.0.0.1", port: ours, path, method, headers, agent: phone.agent });
  const [response] = await once(request.end(body && JSON.stringify(body)), "response");
  if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
  phone.cookie = response.headers["set-cookie"]?.[0].split(";")[0] ?? phone.cookie;
  return response;
}

const post = async (...what) => once((await send(...what)).resume(), "end");

async function listen(phone) {
  let text = "";
  (await send(phone, "/api/events")).setEncoding("utf8").on("data", (more) => {
    const events = (text + more).split("\n\n");
    text = events.pop();
    for (const event of events) if (event.startsWith("data:")) phone.view = JSON.parse(event.slice(5));
    check();
  });
}

async function tablebox() {
  const screens = [...seats, "tv"].map(() => ({ agent: new http.Agent({ keepAlive: true }) }));
  const phones = screens.slice(0, -1);
  for (const [n, phone] of phones.entries()) await post(phone, "/api/join", { name: `Guest ${n}` });
  await Promise.all(screens.map(listen));
  await until(() => screens.every((screen) => screen.view));
  return async () => {
    if (!phones.some((phone) => phone.view.prompts.length)) {
      await post(phones[0], "/api/start", { game: "calypso", options: { look_seconds: 0 } });
      await until(() => screens.every((screen) => screen.view.game?.phase === "conspiracy"));
    }
    const phone = phones.find((one) => one.view.prompts.length);
    const [{ id, options, pick }] = phone.view.prompts;
    const from = performance.now();
    const reply = post(phone, "/api/answer", { prompt: id, choice: options.slice(0, pick).map((one) => one.id) });
    await until(() => screens.every((screen) => screen.view.move === id));
    const took = performance.now() - from;
    await reply;
    return took;
  };
}

async function peer() {
  const clients = seats.map((playerID) => {
    const multiplayer = SocketIO({ server: `127.0.0.1:${theirs}`, socketOpts: { transports: ["websocket"] } });
    return Client({ game, multiplayer, playerID, numPlayers: seats.length, debug: false });
  });
  const moves = [];
  for (const [n, client] of clients.entries()) {
    client.subscribe((state) => ((moves[n] = state?.G.moves), check()));
    client.start();
    await until(() => moves[n] === 0);
  }
  return async () => {
    const next = moves[0] + 1;
    const from = performance.now();
    clients[next % seats.length].moves.vote("0");
    await until(() => moves.every((seen) => seen === next));
    return performance.now() - from;
  };
}

(async () => {
  const answers = { ours: await tablebox(), peer: await peer() };
  const times = { ours: [], peer: [] };
  for (let n = -WARM_UP; n < ANSWERS; n++) {
    for (const [side, answer] of Object.entries(answers)) {
      const took = await answer();
      if (n >= 0) times[side].push(took);
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
  }
  console.log(JSON.stringify(times));
  process.stdin.resume().on("end", () => process.exit());
})();
