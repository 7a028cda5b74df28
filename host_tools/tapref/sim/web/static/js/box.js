// The box: every card of every pack on the device, and the seat and control cards.

import { cardButton, tableCards } from "./cards.js";
import { byId, element, refill } from "./dom.js";
import { view, watch } from "./link.js";
import { say } from "./words.js";

const KINDS = ["object", "bullet", "special", "combat", "character", "seat", "control", "blank"];
const MANY = 10;

let opened;
let followed;

function badge(card) {
  if (card.learnt) return say("learnt");
  return card.copies > 1 ? `×${card.copies}` : undefined;
}

function shelves(cards) {
  const groups = new Map();
  for (const card of [...cards].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))) {
    const title = say(`kind.${card.kind}`, card.family);
    groups.set(title, [...(groups.get(title) ?? []), card]);
  }
  return [...groups].flatMap(([title, group]) => [
    element("h2", {}, title),
    element(
      "div",
      { class: cards.length > MANY ? "shelf many" : "shelf" },
      ...group.map((card) => cardButton(card, { badge: badge(card) })),
    ),
  ]);
}

function show() {
  if (!view.cards) return;
  const decks = [...view.cards.decks, { id: "table", title: say("table"), cards: tableCards() }];
  const deck = decks.find(({ id }) => id === opened) ?? decks[0];
  const tabs = decks.map(({ id, title }) => {
    const tab = element("button", { class: "pill", "data-deck": id, "aria-pressed": id === deck.id }, title);
    tab.addEventListener("click", () => open(id));
    return tab;
  });
  refill(byId("decks"), tabs);
  refill(byId("shelves"), shelves(deck.cards));
}

function open(id) {
  opened = id;
  show();
  byId("shelves").scrollTop = 0;
}

watch(["cards", "tags"], show);
watch(["match"], () => {
  if (!view.match || view.match.id === followed) return;
  followed = view.match.id;
  open(view.match.pack);
});
