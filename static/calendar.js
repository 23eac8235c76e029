// The calendar beside each date field. It only writes text into the field, which the server reads as if it were typed.

const language = () => document.documentElement.lang;
const format = (day, options, locale = language() === "de" ? "de" : "en-GB") => day.toLocaleDateString(locale, { ...options, timeZone: "UTC" });

// A day is a Date at midnight UTC, so that no time zone shifts it. Months count from 0, and may overflow.
const dayOf = (year, month, day) => new Date(Date.UTC(year, month, day));
const addDays = (day, n) => dayOf(day.getUTCFullYear(), day.getUTCMonth(), day.getUTCDate() + n);
const inMonth = (day, year, month) => dayOf(year, month, Math.min(day.getUTCDate(), dayOf(year, month + 1, 0).getUTCDate()));
const addMonths = (day, n) => inMonth(day, day.getUTCFullYear(), day.getUTCMonth() + n);
const months = [...Array(12).keys()].map((month) => dayOf(2001, month, 1));
const shortMonth = (day) => format(day, { month: "short" }, "en-US");
const [firstYear, lastYear] = [1900, 2999];

// As the pages write a date, which reads the same in any date order.
function write(day) {
  if (language() === "de") return format(day, { day: "2-digit", month: "2-digit", year: "numeric" });
  return `${day.getUTCDate()} ${shortMonth(day)} ${day.getUTCFullYear()}`;
}

// Only says where the calendar opens, so it need not know every notation that the server does.
function read(text, order) {
  const notations = [
    /^(?<year>\d{4})-(?<month>\d\d?)-(?<day>\d\d?)/,
    /^(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})/,
    /^(?<day>\d\d?)\.? (?<month>\p{L}{3})\S* (?<year>\d{4})/u,
    { dmy: /^(?<day>\d\d?)[-/](?<month>\d\d?)[-/](?<year>\d{4})/, mdy: /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4})/ }[order],
  ];
  const parts = notations.map((notation) => notation?.exec(text.trim().toLowerCase())).find(Boolean)?.groups;
  if (!parts || parts.year < firstYear || parts.year > lastYear) return null;
  const named = (day) => ["en", "de"].some((locale) => format(day, { month: "long" }, locale).toLowerCase().startsWith(parts.month));
  const month = isNaN(parts.month) ? months.findIndex(named) : parts.month - 1;
  const day = dayOf(parts.year, month, parts.day);
  return day.getUTCMonth() === month ? day : null;
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function open(about) {
  // Looked up each time, because a preview may replace its form while the calendar is open.
  const field = () => document.getElementById(about.field);
  const today = new Date(about.today);
  const typed = read(field().value, about.order);
  const intoWeek = (day) => (day.getUTCDay() + (about.order === "mdy" ? 0 : 6)) % 7; // who writes the month first begins on Sunday
  let at = typed ?? today;

  const button = (text, onclick, properties) => make("button", { type: "button", onclick, ...properties }, text);
  const month = make("select", { ariaLabel: about.month }, ...months.map((day) => make("option", {}, format(day, { month: "long" }))));
  const year = make("input", { type: "number", ariaLabel: about.year, min: firstYear, max: lastYear, required: true });
  const weekdays = [...Array(7).keys()].map((i) => addDays(today, i - intoWeek(today)));
  const weeks = make("tbody");
  const grid = make("table", { role: "grid" },
    make("thead", {}, make("tr", {}, ...weekdays.map((day) => make("th", { scope: "col", abbr: format(day, { weekday: "long" }) }, format(day, { weekday: "short" }).slice(0, 2))))),
    weeks);
  const shown = make("p", { className: "visually-hidden", ariaLive: "polite" });
  const dialog = make("dialog", { className: "calendar", ariaLabel: about.title },
    make("h2", {}, about.title),
    make("div", {}, button("‹", () => go(addMonths(at, -1)), { ariaLabel: about.previous }), month, year, button("›", () => go(addMonths(at, 1)), { ariaLabel: about.next })),
    shown,
    grid,
    make("div", {}, button(about.now, () => pick(today)), button(about.cancel, () => dialog.close())));

  function cell(day) {
    if (day.getUTCMonth() !== at.getUTCMonth()) return make("td");
    const properties = { ariaLabel: format(day, { dateStyle: "full" }), tabIndex: +day === +at ? 0 : -1, ariaCurrent: +day === +today ? "date" : null };
    return make("td", { ariaSelected: +day === +typed ? "true" : null }, button(day.getUTCDate(), () => pick(day), properties));
  }

  function go(day) {
    if (day.getUTCFullYear() < firstYear || day.getUTCFullYear() > lastYear) return;
    at = day;
    month.selectedIndex = at.getUTCMonth();
    if (year.valueAsNumber !== at.getUTCFullYear()) year.value = at.getUTCFullYear();
    const name = format(at, { month: "long", year: "numeric" });
    if (shown.textContent !== name) grid.ariaLabel = shown.textContent = name;
    const first = addDays(at, 1 - at.getUTCDate());
    // Always six weeks, so that the buttons stay under the pointer.
    weeks.replaceChildren(...[0, 7, 14, 21, 28, 35].map((week) => make("tr", {}, ...weekdays.map((_, i) => cell(addDays(first, week + i - intoWeek(first)))))));
  }

  function pick(day) {
    dialog.close();
    const input = field();
    input.value = document.getElementById("announce").textContent = write(day);
    document.getElementById(`${about.field}-calendar`).focus();
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  const focusDay = () => weeks.querySelector("[tabindex='0']").focus();
  month.onchange = () => go(inMonth(at, at.getUTCFullYear(), month.selectedIndex));
  year.oninput = () => year.validity.valid && go(inMonth(at, year.valueAsNumber, at.getUTCMonth()));
  weeks.onkeydown = (event) => {
    const days = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7, Home: -intoWeek(at), End: 6 - intoWeek(at) }[event.key];
    const pages = { PageUp: -1, PageDown: 1 }[event.key];
    if (days === undefined && !pages) return;
    event.preventDefault();
    go(pages ? addMonths(at, pages * (event.shiftKey ? 12 : 1)) : addDays(at, days));
    focusDay();
  };
  dialog.closedBy = "any";
  dialog.onclose = () => dialog.remove();

  go(at);
  document.body.append(dialog);
  dialog.showModal();
  focusDay();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-calendar]");
  if (opener && !opener.form?.ariaBusy) open(JSON.parse(opener.dataset.calendar));
});
