// Drawing a view. Whatever came from a player goes in by textContent, so it stays text.
export const $ = (id) => document.getElementById(id);

const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export function legal(view, wanted) {
  const fits = (action) => Object.entries(wanted).every(([key, value]) => action[key] === value);
  return view?.legal.find(fits);
}

// Elements are kept from one message to the next, so that focus and a half-made click survive.
function children(parent, count, html) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.insertAdjacentHTML("beforeend", html);
  return [...parent.children];
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function drawCard(element, card) {
  element.className = card ? `card ${SUITS[card[1]]}` : "card back";
  write(element, card ? `${card[0].replace("T", "10")}\n${SYMBOLS[card[1]]}\ufe0e` : "");
}

export function draw(table) {
  const { view, seat } = table;
  const isPlaying = Boolean(view && seat !== null && view.players[seat].place === null);
  $("lobby").hidden = isPlaying;
  $("controls").hidden = !isPlaying;
  $("felt").hidden = !view || view.phase === "game_over";
  $("leave").hidden = seat === null;
  write($("title"), view ? `${view.variant.name}, round ${view.round}` : "Pens and Spoons");
  write($("status"), status(table));
  drawLobby(table);
  if (!view) return;
  document.body.dataset.phase = view.phase;
  drawSeats(table);
  drawMiddle(view);
  drawHand(view);
}

function drawLobby({ view, seat, names, variants }) {
  $("sit").hidden = seat !== null;
  let guest = 1;
  while (names.includes(`Guest ${guest}`)) guest++;
  $("name").placeholder = `Guest ${guest}`;
  write($("seated"), `At the table: ${names.join(", ")}.`);
  const games = Object.entries(variants);
  children($("games"), games.length, "<button></button>").forEach((button, index) => {
    button.value = games[index][0];
    write(button, `Play ${games[index][1]}`);
  });
  const finishers = view?.phase === "game_over" ? view.players : [];
  const standings = finishers.map((player, at) => ({ ...player, name: names[at] }));
  standings.sort((a, b) => a.place - b.place);
  children($("standings"), standings.length, "<li></li>").forEach((item, index) => {
    const { name, place, letters } = standings[index];
    item.value = place;
    write(item, letters ? `${name} (${letters})` : name);
  });
}

const SEAT = `<div class="seat"><b></b><div class="letters"></div><div class="cards"></div>
  <small></small><div class="arm" aria-hidden="true"></div></div>`;

function drawSeats({ view, seat: own, names, away }) {
  children($("seats"), names.length, SEAT).forEach((element, seat) => {
    const [name, letters, cards, note] = element.children;
    const player = view.players[seat];
    const angle = (2 * Math.PI * (seat - (own ?? 0))) / names.length;
    element.style.setProperty("--x", -Math.sin(angle));
    element.style.setProperty("--y", Math.cos(angle));
    const hasLost = view.phase === "round_over" && view.outcome.loser === seat;
    element.classList.toggle("out", player.out);
    element.classList.toggle("turn", view.turn === seat);
    element.classList.toggle("lost", hasLost);
    write(name, names[seat]);

    const word = [...view.variant.word];
    letters.setAttribute("aria-label", `Letters: ${player.letters || "none"}`);
    children(letters, word.length, "<i></i>").forEach((tile, index) => {
      write(tile, word[index]);
      tile.className = index < player.losses ? "earned" : "";
    });

    const faces = view.shown?.[seat] ?? (seat === own ? view.hand : []);
    const slots = children(cards, view.hand_sizes[seat], "<span></span>");
    slots.forEach((slot, index) => drawCard(slot, faces[index]));

    // Who holds a token is not pointed out during play: spotting that one has gone is the game.
    const notes = {
      you: seat === own,
      out: player.out,
      away: away.includes(seat),
      choosing: view.waiting_for.includes(seat),
      safe: view.holders.includes(seat) && (seat === own || view.shown),
      lost: hasLost,
    };
    write(note, Object.keys(notes).filter((key) => notes[key]).join(", "));
  });
}

function drawMiddle(view) {
  const { token, passing } = view.variant;
  $("tokens").setAttribute("aria-label", `Tokens left: ${view.tokens_left}`);
  const laid = view.tokens_left + view.holders.length;
  children($("tokens"), laid, "<span></span>").forEach((element, index) => {
    element.className = index < view.tokens_left ? "token" : "token gone";
    element.dataset.kind = token;
  });
  $("heaps").hidden = passing.type !== "stock";
  const right = view.live.at(view.live.indexOf(view.seat) - 1);
  const sizes = { stock: view.stock_size, pile: view.seat === null ? "" : view.pile_sizes[right] };
  for (const [source, size] of Object.entries(sizes)) {
    write($(source).firstChild, String(size));
    offer($(source), legal(view, { source }));
  }
}

function drawHand(view) {
  const buttons = children($("hand"), view.hand.length, "<button><span></span><kbd></kbd></button>");
  buttons.forEach((button, index) => {
    const card = view.hand[index];
    drawCard(button.firstChild, card);
    write(button.lastChild, String(index + 1));
    button.dataset.card = card;
    button.setAttribute("aria-label", `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`);
    button.setAttribute("aria-pressed", card === view.choice);
    offer(button, legal(view, { card }));
  });
  offer($("grab"), legal(view, { type: "grab" }));
  offer($("sneak"), legal(view, { type: "grab" }));
  offer($("feint"), legal(view, { type: "feint" }));
}

// Not `disabled`, which would throw the keyboard's focus away between turns.
const offer = (button, action) => button.setAttribute("aria-disabled", !action);

function status({ view, seat, names, away }) {
  if (!view) return "Pick a game.";
  const list = (seats) => new Intl.ListFormat("en").format(seats.map((at) => names[at]));
  if (view.winners.length) return `${list(view.winners)} ${view.winners.length > 1 ? "win" : "wins"}!`;
  if (view.phase === "ready") return "Shuffling…";
  if (view.outcome) {
    const { loser, reason, baited_by: baiters } = view.outcome;
    if (reason === "too_slow") return `${names[loser]} was too slow.`;
    return `${names[loser]} touched with no set${baiters.length ? `, baited by ${list(baiters)}` : ""}.`;
  }
  if (!view.legal.length) return "You are watching.";
  if (away.includes(seat)) return "A bot is playing for you. Make any move to take over.";
  if (legal(view, { type: "draw" })) return "Draw a card.";
  if (legal(view, { type: "discard" })) return "Discard a card.";
  return view.waiting_for.includes(seat) ? "Pick a card to pass left." : "Waiting for the others.";
}

// One animation serves a bluff and a grab alike: the event does not say which it is.
export function reach(seat) {
  const arm = $("seats").children[seat].lastElementChild;
  const [from, to] = [arm.parentNode, $("tokens")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  const turn = `rotate(${Math.atan2(to.y - from.y, to.x - from.x)}rad)`;
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 12;
  const frames = [0, length, 0].map((px) => ({ transform: turn, width: `${px}px`, opacity: 1 }));
  arm.animate(frames, { duration: 800 });
}
