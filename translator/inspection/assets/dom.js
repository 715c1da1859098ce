// Elements are made from text alone, so nothing that a user wrote can become markup.

function filled(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export function html(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

export function svg(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

export function pageData() {
  return JSON.parse(byId("data").textContent);
}

// Scrolls a box, and never the page. The box must be the element's offset parent.
export function reveal(box, element) {
  box.scrollTop = element ? element.offsetTop - (box.clientHeight - element.offsetHeight) / 2 : 0;
}

let hasClicked = false;
for (const kind of ["pointerdown", "keydown"]) {
  const note = ({ key }) => {
    if (key === undefined || key === "Tab") hasClicked = key === undefined;
  };
  addEventListener(kind, note, { capture: true });
}

// Whether the focus came to where it is by a click. Whoever came by Tab wants the control's keys.
export function isFocusedByPointer() {
  return hasClicked;
}
