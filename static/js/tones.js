// Corrects a tone without leaving the page. If that fails, the form is sent as usual to show why.
"use strict";

document.getElementById("correcting").addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (button.dataset.failed) return;
  event.preventDefault();
  const mark = button.closest(".tone");
  const body = new FormData(form, button);
  body.delete("next");
  if (mark.matches(".in-full")) body.set("in_full", "yes");
  const request = { method: "POST", body, redirect: "manual", keepalive: true };
  const response = await fetch(form.action, request).catch(() => null);
  if (!response?.ok) {
    button.dataset.failed = "yes";
    return form.requestSubmit(button);
  }
  const fresh = document.createRange().createContextualFragment(await response.text());
  const place = [...mark.querySelectorAll("button")].indexOf(button);
  mark.replaceChildren(...fresh.firstElementChild.childNodes);
  const buttons = mark.querySelectorAll("button");
  (buttons[place] ?? buttons[0]).focus();
});
