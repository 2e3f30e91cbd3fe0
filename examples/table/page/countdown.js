// The seconds to the next deal, or to a stand-in. It only shows them: the server keeps the time.
import { $, write } from "./dom.js";

const WARNING = 10; // seconds of notice before a bot stands in

let ticking;

export function drawCountdown(news) {
  const arrived = performance.now();
  const tick = () => {
    const now = news.now + (performance.now() - arrived) / 1000;
    const left = (time) => Math.max(1, Math.ceil(time - now));
    const isIdling = news.cover_at != null && left(news.cover_at) <= WARNING;
    const warning = isIdling ? `A bot plays for you in ${left(news.cover_at)} s` : "";
    write($("countdown"), news.deal_at != null ? `Next deal in ${left(news.deal_at)} s` : warning);
  };
  clearInterval(ticking);
  if (!news) return;
  tick();
  ticking = setInterval(tick, 200);
}
