// A drop-down menu closes on Escape, or on a click anywhere else.
"use strict";

const openMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", (event) => {
  for (const menu of openMenus()) menu.open = menu.contains(event.target);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// On a phone these rows scroll, and may hide the view or the period that the reader is in.
// Their widths are known only once the font has come.
document.fonts.ready.then(() => {
  for (const current of document.querySelectorAll(":is(.sections, .views, .scope-bar .choices) [aria-current]")) {
    const [item, row] = [current, current.parentElement].map((box) => box.getBoundingClientRect());
    current.parentElement.scrollBy(item.x + item.width / 2 - row.x - row.width / 2, 0);
  }
});
