// What the steps ask of a page. A function throws while its answer is not there yet, and is then tried again.
(() => {
  const words = (element) => element.innerText.replace(/\s+/g, " ").trim();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() && !e.closest("[aria-hidden=true]"));
  const content = () => document.querySelector("main") ?? document.body;

  function need(value, lack) {
    if (!value) throw new Error(lack);
    return value;
  }

  // A label may go on in brackets, as in "E-mail (optional)".
  const nameOf = (e) => (e.labels?.[0] ? words(e.labels[0]).replace(/ \(.*\)$/, "") : words(e) || e.ariaLabel);

  const selectors = { field: "input, select, textarea", button: "button, summary", link: "a[href]", language: "header [lang]" };

  function find(kind, name) {
    const found = all(selectors[kind]).find((e) => !e.disabled && (nameOf(e) === name || e.ariaLabel === name));
    return need(found, `there is no such ${kind}`);
  }

  return {
    find,
    loaded: () => need(document.readyState === "complete", "the page is still loading"),
    path: () => location.pathname + location.search,
    texts: (selector) => all(selector).map(words),
    labels: () => all(selectors.field).filter((e) => content().contains(e)).map(nameOf),
    focused: () => nameOf(document.activeElement) ?? "",
    focusIsVisible: () => getComputedStyle(document.activeElement).outlineStyle !== "none",
    hasAxe: () => "axe" in window,
    overflow: () => document.documentElement.scrollWidth - document.documentElement.clientWidth,

    value(label) {
      const field = find("field", label);
      return field.selectedOptions?.[0].label ?? field.value;
    },

    select(label) {
      const field = find("field", label);
      field.focus();
      field.select();
    },

    choose(label, text) {
      const field = find("field", label);
      field.focus();
      need([...field.options].find((option) => option.label === text), "there is no such option").selected = true;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    },

    aim(kind, name) {
      const target = find(kind, name);
      target.scrollIntoView({ block: "center", behavior: "instant" });
      const box = target.getClientRects()[0];
      const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      need(target.contains(document.elementFromPoint(point.x, point.y)), "something covers it");
      return point;
    },

    // An answer is a new page, or new content in place of the old.
    mark() {
      content().awaitsAnswer = true;
    },
    answered: () => need(!content().awaitsAnswer, "the page is still the same"),
  };
})()
