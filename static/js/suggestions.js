// Turns each <input data-suggest="address"> into a combobox. "/" goes to the search box.
"use strict";

(() => {
  const PAUSE = 120; // milliseconds without typing, before the server is asked

  function offerSuggestions(input, number) {
    const list = Object.assign(document.createElement("ul"), {
      id: `suggestions-${number}`,
      className: "suggestions",
      role: "listbox",
      ariaLabel: input.ariaLabel,
      lang: "vi",
    });
    Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
    input.setAttribute("aria-controls", list.id);
    input.after(list);
    let active, timer;

    function activate(option) {
      active = option;
      for (const each of list.children) each.ariaSelected = each === option;
      if (option) input.setAttribute("aria-activedescendant", option.id);
      else input.removeAttribute("aria-activedescendant");
    }

    function show(items) {
      const options = items.map(({ label, query }, place) => {
        const option = document.createElement("li");
        option.dataset.query = query;
        return Object.assign(option, { id: `${list.id}-${place}`, role: "option", textContent: label });
      });
      list.replaceChildren(...options);
      list.hidden = !items.length;
      input.ariaExpanded = !list.hidden;
      activate(null);
    }

    function close() {
      clearTimeout(timer);
      timer = null;
      show([]);
    }

    async function ask() {
      const asked = timer;
      const address = `${input.dataset.suggest}?${new URLSearchParams({ q: input.value })}`;
      // Suggestions are a courtesy: without them the box still searches.
      const answer = await fetch(address).then((response) => response.json()).catch(() => null);
      // A late answer must not take away what the reader has just chosen.
      if (asked === timer && !active) show(answer?.items ?? []);
    }

    function choose(option) {
      input.value = option.dataset.query;
      close();
      if (input.form.role === "search") input.form.requestSubmit();
    }

    input.addEventListener("input", () => {
      clearTimeout(timer);
      activate(null);
      timer = setTimeout(ask, PAUSE);
    });
    input.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      if (event.key === "ArrowDown") activate(active ? active.nextSibling : list.firstChild);
      else if (event.key === "ArrowUp") activate(active ? active.previousSibling : list.lastChild);
      else if (event.key === "Enter" && active) choose(active);
      else if (event.key === "Escape") close();
      else return;
      event.preventDefault();
    });
    input.addEventListener("blur", close);
    list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
    list.addEventListener("click", ({ target }) => target.role === "option" && choose(target));
    close();
  }

  document.querySelectorAll("input[data-suggest]").forEach(offerSuggestions);
  document.addEventListener("keydown", (event) => {
    const busy = event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select");
    if (event.key !== "/" || busy) return;
    event.preventDefault();
    (document.querySelector("main [data-suggest]") ?? document.querySelector("[data-suggest]")).focus();
  });
})();
