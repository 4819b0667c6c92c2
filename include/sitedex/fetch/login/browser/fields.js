// Describes the visible inputs of a page. Scripts often leave out the form element and the fields' names.
(inputs) => {
  const groupOf = (input) => input.form ?? document;
  return inputs.map((input, number) => ({
    number,
    group: inputs.findIndex((other) => groupOf(other) === groupOf(input)),
    type: input.type,
    names: [input.name, input.id],
    hints: [input.name, input.id, input.autocomplete, input.placeholder, input.ariaLabel, input.labels[0]?.textContent]
      .join(" "),
  }));
}
