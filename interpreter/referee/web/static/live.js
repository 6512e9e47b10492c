// Keeps a seat's page up to date from its stream of events.

import { markPlaces } from "./board.js";
import { notify } from "./forms.js";
import { morph, parsed } from "./morph.js";
import { announce, mayKeepStream } from "./streams.js";

const SILENCE = 40_000; // the server sends a heartbeat every 15 seconds
// A page that may not keep its stream takes the first event, which is its whole screen, and asks again this much later.
const POLL_IN_SIGHT = 1_000;
const POLL_HIDDEN = 15_000;
const LONGEST_WAIT = 10_000;
const story = document.getElementById("story");
const scroller = story.parentNode;
const question = document.getElementById("question");
const connection = document.getElementById("connection");
const title = document.title;
const atEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 40;
const isBoxed = () => getComputedStyle(scroller).overflowY === "auto";
let stream;
let timer;
let latest;
let wait = 500;
let isAtEnd = true;
let lastTop = 0;

function connect() {
  later(SILENCE, false);
  stream?.close();
  stream = new EventSource("events");
  let isFirst = true;
  stream.onmessage = ({ data }) => {
    wait = 500;
    if (connection.textContent) notify("");
    connection.textContent = "";
    document.body.dataset.live = "yes";
    if (!isFirst || data !== latest) apply(JSON.parse(data));
    isFirst = false;
    latest = data;
    announce();
    if (mayKeepStream()) later(SILENCE, false);
    else poll();
  };
  stream.onerror = async () => {
    later((wait = Math.min(LONGEST_WAIT, wait * 2)), true);
    connection.textContent = "Reconnecting…";
    delete document.body.dataset.live;
    const reply = await fetch("events", { method: "HEAD" }).catch(() => undefined);
    if (reply?.status === 404) location.reload(); // the link was replaced, which the page will say
    if (reply?.status === 429) notify("This link is open in too many pages. Close one.");
  };
}

function poll() {
  later(document.hidden ? POLL_HIDDEN : POLL_IN_SIGHT, true);
}

function later(delay, hangUp) {
  if (hangUp) stream.close();
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function apply({ regions = {}, story: whole, told }) {
  const wasFollowing = isFollowing();
  const count = story.childElementCount;
  if (whole !== undefined) morph(story, parsed(whole));
  if (told) story.append(parsed(told));
  let isNewQuestion = false;
  for (const [id, html] of Object.entries(regions)) {
    if (id === "question") isNewQuestion = ask(parsed(html));
    else redraw(document.getElementById(id), parsed(html));
  }
  if (wasFollowing && (isNewQuestion || story.childElementCount > count)) reveal(story.children[count]);
  settle();
}

// If the question has not changed, its form is kept, with all that has been entered in it.
function ask(fresh) {
  const identity = (holder) => holder.querySelector("[data-ticket]")?.dataset.ticket ?? holder.textContent.trim();
  if (identity(fresh) === identity(question)) return false;
  const hadFocus = question.contains(document.activeElement) || document.activeElement.closest("#sealed");
  question.replaceChildren(fresh);
  if (hadFocus) document.getElementById("prompt")?.focus({ preventScroll: true });
  return true;
}

function redraw(region, fresh) {
  const readingBack = [...region.querySelectorAll(".said")].filter((log) => !atEnd(log));
  morph(region, fresh);
  for (const log of region.querySelectorAll(".said")) if (!readingBack.includes(log)) log.scrollTop = log.scrollHeight;
}

// Nobody is pulled away from an earlier page, or from a message that they are typing.
function isFollowing() {
  if (isBoxed()) return isAtEnd || document.activeElement.matches("#question button");
  return !document.activeElement.closest(".chat") && story.getBoundingClientRect().bottom < 2 * innerHeight;
}

function reveal(first) {
  const prompt = document.getElementById("prompt");
  if (isBoxed()) {
    scrollToEnd();
    if (document.activeElement === prompt) prompt.scrollIntoView({ block: "nearest" });
    return;
  }
  question.scrollIntoView({ block: "nearest" });
  const start = first ?? prompt;
  if (start?.getBoundingClientRect().top < document.querySelector(".bar").offsetHeight) start.scrollIntoView();
}

function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
  isAtEnd = true;
  lastTop = scroller.scrollTop;
}

function settle() {
  document.title = (question.querySelector("form") ? "● " : "") + title;
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  }
  markPlaces();
}

document.addEventListener("visibilitychange", () => (document.hidden ? poll() : connect()));
document.addEventListener("streamrevoked", poll);
addEventListener("online", connect);
document.addEventListener("exchanged", ({ detail }) => {
  if (detail.isDone && stream.readyState !== EventSource.OPEN) connect();
});

// The story follows new messages until the reader scrolls up. Text that wraps anew in a narrower box does not count.
scroller.addEventListener("scroll", () => {
  isAtEnd = atEnd(scroller) || (isAtEnd && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
const resizing = new ResizeObserver(() => isAtEnd && scrollToEnd());
for (const each of [scroller, story]) resizing.observe(each);

history.scrollRestoration = "manual";
document.querySelectorAll(".said").forEach((log) => (log.scrollTop = log.scrollHeight));
const opening = story.childElementCount < 4 ? story.firstElementChild : undefined;
reveal([...story.querySelectorAll("h3")].at(-1) ?? opening);
settle();
connect();
