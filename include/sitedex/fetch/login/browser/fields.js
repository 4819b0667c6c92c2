// Describes the visible inputs and buttons of a page. Scripts often leave out the form element and the fields' names.
(inputs) => {
  const groupOf = (input) => input.form ?? document;
  return inputs.map((input, number) => ({
    number,
    group: inputs.findIndex((other) => groupOf(other) === groupOf(input)),
    type: input.type,
    names: [input.name, input.id],
    // The id of an ASP.NET control is left out: it mixes in the names of its containers, which would mislead.
    hints: [input.name, input.name.includes("$") ? "" : input.id, input.placeholder, input.ariaLabel, input.title]
      .concat(input.autocomplete, input.labels[0]?.textContent)
      .join(" "),
    autocomplete: input.autocomplete ?? "",
  }));
}
