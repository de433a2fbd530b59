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
  for (const row of document.querySelectorAll(".sections, .views, .scope-bar .choices")) {
    const fade = () => {
      row.classList.toggle("more-before", row.scrollLeft > 1);
      row.classList.toggle("more-after", row.scrollLeft + row.clientWidth < row.scrollWidth - 1);
    };
    row.addEventListener("scroll", fade);
    new ResizeObserver(fade).observe(row);
    const item = row.querySelector("[aria-current]")?.getBoundingClientRect();
    const box = row.getBoundingClientRect();
    if (item) row.scrollBy(item.x + item.width / 2 - box.x - box.width / 2, 0);
  }
});
