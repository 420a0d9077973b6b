- import_tasks: note.yaml
  vars: {file: nested, text: "{{ outer }} nested"}
