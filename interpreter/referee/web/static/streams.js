// Decides which of a browser's pages may keep a stream open.
//
// Without HTTP/2, a browser makes at most six connections to a server, for all its pages together. If streams took
// them all, no form could be sent and no page loaded. So only the first few pages in sight keep theirs. The pages tell
// each other when they were opened and whether they are in sight, and nothing of any game.

const MOST_STREAMS = 3;
const FORGOTTEN = 40_000; // a page that has been silent for this long has crashed
const channel = new BroadcastChannel("streams");
const opened = Date.now() + Math.random();
const earlier = new Map(); // the pages in sight that were opened before this one, and when each was last heard

export function mayKeepStream() {
  const present = [...earlier.values()].filter((heard) => performance.now() - heard < FORGOTTEN);
  return !document.hidden && present.length < MOST_STREAMS;
}

export function announce(isInSight = !document.hidden, isNew = false) {
  channel.postMessage({ opened, isInSight, isNew });
}

channel.onmessage = ({ data: other }) => {
  const couldKeep = mayKeepStream();
  if (other.isInSight && other.opened < opened) earlier.set(other.opened, performance.now());
  else earlier.delete(other.opened);
  if (other.isNew) announce();
  if (couldKeep && !mayKeepStream()) document.dispatchEvent(new Event("streamrevoked"));
};

document.addEventListener("visibilitychange", () => announce());
addEventListener("pagehide", () => announce(false));
announce(!document.hidden, true);
