// The page's half of the widget. It draws the kernel's frames, and sends it the time and the moves.
// Time counts only while the player can see the table and move: the game has the focus, it is in
// view, and the kernel has answered. So to pause is just to send no more time.
const TICK = 0.05; // seconds; a steady beat, so that its timing can tell nothing
const LONGEST_TICK = 0.2; // about a reaction time: no more is ever played between two looks
const PATIENCE = 1; // seconds of silence, after which the player is told and the kernel asked again
const WARNING = 10; // seconds before a bot stands in
const IN_VIEW = 0.8; // the share of the game that must be on screen

const button = (name, key, text = "", title = "") =>
  `<button data-name="${name}" aria-keyshortcuts="${key}" title="${title}">
    <span></span><kbd aria-hidden="true">${key}</kbd> <span>${text}</span></button>`;
const cards = Array.from({ length: 9 }, (_, at) => button(`card ${at}`, at + 1));
const PAGE = `<div class="pens-board">
    <div class="pens-table"><div class="pens-picture"></div><svg class="pens-arms"></svg></div>
    <div class="pens-story"><div class="pens-verdict"></div><div class="pens-log" role="log"></div></div>
    <ol class="pens-rules" aria-label="How to play"></ol>
    <div class="pens-row">
      <div class="pens-status"><div class="pens-prompt" role="status"></div>
        <div class="pens-notice"><span class="pens-alert" role="alert"></span>
          <span class="pens-countdown"></span></div></div>
      <div class="pens-controls">${button("pause", "Space")}${button("help", "H", "Help")}</div>
    </div>
    <div class="pens-row">
      <div class="pens-hand">${button("stock", "S", "stock")}${button("pile", "P", "pile")}
        ${cards.join("")}</div>
      <div class="pens-moves">${button("feint", "F", "Feint", "Reach, but do not touch")}
        ${button("grab", "G", "Grab", "Reach and touch")}
        ${button("sneak", "N", "Sneak", "Touch slowly, with no reach")}
        ${button("restart", "R", "New game")}</div>
    </div>
  </div>
  <div class="pens-faults" role="alert"></div>`;

// A Latin letter goes by what it types. Any other key goes by its place.
const shortcut = ({ key, code }) =>
  /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Digit|Numpad|Key)/, "");

// Writing the same text again would make a screen reader repeat it.
const write = (element, text) => element.textContent === text || (element.textContent = text);

const clock = () => performance.now() / 1000;

// Sends each stretch of time once, and the next only when the kernel has answered.
class Line {
  countedTo = 0;
  lastSentAt = 0;
  waitingSince = null;

  constructor(model) {
    this.model = model;
  }

  get isSilent() {
    return this.waitingSince !== null && clock() - this.waitingSince > PATIENCE;
  }

  // Asking again mends a line that dropped an answer.
  get isDue() {
    return this.waitingSince === null || clock() - this.lastSentAt > PATIENCE;
  }

  countFromNow() {
    this.countedTo = clock();
  }

  // Gives the seconds of play that went with it.
  send(content, isRunning) {
    const time = (this.lastSentAt = clock());
    let seconds = 0;
    if (this.waitingSince === null) {
      if (isRunning) seconds = Math.min(time - this.countedTo, LONGEST_TICK);
      this.countedTo = this.waitingSince = time;
    }
    this.model.send({ ...content, seconds, sent_at: time });
    return seconds;
  }

  hear = ({ sent_at }) => {
    if (sent_at >= this.waitingSince) this.waitingSince = null;
  };
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "pens-game mathjax_ignore tex2jax_ignore";
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab's
  root.innerHTML = PAGE;
  const $ = (name) => root.querySelector(`.pens-${name}, [data-name="${name}"]`);
  const line = new Line(model);
  let frame = model.get("_frame");
  let now = frame.now;
  let isPaused = true;
  let showsRules = false;
  let shareInView = 0;
  let ignoresRepeats = false;
  const isRunning = () => !isPaused && !frame.is_stopped && !frame.is_over;

  function send(content = {}) {
    now += line.send(content, isRunning());
  }

  function tick() {
    if (!isPaused && !(root.matches(":focus-within") && document.hasFocus())) pause();
    if (isRunning() && line.isDue) send();
    drawNotice();
  }

  function pause() {
    isPaused = true;
    drawControls();
  }

  function play(content) {
    send(content);
    line.countFromNow();
    isPaused = showsRules = false;
    drawControls();
    $("board").scrollIntoView({ block: "nearest" });
  }

  function press(name) {
    const { move } = frame.buttons[name] ?? {};
    if (name === "help") {
      showsRules = !showsRules;
      pause();
    } else if (name === "pause" && !frame.is_over) {
      if (isRunning()) pause();
      else play({ message: { resume: true } });
    } else if (name === "restart" && frame.is_out) play({ restart: true });
    else if (move && !isPaused) send({ message: move });
  }

  // The second half of a double click must not undo the first, or make a move on a new table.
  function click(name, { detail }) {
    if (detail > 1 && ignoresRepeats) return;
    ignoresRepeats = ["pause", "help", "restart"].includes(name);
    press(name);
  }

  function leave() {
    pause();
    root.getRootNode().activeElement?.blur();
    root.parentElement.closest("[tabindex]")?.focus({ preventScroll: true }); // the cell
  }

  function draw() {
    $("picture").innerHTML = frame.picture;
    $("arms").setAttribute("viewBox", $("picture").firstChild.getAttribute("viewBox"));
    write($("faults"), frame.faults.join("\n"));
    write($("log"), frame.log.join("\n"));
    write($("verdict"), `${frame.verdict} ${frame.summary}`.trim());
    drawControls();
  }

  function drawControls() {
    const isWaiting = !isRunning() && !frame.is_over;
    root.classList.toggle("pens-waiting", isWaiting);
    root.classList.toggle("pens-new", isWaiting && frame.is_new && !showsRules);
    root.classList.toggle("pens-has-set", frame.has_set);
    $("rules").hidden = !showsRules;
    $("log").scrollTop = $("log").scrollHeight;
    for (const element of root.querySelectorAll(":is(.pens-hand, .pens-moves) button")) {
      drawButton(element);
    }
    write($("pause").lastChild, !isWaiting ? "Pause" : frame.is_new ? "Start" : "Carry on");
    $("pause").ariaDisabled = frame.is_over;
    $("help").ariaExpanded = showsRules;
    const paused = frame.is_new ? "Press Start to play, or Help for the rules." : "The game is paused.";
    write($("prompt"), isWaiting && !frame.is_stopped ? paused : frame.prompt);
    drawNotice();
  }

  function drawButton(element) {
    const { name } = element.dataset;
    const { face = "", label, is_chosen, move } = frame.buttons[name] ?? {};
    const isGone = name === "restart" ? !frame.is_out : move === undefined;
    if (isGone && element.matches(":focus")) root.focus({ preventScroll: true }); // or it pauses
    element.hidden = isGone;
    element.firstElementChild.innerHTML = face;
    element.ariaDisabled = name !== "restart" && (!move || isPaused);
    if (label) Object.assign(element, { ariaLabel: label, ariaPressed: is_chosen });
  }

  function drawNotice() {
    const silence = "The kernel is busy or gone, so the game waits.";
    write($("alert"), line.isSilent ? silence : frame.refusal);
    write($("countdown"), isRunning() && !line.isSilent ? countdown() : "");
  }

  function countdown() {
    const left = (time) => Math.max(1, Math.ceil(time - now));
    if (frame.deal_at !== null) return `Next deal in ${left(frame.deal_at)} s`;
    if (frame.hand_back_at !== null) return "Your hand is on its way back";
    const isIdling = frame.cover_at !== null && left(frame.cover_at) <= WARNING;
    return isIdling ? `A bot plays for you in ${left(frame.cover_at)} s` : "";
  }

  function update() {
    frame = model.get("_frame");
    now = frame.now;
    draw();
    $("arms").insertAdjacentHTML("beforeend", frame.arms);
    line.countFromNow(); // until now, the player was looking at an older table
  }

  // The picture is replaced so often that a click on it might never be completed.
  $("table").addEventListener("mousedown", (event) => {
    event.preventDefault();
    root.focus({ preventScroll: true });
    if (!event.button) click(isRunning() ? event.target.dataset.spot : "pause", event);
  });
  root.addEventListener("click", (event) => {
    if (event.target.dataset.name) click(event.target.dataset.name, event);
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    const target = root.querySelector(`[aria-keyshortcuts="${shortcut(event)}"]`);
    if (target || event.repeat) event.preventDefault(); // the rest may scroll, or press a button
    if (event.key === "Escape") leave();
    else if (target && !event.repeat) press(target.dataset.name);
  });
  root.addEventListener("focusout", ({ relatedTarget }) => root.contains(relatedTarget) || pause());
  $("arms").addEventListener("animationend", ({ target }) => target.remove());

  // Only a fall pauses, or a window that is too small for the game could never play it.
  function watch(entries) {
    const share = entries.at(-1).intersectionRatio;
    if (share < Math.min(IN_VIEW, shareInView)) pause();
    shareInView = share;
  }
  const watcher = new IntersectionObserver(watch, { threshold: [0, 0.2, 0.4, 0.6, IN_VIEW] });
  watcher.observe($("board"));

  for (const rule of model.get("_how_to_play")) {
    $("rules").appendChild(document.createElement("li")).textContent = rule;
  }
  draw();
  model.on("change:_frame", update);
  model.on("msg:custom", line.hear);
  const beat = setInterval(tick, TICK * 1000);
  return () => {
    clearInterval(beat);
    watcher.disconnect();
    model.off("change:_frame", update);
    model.off("msg:custom", line.hear);
  };
}

export default { render };
