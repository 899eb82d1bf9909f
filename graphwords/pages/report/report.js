"use strict";
// The documents' words only ever become text nodes.
const { samples, passages } = JSON.parse(document.getElementById("sample-data").textContent);
const panel = document.getElementById("passages");
const picture = document.querySelector(".picture");
const edges = [...document.querySelectorAll(".edge")];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Every second piece goes into the tag.
const marked = (pieces, tag) => pieces.map((piece, place) => (place % 2 ? element(tag, piece) : piece));

function passage(row) {
  const [id, ...pieces] = passages[row];
  const item = element("li", ...marked(pieces, "mark"), " ", element("cite", id));
  item.dir = "auto";
  return item;
}

function show(chosen) {
  const ends = (part) => part.dataset.ends?.split(" ") ?? [];
  document.querySelector(".chosen")?.classList.remove("chosen");
  chosen.classList.add("chosen");
  for (const part of document.querySelectorAll(".node, .edge")) {
    part.classList.toggle("near", ends(part).includes(chosen.dataset.node) || ends(chosen).includes(part.dataset.node));
  }
  const [title, note, command, rows] = samples[chosen.dataset.sample];
  panel.querySelector("h3").textContent = title;
  panel.querySelector("#how-many").replaceChildren(...marked(note.split("`"), "code"));
  panel.querySelector("#listing").textContent = command;
  panel.querySelector("ol").replaceChildren(...rows.map(passage));
  panel.querySelector(".scroll").scrollTop = 0;
}

// Edges are wider to the pointer than to the eye, so where several are in reach the nearest is meant.
function meant(event) {
  const target = event.target.closest("[data-sample]");
  if (!edges.includes(target) || event.type === "keydown") return target;
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(target.getScreenCTM().inverse());
  let [nearest, least] = [target, Infinity];
  for (const path of document.elementsFromPoint(event.clientX, event.clientY).filter((one) => one.matches(".reach"))) {
    for (let along = path.getTotalLength(); along > 0; along -= 2) {
      const point = path.getPointAtLength(along);
      const distance = Math.hypot(point.x - at.x, point.y - at.y);
      if (distance < least) [nearest, least] = [path.parentNode, distance];
    }
  }
  return nearest;
}

function choose(event) {
  const chosen = meant(event);
  if (!chosen) return;
  event.preventDefault();
  show(chosen);
  panel.classList.add("open");
}

addEventListener("click", choose);
picture?.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && choose(event));
picture?.addEventListener("pointermove", (event) => {
  const pointed = meant(event);
  edges.forEach((edge) => edge.classList.toggle("pointed", edge === pointed));
});
addEventListener("keydown", (event) => event.key === "Escape" && panel.classList.remove("open"));
document.getElementById("close").addEventListener("click", () => panel.classList.remove("open"));
show(document.querySelector("#headlines button, .size button") ?? document.querySelector("[data-sample]"));

// On a phone the picture is wider than the page.
picture?.scrollTo((picture.scrollWidth - picture.clientWidth) / 2, 0);

// The layout had to guess the reader's fonts.
for (const text of document.querySelectorAll(".node text")) {
  const room = text.previousElementSibling.width.baseVal.value - 10;
  if (text.getComputedTextLength() > room) {
    text.setAttribute("textLength", room);
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

addEventListener("beforeprint", () => document.querySelectorAll(".more").forEach((more) => (more.open = true)));
