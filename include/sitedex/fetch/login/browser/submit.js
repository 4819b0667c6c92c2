// Sets the further fields of an input's form, and presses the button that logs in. False if there is none.
(input, [values, ...patterns]) => {
  const root = input.form ?? input.getRootNode();
  for (const [name, value] of Object.entries(values)) {
    const named = [...root.querySelectorAll("input, select, textarea")].filter((each) => each.name === name);
    const field = named.find((each) => each.type === "radio" && each.value === value) ?? named[0];
    if (!field) {
      input.after(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    } else if (["checkbox", "radio"].includes(field.type)) {
      if (!field.checked) field.click();
    } else {
      // React ignores a change that is made through the element's own property.
      Reflect.set(Object.getPrototypeOf(field), "value", value, field);
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  const [logsIn, doesSomethingElse] = patterns.map((pattern) => new RegExp(pattern, "i"));
  const follows = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
  const later = (selector) =>
    [...root.querySelectorAll(selector)].filter((each) => follows(input, each) && each.checkVisibility());
  const labelOf = (each) => each.innerText || each.alt || each.value || "";
  const buttons = later("button, input[type=submit], input[type=image], input[type=button], a, [role=button]");
  // The Enter key presses a form's first button, which may be a search box's. Without a form, it may do nothing.
  // The button that shows the password has no text, or says so.
  const maySubmit = (each) =>
    (input.form ? ["submit", "image"].includes(each.type) : each.localName === "button") &&
    (labelOf(each) || each.localName === "input") &&
    ![labelOf(each), each.name.split("$").pop()].some((text) => doesSomethingElse.test(text));
  const best = (choices) => choices.find((each) => logsIn.test(labelOf(each))) ?? choices.find(maySubmit);
  const nextField = later("input").find((each) => ["text", "email", "tel"].includes(each.type));
  const button = best(buttons.filter((each) => !nextField || follows(each, nextField))) ?? best(buttons);
  if (button) setTimeout(() => button.click());
  return Boolean(button);
}
