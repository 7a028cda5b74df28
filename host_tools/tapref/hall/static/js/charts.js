// The day's figures, and charts of them.

import { element } from "./dom.js";
import { gameName, minutesAndSeconds, number, percent, say } from "./words.js";

const LENGTHS = 16;
const FEWEST_HOURS = 8;
const MOST_LABELS = 12;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const range = (length) => [...Array(length).keys()];

/** Each game's tally over some days. */
export function tallies({ games, days }, dates) {
  return games.map((game, at) => {
    const parts = dates.map((date) => days[date]?.[game]).filter(Boolean);
    const total = (read) => sum(parts.map(read));
    return {
      game,
      colour: `game-${at % 4}`,
      finished: total((part) => part.finished),
      abandoned: total((part) => part.abandoned),
      seconds: total((part) => part.seconds),
      hours: range(24).map((hour) => total((part) => part.hours[hour])),
      lengths: range(LENGTHS).map((minutes) => total((part) => part.lengths[minutes])),
    };
  });
}

export function totals(games) {
  const [finished, abandoned, seconds] = ["finished", "abandoned", "seconds"].map((key) => sum(games.map((game) => game[key])));
  return {
    played: number(finished + abandoned),
    finished: number(finished),
    abandoned: percent(abandoned, finished + abandoned),
    mean: finished ? minutesAndSeconds(seconds / finished) : "–",
  };
}

export const figure = (key, value) => element("div", key, element("dt", "", say(key)), element("dd", "", value));

export const legend = (games) => games.map(({ game, colour }) => element("li", colour, gameName(game)));

/** Columns of stacked parts. Each is `{ label, title, parts: [{ colour, count, name }] }`. */
function columns(all, withCounts) {
  const heights = all.map(({ parts }) => sum(parts.map((part) => part.count)));
  const tallest = Math.max(1, ...heights);
  const chart = element("div", "columns");
  for (const [at, { label, title, parts }] of all.entries()) {
    const stack = element("div", "stack");
    for (const { colour, count } of parts.filter((part) => part.count)) {
      const bar = stack.appendChild(element("i", colour));
      bar.style.height = `${(100 * count) / tallest}%`;
    }
    if (withCounts && heights[at]) stack.append(element("b", "", number(heights[at])));
    const column = chart.appendChild(element("div", "column", stack, element("span", "", label)));
    column.role = "img";
    column.title = `${title}: ${parts.map(({ name, count }) => `${name} ${number(count)}`).join(", ")}`;
  }
  return chart;
}

export function hoursChart(games, thisHour) {
  const busy = range(24).filter((hour) => games.some((game) => game.hours[hour]));
  const first = Math.min(busy[0] ?? thisHour, 24 - FEWEST_HOURS);
  const hours = range(24).slice(first, Math.max((busy.at(-1) ?? 0) + 1, first + FEWEST_HOURS));
  const few = hours.length <= MOST_LABELS;
  return columns(
    hours.map((hour) => ({
      label: few || hour % 3 === 0 ? say("hour", hour) : "",
      title: say("hour", hour),
      parts: games.map(({ game, colour, hours }) => ({ colour, count: hours[hour], name: gameName(game) })),
    })),
    few,
  );
}

export function lengthChart({ game, colour, lengths, finished, seconds }) {
  const bars = lengths.map((count, minutes) => {
    const last = minutes === LENGTHS - 1;
    return {
      label: last ? `${minutes}+` : minutes % 5 ? "" : `${minutes}`,
      title: last ? `${minutes}+ min` : `${minutes}–${minutes + 1} min`,
      parts: [{ colour, count, name: gameName(game) }],
    };
  });
  const mean = finished ? minutesAndSeconds(seconds / finished) : "–";
  return element("div", "by-game", element("p", "", gameName(game), element("b", "", mean)), columns(bars));
}

export function abandonmentChart({ game, colour, finished, abandoned }) {
  const played = finished + abandoned;
  const bar = element("i", colour);
  bar.style.width = `${(100 * abandoned) / (played || 1)}%`;
  return element(
    "div",
    "by-game",
    element("p", "", gameName(game), element("b", "", percent(abandoned, played))),
    element("div", "share", element("div", "meter", bar), say("of-matches", number(abandoned), number(played))),
  );
}
