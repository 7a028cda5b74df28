// Small helpers. Text only ever enters the page as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== undefined));
  return node;
}

/** Replace what a part of the page holds, and keep the keyboard's place in it. */
export function refill(parent, children) {
  const place = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  if (place >= 0) buttons[Math.min(place, buttons.length - 1)]?.focus();
}

let noticeTimer;

/** Say something at the foot of the page, for a while or until the next notice. */
export function notice(text, { lasting = false } = {}) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text && !lasting) noticeTimer = setTimeout(() => notice(""), 4000 + 40 * text.length);
}

/** A choice that this browser remembers, where it is allowed to. */
export function preference(name) {
  const key = `tapref.${name}`;
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  return {
    get: () => attempt(() => localStorage.getItem(key)),
    set: (value) => attempt(() => localStorage.setItem(key, value)),
  };
}
