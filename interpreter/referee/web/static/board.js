// Lets the places on a board fill in the open question, wherever one of its options has a place's name.

import { send, step, whenIdle } from "./forms.js";

const question = document.getElementById("question");
const all = (selector) => [...question.querySelectorAll(selector)];
const offers = (select, name) => [...(select?.options ?? [])].some((option) => option.value === name);
let clicks = Promise.resolve();

// What choosing a place would do now, if anything.
function actionFor(name) {
  const button = all(".options button").find((each) => each.value === name);
  if (button) return () => (button.matches(".picked") ? button.click() : pick(button));
  const box = all(".several input").find((each) => each.value === name);
  if (box) return () => box.click();
  const share = all(".shares > .whole").find((each) => each.querySelector("label").textContent === name);
  if (share) return () => step(share.querySelector("input"), 1);
  const selects = all("select:enabled");
  const empty = selects.find((each) => !each.value && offers(each, name));
  if (empty) return () => choose(empty, name);
  const opener = all(".rows > .row:first-of-type").find((row) => offers(row.querySelector("select"), name));
  const adder = opener?.parentNode.querySelector(":scope > .add");
  if (adder && selects.every((each) => each.value)) {
    return () => send(adder.form, adder.name, adder.value).then(() => actionFor(name)?.());
  }
  const filled = !opener && selects.find((each) => offers(each, name));
  return filled ? () => choose(filled, name) : undefined;
}

// An answer cannot always be taken back, so the first click only highlights its button.
function pick(button) {
  all(".picked").forEach((each) => each.classList.remove("picked"));
  button.classList.add("picked");
  button.focus();
}

function choose(select, name) {
  select.value = name;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

function chosenNames() {
  const shares = all(".shares > .whole").filter((each) => each.querySelector("input").valueAsNumber);
  const names = all("select, .several :checked, .picked").map((each) => each.value);
  return new Set([...names, ...shares.map((each) => each.querySelector("label").textContent)]);
}

export function markPlaces() {
  const chosen = chosenNames();
  for (const place of document.querySelectorAll(".place")) {
    const isOffered = Boolean(actionFor(place.dataset.place));
    place.classList.toggle("chosen", chosen.has(place.dataset.place));
    place.setAttribute("role", isOffered ? "button" : "img");
    if (isOffered) place.setAttribute("tabindex", "0");
    else place.removeAttribute("tabindex");
  }
}

function onPlace(event) {
  const place = event.target.closest(".place");
  if (place && (event.type === "click" || event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    // Each choice can change the lists, so a quick second click waits for them.
    const form = question.querySelector("form");
    const act = () => form?.isConnected && actionFor(place.dataset.place)?.();
    clicks = clicks.then(whenIdle).then(act).then(markPlaces);
  }
}

document.addEventListener("click", onPlace);
document.addEventListener("keydown", onPlace);
document.addEventListener("exchanged", markPlaces);
question.addEventListener("change", markPlaces);
