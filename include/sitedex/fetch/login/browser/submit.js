// Sets the further fields of an input's form, and presses the button that logs in. False if there is none.
(input, values) => {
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
  const LOGS_IN = /^\W*((log|sign)[ -]?[io]n|continue|next|submit|anmelden|weiter|se connecter|connexion)\W*$/i;
  const buttons = [...root.querySelectorAll("button, input[type=submit], input[type=button], a, [role=button]")].filter(
    (each) => input.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING && each.checkVisibility(),
  );
  // Without a form, the Enter key may do nothing. The button that shows the password has no text, or says so.
  const button =
    buttons.find((each) => LOGS_IN.test(each.innerText || each.value)) ??
    (!input.form && buttons.find((each) => each.localName === "button" && /^(?!show|hide)\S/i.test(each.innerText)));
  if (button) setTimeout(() => button.click());
  return Boolean(button);
}
