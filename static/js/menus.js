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

// On a phone the row of sections scrolls, and may hide the one that the reader is in.
const currentSection = document.querySelector(".sections [aria-current]");
currentSection?.parentElement.scrollTo(currentSection.offsetLeft - innerWidth / 2, 0);
