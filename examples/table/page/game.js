// Drawing the news. The page knows no rules: it offers what `view.legal` lists.
import { $, drawEach, offer, range, write } from "./dom.js";

const JOKER = "Xx";
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const PLACES = ["s", "sw", "w", "nw", "n", "ne", "e", "se"]; // clockwise, from the viewer's own
const CARD_IN_HAND = "<button><span></span><kbd></kbd></button>";
const SEAT = `<div class="seat"><b translate="no"></b>
  <div class="letters" role="img" translate="no"></div><div class="cards" translate="no"></div>
  <small></small><div class="arrow"></div><div class="arm"></div></div>`;

export function legal({ view }, wanted) {
  const fits = (action) => Object.entries(wanted).every(([key, value]) => action[key] === value);
  return view.legal.find(fits);
}

export const lossesOf = ({ losses }) => (losses === 1 ? "1 loss" : `${losses} losses`);

export function drawGame(table) {
  const { news, is_playing: isPlaying } = table;
  $("felt").classList.toggle("paused", Boolean(news.paused));
  $("controls").hidden = !isPlaying;
  $("resume").hidden = !isPlaying || !news.covered.includes(news.view.seat);
  $("carry-on").hidden = !table.may_carry_on || !$("resume").hidden;
  offer($("pause"), table.may_pause);
  $("onward").hidden = isPlaying || !(table.may_start || table.may_sit);
  write($("onward"), table.may_start ? "New game" : "Take a seat");
  drawEach($("seats"), news.view.players, SEAT, (element, _, at) => drawSeat(element, table, at));
  drawTokens(news.view);
  drawHeaps(news);
  drawHand(table);
  write($("status"), table.why_stopped ?? news.prompt);
  write($("waiting"), whoWaits(table));
  write($("verdict"), table.verdict);
  drawLog(table);
  fitGame();
}

function whoWaits({ guests, name, waits_for }) {
  if (name && waits_for) return `You will join at the next ${waits_for}.`;
  const [first, ...more] = guests.filter((guest) => !guest.is_away && guest.waits_for);
  if (!first) return "";
  if (more.length) return `${more.length + 1} people are waiting to join.`;
  return `${first.name} will join at the next ${first.waits_for}.`;
}

// A long sentence gets smaller type rather than more room, so the tokens never move under a finger.
export function fitGame() {
  const status = $("status");
  status.classList.remove("long");
  status.classList.toggle("long", status.scrollHeight > status.clientHeight + 1);
  aimArrow();
}

// From one element's middle to another's.
function line(...ends) {
  const [from, to] = ends.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  const [across, down] = [to.x - from.x, to.y - from.y];
  return { angle: Math.atan2(down, across), length: Math.hypot(across, down) };
}

// The viewer's own seat has an arrow, which points at the seat that gets their cards.
function aimArrow() {
  const [own, next] = [".seat.own", ".seat.next"].map((seat) => document.querySelector(seat));
  if (!own || !next) return;
  const { angle } = line(own, next);
  own.style.setProperty("--aim", `${angle}rad`);
  own.dataset.side = Math.cos(angle) > 0.1 ? "right" : "left";
}

function drawCard(element, card) {
  element.className = card ? "card" : "card back";
  element.dataset.suit = card?.[1] ?? "";
  if (!card) write(element, "");
  else if (card === JOKER) write(element, "★");
  else write(element, `${card[0].replace("T", "10")}\n${SUITS[card[1]]}\ufe0e`);
}

function drawSeat(element, { news, offline }, seat) {
  const { view } = news;
  const [name, letters, cards, note] = element.children;
  const player = view.players[seat];
  const turns = (seat - (view.seat ?? 0)) / view.players.length;
  const place = PLACES[Math.round((turns + 1) * PLACES.length) % PLACES.length];
  element.style.gridArea = element.dataset.place = place;
  element.classList.toggle("own", seat === view.seat);
  element.classList.toggle("next", seat === news.passes_to);
  element.classList.toggle("out", player.out);
  element.classList.toggle("turn", view.turn === seat || view.waiting_for.includes(seat));
  element.classList.toggle("lost", hasLost(view, seat));
  write(name, player.name);
  name.title = player.name;
  write(note, noteOn(news, seat, offline));

  const { rounds, word } = view.variant;
  const score = rounds ? [lossesOf(player)] : [...word];
  letters.hidden = score.length === 0;
  letters.setAttribute("aria-label", rounds ? score[0] : `Letters: ${player.letters || "none"}`);
  drawEach(letters, score, "<i></i>", (tile, text, index) => {
    write(tile, text);
    tile.className = index < player.losses ? "earned" : "";
  });

  const faces = view.shown?.[seat] ?? [];
  const hand = range(view.hand_sizes[seat]).map((index) => faces[index]);
  drawEach(cards, hand, "<span></span>", drawCard);
}

const hasLost = (view, seat) => view.phase === "round_over" && view.outcome.loser === seat;

// Who holds a token is not pointed out during play: spotting that one has gone is the game.
function noteOn({ view, covered, passes_to }, seat, offline) {
  const isAway = covered.includes(seat) || offline.includes(seat);
  const notes = {
    you: seat === view.seat,
    out: view.players[seat].out,
    away: isAway,
    "gets yours": seat === passes_to && !isAway && !view.shown,
    safe: view.holders.includes(seat) && (seat === view.seat || view.shown),
    lost: hasLost(view, seat),
  };
  return Object.keys(notes).filter((note) => notes[note]).join(", ");
}

function drawTokens(view) {
  write($("tokens-left"), `Left to grab: ${view.tokens_left}`);
  const laid = range(view.tokens_left + view.holders.length);
  drawEach($("tokens"), laid, "<span></span>", (token, index) => {
    token.className = index < view.tokens_left ? "token" : "token gone";
    token.dataset.kind = view.variant.token;
  });
}

function drawHeaps(news) {
  const { view, takes_from } = news;
  $("heaps").hidden = view.variant.passing.type !== "stock";
  $("pile").hidden = !view.live.includes(view.seat);
  const sizes = { stock: view.stock_size, pile: view.pile_sizes[takes_from] ?? 0 };
  for (const [source, size] of Object.entries(sizes)) {
    write($(source).querySelector(".card"), String(size));
    $(source).classList.toggle("empty", size === 0);
    offer($(source), legal(news, { source }));
  }
}

function drawHand({ news, card_names }) {
  const { view } = news;
  $("hand").classList.toggle("away", news.hand_back_at !== null);
  drawEach($("hand"), view.hand, CARD_IN_HAND, (button, card, at) => {
    drawCard(button.firstElementChild, card);
    write(button.lastElementChild, String(at + 1));
    button.value = card;
    button.setAttribute("aria-label", card_names[at]);
    button.setAttribute("aria-keyshortcuts", at + 1);
    button.setAttribute("aria-pressed", at === view.hand.indexOf(view.choice));
    offer(button, legal(news, { card }));
  });
  offer($("grab"), legal(news, { type: "grab" }));
  offer($("sneak"), legal(news, { type: "grab" }));
  offer($("feint"), legal(news, { type: "feint" }));
}

// A line that is shown already stays as it is, so that a screen reader says only the new ones.
function drawLog({ log, game, news }) {
  const lines = new Map(log.map(({ number, text }) => [`${game} ${news.view.seat} ${number}`, text]));
  for (const shown of [...$("log").children]) if (!lines.delete(shown.dataset.id)) shown.remove();
  for (const [id, text] of lines) {
    const line = $("log").appendChild(document.createElement("p"));
    line.dataset.id = id;
    write(line, text);
  }
}

// One animation serves a bluff and a grab alike: the event does not say which it is.
export function reach(seat, { duration = 800, opacity = 1 } = {}) {
  const arm = $("seats").children[seat].lastElementChild;
  const { angle, length } = line(arm.parentNode, $("tokens"));
  const [transform, way] = [`rotate(${angle}rad)`, length - $("tokens").offsetHeight / 2];
  const frames = [0, way, 0].map((px) => ({ transform, opacity, width: `${px}px` }));
  arm.animate(frames, { duration, easing: "ease-in-out" });
}
